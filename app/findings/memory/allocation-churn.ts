import { formatBytes, formatCount, formatDuration } from '../../format';

import { starvedMs } from '../host/cpu-times';
import { allocationProfile, howToGrowYoung } from '../jvm/advice';
import { gcRule, stopsToCollect } from '../jvm/gc-rule';
import { Jvm } from '../jvm/jvm';
import { heapDuring, longestIn, tooShortToTell, worstWindow } from '../jvm/worst-window';
import { clear, sentences } from '../rule';

/** Jifa's limit. Many healthy services collect more often, so it counts only where the VM is stopped much. */
const SHORT_INTERVAL_MS = 1000;
const MIN_PAUSES = 10;

export const allocationChurn = gcRule({
  name: 'allocation-churn',
  subject: 'Too frequent young collections',
  leadsTo: ['stopped-time'],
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

    const young = { count: 0, totalMs: 0, starvedMs: 0 };
    const youngKinds = new Uint8Array(run.strings.size);
    for (const { name } of figures.kinds) youngKinds[run.strings.idOf(name)] = Number(name.startsWith('Young'));
    const otherCauses = gc.namesWith('explicit', 'tool', 'humongous', 'metaspace');

    for (const { tables, from, to } of run.timedSlices('pauses', window.range)) {
      const { kind, cause, duration } = tables.pauses.columns;
      for (let row = from; row < to; row++) {
        if (youngKinds[kind[row]] === 0 || otherCauses[cause[row]] !== 0) continue;
        young.count++;
        young.totalMs += duration[row];
        young.starvedMs += starvedMs(tables, row);
      }
    }
    const intervalMs = window.lengthMs / young.count;
    const jvm = Jvm.of(run, window.slice);
    const areMerelyLong = young.totalMs / young.count >= jvm.longPauseMs;
    if (
      young.count < MIN_PAUSES ||
      intervalMs >= SHORT_INTERVAL_MS ||
      areMerelyLong ||
      // Time in which the host did not run the collector is not the doing of allocation.
      young.totalMs - young.starvedMs < window.stoppedMs / 2
    )
      return harmless;
    const rate = heapDuring(gc, window.range)?.allocatedBytesPerSecond;
    return {
      status: 'found',
      title: `A young collection every ${formatDuration(intervalMs)}`,
      evidence: sentences(
        `In ${formatDuration(window.lengthMs)}, ${formatCount(young.count)} young collections stopped the VM for ${formatDuration(young.totalMs)}.`,
        !!rate && `The service allocated ${formatBytes(rate)} a second.`,
      ),
      advice: `${howToGrowYoung(jvm)}, or allocate less. ${allocationProfile(jvm)}`,
      range: window.range,
      lostMs: young.totalMs,
      worst: longestIn(window),
    };
  },
});
