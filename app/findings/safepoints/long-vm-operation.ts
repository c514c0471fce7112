import { formatDuration } from '../../format';
import { isGcOperation, slowSafepoints, type SlowSafepoints } from '../../queries/safepoints';
import { Episode } from '../episode';
import { Jvm } from '../jvm/jvm';
import { kindOf } from '../jvm/pause';
import { clear, sentences } from '../rule';
import { safepointRule } from './safepoint-rule';

const MIN_MS = 10;

const REMEDIES: readonly [operation: RegExp, advice: string][] = [
  [
    /ThreadDump|PrintThreads|FindDeadlocks|StackTrace/,
    'Something takes thread dumps, such as a monitoring agent or a call of Thread.getAllStackTraces. Take them less often, or of fewer threads.',
  ],
  [
    /HeapDump|HeapInspection|HeapIterate|HeapWalk/,
    'A tool walks the whole heap, for a dump or a histogram. Do that on a node that serves no traffic.',
  ],
  [/Bias/, 'Add `-XX:-UseBiasedLocking`, which is the default from JDK 15.'],
  [/Redefine/, 'An agent rewrites loaded classes. Let it do so at start-up.'],
  [/^JFR/, 'The flight recorder does this. Record with lighter settings, and without paths to GC roots.'],
];

export const longVmOperation = safepointRule(
  'long-vm-operation',
  'Stops that are not GC',
  (run, range, _safepoints, cannotTell) => {
    const candidates = slowSafepoints(run, range);
    const slow = new Episode('safepoints', candidates, (_tables, _row, index, among) => {
      const ms = (among as SlowSafepoints).otherMs[index];
      return ms >= MIN_MS ? ms : 0;
    });
    const { worst } = slow;
    if (!worst || !slow.isCostly) {
      const isUnnamed = ({ slice, rows, otherMs }: SlowSafepoints): boolean =>
        rows.some((row, index) => Number.isNaN(otherMs[index]) && slice.tables.safepoints.columns.kind[row] === 0);
      if (candidates.some(isUnnamed))
        return cannotTell('Without the GC log, its pauses cannot be told from other stops.');
      return clear(
        'No long stop outside GC',
        worst ? `The longest took ${formatDuration(slow.worstMs)}.` : `None took ${formatDuration(MIN_MS)}.`,
      );
    }
    const operation = kindOf(run, worst);
    return slow.found(
      operation && !isGcOperation(operation)
        ? `${operation} stopped the VM for ${formatDuration(slow.worstMs)}`
        : `The VM was stopped for ${formatDuration(slow.worstMs)} outside any GC pause`,
      sentences(
        `Beyond GC pauses and the stopping of threads, there ${slow.count > 1 ? 'were' : 'was'} ${slow.describe('stop')}.`,
        isGcOperation(operation) && `That was in ${operation}, around its pause.`,
      ),
      adviceFor(Jvm.of(run, worst), operation),
    );
  },
);

function adviceFor(jvm: Jvm, operation: string): string {
  const known = REMEDIES.find(([pattern]) => pattern.test(operation));
  if (known) return known[1];
  if (!operation && jvm.isLegacy && !jvm.isOpenJ9)
    return '`-XX:+PrintSafepointStatistics -XX:PrintSafepointStatisticsCount=1` names the operation. Thread dumps, revoking biased locks and a blocked write to this log are the usual ones.';
  return sentences(
    'Check whether the host held the JVM up, or a write to this log blocked.',
    (jvm.major ?? 0) >= 17 && !jvm.isOpenJ9 && '`-Xlog:async` takes those writes out of the stop.',
  );
}
