import { formatCountOf, formatDuration } from '../../format';
import { Episode, threadPausesOf } from '../episode';
import { howToKeepUp } from '../jvm/advice';
import { gcRule, usesCollector } from '../jvm/gc-rule';
import { Jvm } from '../jvm/jvm';
import { clear } from '../rule';

/** In a minute, summed over threads. Less is no more than a pause that ZGC is allowed. */
const NOTABLE_MS = 50;

export const allocationStall = gcRule({
  name: 'allocation-stall',
  subject: 'Allocation stalls',
  appliesTo: usesCollector('ZGC'),
  needsNoPauses: true,
  check({ run, range }) {
    const threads = new Set<number>();
    const stalls = new Episode(
      'threadPauses',
      threadPausesOf(run, range, 'Allocation Stall'),
      ({ threadPauses }, row) => {
        threads.add(threadPauses.columns.thread[row]);
        return threadPauses.columns.duration[row];
      },
    );
    if (stalls.minute.ms < NOTABLE_MS) {
      return stalls.count > 0
        ? clear('Only brief allocation stalls', `${stalls.describe('stall')}.`)
        : clear('No allocation stall', 'No thread had to wait for ZGC to free memory.');
    }
    return stalls.found(
      `Threads waited ${formatDuration(stalls.totalMs)} for ZGC to free memory`,
      `${formatCountOf(threads.size, 'thread')} had ${stalls.describe('allocation stall')}. These are no pauses, so pause times look healthy meanwhile.`,
      howToKeepUp(Jvm.of(run, stalls.worst)),
    );
  },
});
