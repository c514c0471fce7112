import { formatCount, formatDuration } from '../../format';
import { slowSafepoints } from '../../queries/safepoints';
import { Episode } from '../episode';
import { Jvm } from '../jvm/jvm';
import { kindOf } from '../jvm/pause';
import { clear, sentences } from '../rule';
import { safepointRule } from './safepoint-rule';

/** Less is what a busy scheduler does to any thread. */
const MIN_REACH_MS = 50;

export const slowSafepoint = safepointRule(
  'slow-time-to-safepoint',
  'Time to reach safepoints',
  (run, range, { maxReachMs, count }, cannotTell) => {
    if (maxReachMs === null && count > 0)
      return cannotTell('This log does not say how long it took to stop the threads.');
    const slow = new Episode('safepoints', slowSafepoints(run, range), ({ safepoints: { columns } }, row) =>
      columns.reachMs[row] >= MIN_REACH_MS ? columns.reachMs[row] : 0,
    );
    const { worst } = slow;
    if (!worst || !slow.isCostly)
      return clear(
        'Threads stopped promptly',
        count > 0 ? `Reaching a safepoint took at most ${formatDuration(maxReachMs)}.` : 'There was no safepoint.',
      );
    const jvm = Jvm.of(run, worst);
    const operation = kindOf(run, worst);
    // From JDK 10, the compiler puts polls into counted loops for the collectors that aim at short pauses.
    const pollsInLoops =
      jvm.isOn('UseCountedLoopSafepoints') ?? (!jvm.isLegacy && (jvm.collector === 'G1' || jvm.isLowPause));
    return slow.found(
      `Stopping the threads took ${formatDuration(slow.worstMs)}`,
      sentences(
        `The stopped threads waited that long for the last one${operation && `, before ${operation} could begin`}. GC pause times leave this out.`,
        slow.count > 1 && `${formatCount(slow.count)} slow safepoints lost ${formatDuration(slow.totalMs)}.`,
      ),
      jvm.isOpenJ9
        ? 'Look for a thread in a long JNI critical section, or one that the host does not run.'
        : sentences(
            `\`-XX:+SafepointTimeout -XX:SafepointTimeoutDelay=${Math.floor(slow.worstMs / 2)}\` names the late thread.`,
            !pollsInLoops && 'If it is in a long counted loop, add `-XX:+UseCountedLoopSafepoints`.',
            'Copying a huge array, page faults in a mapped file, and a host that does not run the thread have the same effect.',
          ),
    );
  },
);
