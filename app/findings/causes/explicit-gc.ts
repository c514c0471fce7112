import { formatDuration } from '../../format';
import { HOUR_MS } from '../../time/units';
import { noCauses } from '../jvm/advice';
import { gcRule } from '../jvm/gc-rule';
import { Jvm } from '../jvm/jvm';
import { clear, sentences } from '../rule';
import { isHabit, periodOf } from './requests';

export const explicitGc = gcRule({
  name: 'explicit-gc',
  subject: 'Calls of System.gc()',
  check(gc, cannotTell) {
    const { run } = gc;
    const isFull = gc.hasAny('full');
    // A call that only starts a concurrent cycle is the remedy.
    const calls = gc.episode('explicit', (tables, row) =>
      isFull(tables, row) ? tables.pauses.columns.duration[row] : 0,
    );
    const jvm = Jvm.of(run, calls.worst);
    if (!isHabit(calls, jvm)) {
      if (calls.count > 0) return clear('System.gc() cost little', `It caused ${calls.describe('full collection')}.`);
      return gc.hasFullWithoutCause
        ? cannotTell(...noCauses(jvm))
        : clear('No full collection by System.gc()', 'None had that cause.');
    }
    const periodMs = periodOf(gc, 'explicit');
    const isRmi = periodMs !== null && Math.abs(periodMs - HOUR_MS) < HOUR_MS / 50;
    return calls.found(
      'System.gc() stops the service',
      sentences(
        `It caused ${calls.describe('full collection')}.`,
        periodMs !== null && `They come every ${formatDuration(periodMs)}.`,
      ),
      sentences(
        isRmi
          ? 'Once an hour is RMI’s habit: raise `-Dsun.rmi.dgc.server.gcInterval` and `-Dsun.rmi.dgc.client.gcInterval`.'
          : 'Find the caller, and remove the call.',
        remedyFor(jvm),
      ),
    );
  },
});

function remedyFor({ collector, isOpenJ9 }: Jvm): string {
  if (/^(?:G1|CMS|Shenandoah)$/.test(collector))
    return 'Or add `-XX:+ExplicitGCInvokesConcurrent`, which turns each call into a concurrent cycle.';
  return `\`${isOpenJ9 ? '-Xdisableexplicitgc' : '-XX:+DisableExplicitGC'}\` ignores the calls, but direct buffers and RMI rely on them to free memory.`;
}
