import { formatBytes, formatCount, formatDuration } from '../../format';
import { heapFigures } from '../../queries/figures/heap';
import { allRows, Episode } from '../episode';
import { allocationProfile, howToGrowYoung } from '../jvm/advice';
import { gcRule, stopsToCollect } from '../jvm/gc-rule';
import { Jvm } from '../jvm/jvm';
import { tooShortToTell, worstWindow } from '../jvm/worst-window';
import { clear, sentences } from '../rule';

/** Jifa's limit. Many healthy services collect more often, so it counts only where the VM is stopped much. */
const SHORT_INTERVAL_MS = 1000;
const MIN_PAUSES = 10;

export const allocationChurn = gcRule({
  name: 'allocation-churn',
  subject: 'Too frequent young collections',
  appliesTo: stopsToCollect,
  check(gc, cannotTell) {
    const { run, figures } = gc;
    const window = worstWindow(gc);
    if (!window?.range && figures.count > 0)
      return cannotTell('It needs two pauses with time stamps.', Jvm.of(run).toLog('-XX:+PrintGCDateStamps'));
    if (window?.isTooShort) return cannotTell(...tooShortToTell(window));
    const harmless = clear(
      'Young collections are not too frequent',
      'At no time did many of them keep the VM stopped.',
    );
    if (!window?.range || !window.isNotable) return harmless;

    const hasOtherCause = gc.hasAny('explicit', 'tool', 'humongous', 'metaspace');
    const young = new Episode('pauses', allRows(run.timedSlices('pauses', window.range)), (tables, row) => {
      const { kind, duration } = tables.pauses.columns;
      return run.strings.textOf(kind[row]).startsWith('Young') && !hasOtherCause(tables, row) ? duration[row] : 0;
    });
    const intervalMs = window.lengthMs / young.count;
    const jvm = Jvm.of(run, young.worst);
    const areMerelyLong = young.totalMs / young.count >= jvm.longPauseMs;
    if (
      young.count < MIN_PAUSES ||
      intervalMs >= SHORT_INTERVAL_MS ||
      areMerelyLong ||
      young.totalMs < window.stoppedMs / 2
    )
      return harmless;
    const rate = heapFigures(run, run.timedSlices('heap', window.range))?.allocatedBytesPerSecond;
    return young.found(
      `A young collection every ${formatDuration(intervalMs)}`,
      sentences(
        `In ${formatDuration(window.lengthMs)}, ${formatCount(young.count)} young collections stopped the VM for ${formatDuration(young.totalMs)}.`,
        !!rate && `The service allocated ${formatBytes(rate)} a second.`,
      ),
      `${howToGrowYoung(jvm)}, or allocate less. ${allocationProfile(jvm)}`,
    );
  },
});
