import type { StalledTime } from '../../api/figures';
import { instancesOf } from '../../model/instances';
import type { Run, TimedSlice } from '../../model/run';
import { firstAtLeast, sweep } from '../../model/table';
import { overlap, type Range } from '../../model/time';
import { knowsOnlyProcessPauses, knowsPauses } from '../missing';
import { known, plus } from '../numbers';
import { safepointTime, slowSafepoints } from '../safepoints';
import { schedulerTotals } from '../scheduler-totals';
import { lockWaitGroups } from '../wait-groups';
import { ALL_TIME, isRecorderLock, PINNED, windowOf } from '../waits';
import { lockRanking, lockSlices } from './lock-ranking';
import { countsWaits, lockEvidence, sampleWaitMs } from './locks';
import { timeIn } from './stopped-share';

/** A lock whose waits lay in GC pauses for this share or more was not the trouble. */
const DISGUISED_SHARE = 0.5;
const MAX_DISGUISED_LOCKS = 10;

export function stalledTime(run: Run, range: Range | null): StalledTime {
  const { locksMs, disguisedMs } = lockTime(run, range);
  return {
    stopped: stoppedTime(run, range),
    waiting: { locksMs, queueingMs: queueingMs(run, range), threadGcMs: threadGcMs(run, range) },
    disguisedMs,
    disguisedLocks: disguisedMs ? disguisedLocks(run, range) : [],
  };
}

export function stoppedTime(run: Run, range: Range | null): StalledTime['stopped'] {
  const totalOf = ({ gcMs, reachingMs, otherSafepointsMs }: StalledTime['stopped']): number =>
    (gcMs ?? 0) + (reachingMs ?? 0) + (otherSafepointsMs ?? 0);
  const each = instancesOf(run).map((instance) => ({ vm: instance.name, ...stoppedTime(instance, range) }));
  if (each.length > 0) return each.reduce((most, own) => (totalOf(own) > totalOf(most) ? own : most));

  const pausesMs = knowsPauses(run) ? timeIn('pauses', run.slices('pauses', range), range) : null;
  if (!run.has('safepoints')) return { gcMs: pausesMs, reachingMs: null, otherSafepointsMs: null };
  const { reachingMs, gcOperationsMs, otherMs } = safepointTime(run, range);
  return {
    gcMs: run.has('pauses') ? pausesMs : (known(gcOperationsMs) ?? pausesMs),
    reachingMs: known(reachingMs),
    otherSafepointsMs: known(otherMs),
  };
}

function lockTime(run: Run, range: Range | null): Pick<StalledTime, 'disguisedMs'> & { locksMs: number | null } {
  if (lockEvidence(run) !== 'measured') return { locksMs: null, disguisedMs: null };
  const groups = lockWaitGroups(run, run.slices('waits', range), range).filter(
    ({ lock }) => !isRecorderLock(run.strings.textOf(lock)),
  );
  const recordedMs = groups.reduce((ms, { insideMs }) => ms + insideMs, 0);
  const pausedMs = groups.reduce((ms, { pausedInsideMs }) => plus(ms, pausedInsideMs), NaN);
  const disguisedMs = Math.min(recordedMs, plus(pausedMs, waitingAtSafepoints(run, range)));
  return { locksMs: known(sampledMs(run, range) + recordedMs - (disguisedMs || 0)), disguisedMs: known(disguisedMs) };
}

/** A sample's waiting is taken to be spread evenly over it. */
function sampledMs(run: Run, range: Range | null): number {
  let ms = 0;
  for (const slice of run.slices('lockSamples', range).filter(countsWaits)) {
    const { end, duration } = slice.tables.lockSamples.columns;
    for (let row = slice.from; row < slice.to; row++) {
      const to = end[row] + (slice.placement.shift ?? 0);
      const isCut = range && duration[row] > 0;
      const share = isCut ? overlap({ from: to - duration[row], to }, windowOf(slice, range)) / duration[row] : 1;
      ms += sampleWaitMs(slice.tables, row) * share;
    }
  }
  return ms;
}

