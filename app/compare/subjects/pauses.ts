import { spanOf } from '../../model/alignment';
import type { Dataset } from '../../model/dataset';
import { coveredLength } from '../../model/time';
import { pauseFigures } from '../../queries/figures/pauses';
import { observedMs, timeIn } from '../../queries/figures/stopped-share';
import { ALL_TIME } from '../../queries/waits';
import { percentilesOf } from '../../queries/percentiles';
import { durationsOf } from '../durations';
import type { Part } from '../part';
import { quotient, type Subject } from './subject';

/** Of the time in pauses. A kind or a phase with less cannot be what changed a run. */
const MINOR_SHARE = 0.05;
/** Where phases are printed in tenths of a millisecond, a shorter one is mostly rounding. */
const SHORTEST_ROUNDED_MS = 0.5;
const GIB = 2 ** 30;

export const pauses: Subject = {
  covers: ({ facts, tables }) => facts.logsPauses === true || tables.pauses.length > 0,
  read(part, record) {
    // With a range, the totals that a collector prints at exit stay out. They would be the same in every part.
    const range = part.extent.ranges && ALL_TIME;
    const { missing, scope, count, totalMs, maxMs, p50Ms, p99Ms, kinds, phases, heap, safepoints } = pauseFigures(
      part,
      range,
    );
    if (safepoints) record('safepoint-reach', null, quotient(safepoints.reachMs ?? NaN, safepoints.count));
    if (missing || scope === 'process') return;

    record('pause-count', null, { value: count });
    record('pause-max', null, { value: maxMs ?? NaN });
    record('pause-p50', null, { value: p50Ms ?? NaN });
    record('pause-p99', null, { value: p99Ms ?? NaN, events: count });
    for (const kind of kinds) {
      const [p50, p99] = percentilesOf(durationsOf(part, 'pauses', kind.name), [50, 99]);
      // A run's only kind repeats the figures of the whole.
      const minor = kinds.length === 1 || kind.totalMs < totalMs * MINOR_SHARE;
      record('pause-count', kind.name, { value: kind.count, zeroIfAbsent: true, minor: kinds.length === 1 });
      record('pause-p50', kind.name, { value: p50, minor });
      record('pause-p99', kind.name, { value: p99, events: kind.count, minor: minor || kind.count < 100 });
    }
    const shortestMs = printsTenths(part) ? SHORTEST_ROUNDED_MS : 0;
    for (const phase of phases) {
      const minor = phase.totalMs < Math.max(totalMs * MINOR_SHARE, phase.count * shortestMs);
      record('phase-mean', phase.name, {
        ...quotient(phase.totalMs, phase.count),
        minor,
        method: part.facts.collector,
      });
    }

    const time = timeOf(part);
    const allocationRate = heap?.allocatedBytesPerSecond ?? NaN;
    record('stopped-share', null, quotient(time.stoppedMs, time.observedMs));
    record('pause-rate', null, quotient(count, time.observedMs / 1000));
    record('allocation-rate', null, { value: allocationRate });
    record('stopped-per-gib', null, quotient(time.stoppedMs, (allocationRate * time.observedMs) / 1000 / GIB));
  },
};

function printsTenths(part: Part): boolean {
  return part
    .slices('pauses')
    .every(({ tables: { phases } }) =>
      phases.columns.ms
        .subarray(0, Math.min(phases.length, 100))
        .every((ms) => !(Math.abs(ms * 10 - Math.round(ms * 10)) > 0.001)),
    );
}

/** Unknown where some pauses have no stamps, or no place in a part of the axis. */
function timeOf(part: Part): { stoppedMs: number; observedMs: number } {
  const { whole, extent } = part;
  const isUnplaced = whole
    .slices('pauses', null)
    .some(({ placement: { dataset, shift } }) => dataset.clock === 'order' || (extent.ranges && shift === null));
  if (isUnplaced) return { stoppedMs: NaN, observedMs: NaN };
  const time = { stoppedMs: 0, observedMs: 0 };
  for (const range of part.ranges) {
    time.observedMs += Math.max(0, observedMs(whole, range));
    time.stoppedMs += timeIn('pauses', whole.slices('pauses', range), range);
  }
  return time;
}

function watchesThreads({ facts, tables, clock }: Dataset): boolean {
  const watches = facts.logsPauses === true || facts.processPauseThresholdMs !== undefined;
  return clock !== 'order' && (watches || tables.threadPauses.length > 0);
}

/** Allocation stalls, and the long collections of Erlang processes. */
export const threadPauses: Subject = {
  covers: watchesThreads,
  read(part, record) {
    const spans = part.alignment.placements
      .filter(({ dataset, shift }) => shift !== null && watchesThreads(dataset))
      .map(spanOf);
    const watchedMs = part.ranges.reduce((ms, range) => ms + coveredLength(spans, range ?? ALL_TIME), 0);
    const stalledMs = durationsOf(part, 'threadPauses').reduce((sum, ms) => sum + ms, 0);
    const { processPauseThresholdMs: thresholdMs } = part.facts;
    record('thread-pause-share', null, {
      ...quotient(stalledMs, watchedMs),
      minor: stalledMs === 0,
      method: thresholdMs === undefined ? undefined : `collections over ${thresholdMs} ms`,
    });
  },
};
