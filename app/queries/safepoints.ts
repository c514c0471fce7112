import { instanceOf } from '../model/instances';
import type { Run, Slice } from '../model/run';
import { NO_STRING } from '../model/strings';
import { firstAtLeast } from '../model/table';
import { overlap, type Range } from '../model/time';
import { timeIn } from './figures/stopped-share';
import { windowOf } from './waits';

/** The VM operations that are a collector's, from JDK 8 to 25. */
const GC_OPERATION =
  /^(?:G1|Shenandoah|[ZX](?:Mark|Relocate)|CMS_|CGC_|ParallelGC|GenCollect|Serial(?:GC)?Collect|ParallelCollect|CollectFor)/;
/** These run a full collection, which is logged as a pause, before their own work. */
const COLLECTING_OPERATION = /^(?:HeapDumper|GC_HeapInspection)/;

export function isGcOperation(name: string): boolean {
  return GC_OPERATION.test(name);
}

/** The time at safepoints in a range. What no safepoint tells is NaN. */
export interface SafepointTime {
  reachingMs: number;
  /** After reaching them, in the operations of a collector. */
  gcOperationsMs: number;
  /** After reaching them, outside logged GC pauses and, if there are none, outside those operations. */
  otherMs: number;
}

export function safepointTime(run: Run, range: Range | null): SafepointTime {
  const time = { reachingMs: 0, gcOperationsMs: 0, otherMs: 0 };
  const byOperation = new Float64Array(run.strings.size);
  const parts = run.memoEach('safepoint time', range, run.slices('safepoints', range), (slice) =>
    timeOfSlice(run, slice, range, byOperation.fill(0)),
  );
  for (const { reachingMs, gcOperationsMs, otherMs } of parts) {
    time.reachingMs += reachingMs;
    time.gcOperationsMs += gcOperationsMs;
    time.otherMs += otherMs;
  }
  return time;
}

function timeOfSlice(run: Run, slice: Slice, range: Range | null, byOperation: Float64Array): SafepointTime {
  const hasPauses = run.has('pauses');
  const time = { reachingMs: sumSlice(slice, range, byOperation), gcOperationsMs: 0, otherMs: 0 };
  let holdingPausesMs = 0;
  byOperation.forEach((ms, id) => {
    if (ms === 0) return;
    const name = run.strings.textOf(id);
    if (isGcOperation(name)) time.gcOperationsMs += ms;
    if (name === '' || isGcOperation(name) || (hasPauses && COLLECTING_OPERATION.test(name))) holdingPausesMs += ms;
    else time.otherMs += ms;
  });
  if (hasPauses) time.otherMs += Math.max(0, holdingPausesMs - (pausesDuring(run, slice, range) ?? Infinity));
  if (!(slice.tables.safepoints.columns.reachMs[slice.from] >= 0)) time.reachingMs = NaN;
  if (byOperation[NO_STRING] === 0) return time;
  return { reachingMs: time.reachingMs, gcOperationsMs: NaN, otherMs: hasPauses ? time.otherMs : NaN };
}

/** Gives the time spent reaching the safepoints, and adds the rest to `byOperation`. */
function sumSlice(slice: Slice, range: Range | null, byOperation: Float64Array): number {
  const { end, duration, kind, reachMs } = slice.tables.safepoints.columns;
  let reachingMs = 0;
  for (let row = slice.from; row < slice.to; row++) {
    const reach = reachMs[row] || 0;
    reachingMs += reach;
    byOperation[kind[row]] += duration[row] - reach;
  }
  // Only the first and the last can reach outside the range.
  for (const row of range && isTimed(slice) ? new Set([slice.from, slice.to - 1]) : []) {
    const to = end[row] + (slice.placement.shift ?? 0);
    const [from, reached] = [to - duration[row], to - duration[row] + (reachMs[row] || 0)];
    reachingMs -= reached - from - overlap({ from, to: reached }, windowOf(slice, range));
    byOperation[kind[row]] -= to - reached - overlap({ from: reached, to }, windowOf(slice, range));
  }
  return reachingMs;
}

function isTimed({ placement }: Slice): boolean {
  return placement.shift !== null && placement.dataset.clock !== 'order';
}

/** The GC pauses that lie in some consecutive safepoints, or null where nothing ties the two together. */
function pausesDuring(run: Run, slice: Slice, range: Range | null): number | null {
  const { placement, tables, from, to } = slice;
  const { end, duration, line } = tables.safepoints.columns;
  const { pauses } = tables;
  // In one log a safepoint's line follows its pauses, which is surer than stamps of a millisecond, or none.
  if (pauses.length > 0 && !placement.source.isRecording) {
    const rowAt = (number: number): number => firstAtLeast(pauses.columns.line, pauses.length, number);
    const rows = { from: from > 0 ? rowAt(line[from - 1] + 1) : 0, to: rowAt(line[to - 1] + 1) };
    // A log can have begun with pauses alone.
    const start = isTimed(slice) ? end[from] - duration[from] - 1 : -Infinity;
    if (from === 0) rows.from = Math.max(0, Math.min(rows.to - 1, firstAtLeast(pauses.columns.end, rows.to, start)));
    return timeIn('pauses', rows.from < rows.to ? [{ ...slice, ...rows }] : [], range);
  }
  if (!isTimed(slice)) return null;
  const shift = placement.shift ?? 0;
  const span = {
    from: Math.max(end[from] - duration[from] + shift, range?.from ?? -Infinity),
    to: Math.min(end[to - 1] + shift, range?.to ?? Infinity),
  };
  const own = instanceOf(run, placement);
  return own.memo('has timed pauses', () => own.slices('pauses', null).some(isTimed))
    ? timeIn('pauses', own.timedSlices('pauses', span), range)
    : null;
}

/** Shorter ones are left out of `slowSafepoints`. */
const SLOW_MS = 10;

/** Safepoints of a slice, with the time of each that was neither reaching it nor a GC pause, or NaN. */
export interface SlowSafepoints {
  slice: Slice;
  rows: number[];
  otherMs: number[];
}

/** The safepoints that took long for another reason than a GC pause. */
export function slowSafepoints(run: Run, range: Range | null): SlowSafepoints[] {
  return run.memoForRange('slow safepoints', range, () =>
    run.memoEach('slow safepoints', range, run.slices('safepoints', range), (slice) => {
      const { placement, tables } = slice;
      const { duration, reachMs, kind, line } = tables.safepoints.columns;
      const pauses = tables.pauses.columns;
      const pauseCount = placement.source.isRecording ? 0 : tables.pauses.length;
      const slow: SlowSafepoints = { slice, rows: [], otherMs: [] };
      let pause = firstAtLeast(pauses.line, pauseCount, line[slice.from]);
      for (let row = slice.from; row < slice.to; row++) {
        if (duration[row] < SLOW_MS) continue;
        // Nearly all are one GC pause and no more, which is the last before their line.
        while (pause < pauseCount && pauses.line[pause] <= line[row]) pause++;
        const isOwn = pause > 0 && (row === 0 || pauses.line[pause - 1] > line[row - 1]);
        if (isOwn && duration[row] - pauses.duration[pause - 1] < SLOW_MS) continue;

        const name = run.strings.textOf(kind[row]);
        const pausedMs = pausesDuring(run, { from: row, to: row + 1, placement, tables }, null);
        const isUnmatched = isGcOperation(name) ? !pausedMs : name === '' && pausedMs === null;
        slow.rows.push(row);
        slow.otherMs.push(isUnmatched ? NaN : Math.max(0, duration[row] - (reachMs[row] || 0) - (pausedMs ?? 0)));
      }
      return slow;
    }),
  );
}