/** The lock waiting during slow safepoints, outside their GC pauses. NaN if there were none. */
function waitingAtSafepoints(run: Run, range: Range | null): number {
  if (!run.has('waits')) return NaN;
  const instances = instancesOf(run);
  if (instances.length > 0) return instances.reduce((ms, one) => plus(ms, waitingAtSafepoints(one, range)), NaN);

  const { from: earliest, to: latest } = range ?? ALL_TIME;
  const stops = slowSafepoints(run, range)
    .flatMap(({ slice: { placement, tables }, rows, otherMs }) => {
      const { end, duration, reachMs } = tables.safepoints.columns;
      return rows.flatMap((row, index) => {
        // A pause comes after the reaching, and before the operation's own work.
        const to = end[row] + (placement.shift ?? NaN);
        const from = to - duration[row];
        return [
          { from, to: from + reachMs[row] },
          { from: to - otherMs[index], to },
        ];
      });
    })
    .map(({ from, to }) => ({ from: Math.max(from, earliest), to: Math.min(to, latest) }))
    .filter(({ from, to }) => to - from >= 1)
    .sort((a, b) => a.to - b.to);
  if (stops.length === 0) return NaN;

  const ends = Float64Array.from(stops, ({ to }) => to);
  let ms = 0;
  for (const slice of run.timedSlices('waits', range)) {
    const { end, duration, kind, mechanism } = slice.tables.waits.columns;
    const between = { from: Infinity, to: -Infinity };
    const add = (row: number): void => {
      const stop = end[row] + slice.shift;
      const start = stop - duration[row];
      const first = firstAtLeast(ends, ends.length, start);
      between.from = first > 0 ? ends[first - 1] : -Infinity;
      between.to = first < ends.length ? stops[first].from : Infinity;
      if (stop <= between.to || mechanism[row] === PINNED || isRecorderLock(run.strings.textOf(kind[row]))) return;
      for (let at = first; at < ends.length && stops[at].from < stop; at++)
        ms += Math.min(stop, ends[at]) - Math.max(start, stops[at].from);
    };
    sweep(slice, (from, to) => firstWaitOutside(slice, from, to, between), add);
  }
  return ms;
}

function firstWaitOutside({ tables, shift }: TimedSlice, from: number, to: number, span: Range): number {
  const { end, duration } = tables.waits.columns;
  let row = from;
  while (row < to && end[row] + shift - duration[row] > span.from && end[row] + shift <= span.to) row++;
  return row;
}

function disguisedLocks(run: Run, range: Range | null): StalledTime['disguisedLocks'] {
  return lockRanking(run, { range, waits: lockSlices(run, range).waits })
    .flatMap(({ name, site, waitMs, pausedMs }) =>
      waitMs && pausedMs && !isRecorderLock(name) && pausedMs >= waitMs * DISGUISED_SHARE
        ? { name, site, waitMs, pausedMs }
        : [],
    )
    .sort((a, b) => b.pausedMs - a.pausedMs)
    .slice(0, MAX_DISGUISED_LOCKS);
}

function queueingMs(run: Run, range: Range | null): number | null {
  let ms = NaN;
  for (const slice of run.slices('schedulerSamples', range)) {
    const { end, duration } = slice.tables.schedulerSamples.columns;
    const { queueLength } = schedulerTotals(run, slice.tables);
    for (let row = slice.from; row < slice.to; row++) {
      const to = end[row] + (slice.placement.shift ?? 0);
      const insideMs = overlap({ from: to - duration[row], to }, windowOf(slice, range));
      ms = plus(ms, queueLength[row] * insideMs);
    }
  }
  return known(ms);
}

/** A long schedule is work and no wait, and those that it holds up are in the run queue. */
function threadGcMs(run: Run, range: Range | null): number | null {
  if (!run.has('threadPauses')) return knowsOnlyProcessPauses(run) ? 0 : null;
  const longSchedule = run.strings.idOf('Long schedule');
  let ms = 0;
  for (const slice of run.slices('threadPauses', range)) {
    const { end, duration, kind } = slice.tables.threadPauses.columns;
    const window = slice.placement.dataset.clock === 'order' ? ALL_TIME : windowOf(slice, range);
    for (let row = slice.from; row < slice.to; row++) {
      const to = end[row] + (slice.placement.shift ?? 0);
      if (kind[row] !== longSchedule) ms += overlap({ from: to - duration[row], to }, window);
    }
  }
  return ms;
}
