import type { HeapFigures } from '../../api/figures';
import { formatDuration, formatShare } from '../../format';
import type { Slice } from '../../model/run';
import type { Range } from '../../model/time';
import { heapFigures } from '../../queries/figures/heap';
import { showsRunningTime, sumOf } from '../../queries/figures/stopped-share';
import type { Found } from '../../queries/find-events';
import { windowOf } from '../../queries/waits';
import { MINUTE_MS } from '../../time/units';
import { LOOK_AT_MORE } from './advice';
import type { Survey } from './survey';

/** Of a minute. This is Mission Control's level for a warning. */
const NOTABLE_SHARE = 0.1;
const NOTABLE_MS = 2000;
/** A burst that a minute would hide. */
const BURST_MS = 10_000;
/** A window slides by at least this part of its length. */
const STEPS = 200;
const STRIDE = 16;

/** The stretch of time in which the VM was stopped most. */
export interface StoppedWindow {
  /** Its rows are the stops in the window. */
  slice: Slice;
  table: 'pauses' | 'safepoints';
  lengthMs: number;
  stoppedMs: number;
  /** Null where it has no place on the axis. */
  range: Range | null;
  isNotable: boolean;
  /** Its share would be notable in a minute, but start-up alone can fill a stretch this short. */
  isTooShort: boolean;
}

/** A tenth of a minute, and a greater share of anything shorter: a fifth of 15 s, or half of 4 s. */
function notableMsIn(lengthMs: number): number {
  return Math.max(NOTABLE_MS, NOTABLE_SHARE * Math.sqrt(MINUTE_MS * lengthMs));
}

/** The evidence and the advice for a window that `isTooShort`. */
export function tooShortToTell({ stoppedMs, lengthMs }: StoppedWindow): [string, string] {
  return [
    `The VM was stopped for ${formatShare(stoppedMs / lengthMs)} of ${formatDuration(lengthMs)}, which is too short a time to judge.`,
    LOOK_AT_MORE,
  ];
}

/** Null where no log has both pauses and time. */
export function worstWindow(gc: Survey): StoppedWindow | null {
  return gc.run.memoForRange('worst window', gc.range, () => {
    const minute = worstOfLength(gc, MINUTE_MS);
    if (!minute || minute.isNotable || minute.stoppedMs < notableMsIn(BURST_MS)) return minute;
    const burst = worstOfLength(gc, BURST_MS);
    return burst?.isNotable ? burst : minute;
  });
}

function worstOfLength({ run, range }: Survey, maxLengthMs: number): StoppedWindow | null {
  let worst: StoppedWindow | null = null;
  // Safepoints hold the pauses, but can cover only a part of the run, so either can have the worst.
  for (const table of ['safepoints', 'pauses'] as const) {
    const slices = run.slices(table, range);
    const windowIn = (slice: Slice): StoppedWindow => slide(slice, table, windowOf(slice, range), maxLengthMs);
    const strains = run.memoEach(`strain of ${table} in ${maxLengthMs} ms`, range, slices, (slice) => {
      const { placement } = slice;
      const isTimed = table === 'pauses' ? showsRunningTime(placement) : placement.dataset.clock !== 'order';
      return isTimed ? strainOf(windowIn(slice)) : -1;
    });
    const most = strains.reduce((highest, strain) => (strain > highest ? strain : highest), -1);
    if (most > (worst ? strainOf(worst) : -1)) worst = windowIn(slices[strains.indexOf(most)]);
  }
  return worst;
}

function strainOf({ stoppedMs, lengthMs }: StoppedWindow): number {
  return stoppedMs / notableMsIn(lengthMs);
}

function slide(slice: Slice, table: StoppedWindow['table'], within: Range, maxLengthMs: number): StoppedWindow {
  const { dataset, shift, source } = slice.placement;
  const { end, duration } = slice.tables[table].columns;
  // A log that begins with its VM covers the time before its first event too.
  const beginsWithVm =
    !source.isRecording && !(slice.tables.pauses.columns.gcId[0] > 0) && dataset.from - dataset.uptimeZero < MINUTE_MS;
  const logged = beginsWithVm ? Math.min(dataset.from, dataset.uptimeZero) : dataset.from;
  const earliest = Math.max(logged, within.from - (shift ?? 0));
  const latest = Math.min(dataset.to, within.to - (shift ?? 0));
  const lengthMs = Math.max(1, Math.min(maxLengthMs, latest - earliest));
  const { from, to, stoppedMs } = densest(end, duration, slice, earliest, latest, lengthMs);
  const stop = Math.max(earliest + lengthMs, Math.min(latest, end[to - 1]));
  return {
    slice: { from, to, placement: slice.placement, tables: slice.tables },
    table,
    lengthMs,
    stoppedMs: Math.min(stoppedMs, lengthMs),
    range: shift === null ? null : { from: stop - lengthMs + shift, to: stop + shift },
    isNotable: stoppedMs >= notableMsIn(lengthMs),
    isTooShort: stoppedMs < notableMsIn(lengthMs) && stoppedMs >= lengthMs * NOTABLE_SHARE,
  };
}

/** Tries the window that ends with each stop or, where they crowd, with the last stop of each step. */
function densest(
  end: Float64Array,
  duration: Float64Array,
  rows: Slice,
  earliest: number,
  latest: number,
  lengthMs: number,
): { from: number; to: number; stoppedMs: number } {
  const best = { from: rows.from, to: rows.from + 1, stoppedMs: 0 };
  let first = rows.from;
  let sum = 0;
  for (let next = first; next < rows.to;) {
    const to = stepEnd(end, next, rows.to, end[next] + lengthMs / STEPS);
    sum += sumOf(duration, next, to);
    next = to;
    const stop = Math.min(end[to - 1], latest);
    const start = Math.max(stop - lengthMs, earliest);
    const from = stepEnd(end, first, to - 1, start);
    sum -= sumOf(duration, first, from);
    first = from;
    const ms = sum - Math.max(0, start - (end[from] - duration[from])) - (end[to - 1] - stop);
    if (ms <= best.stoppedMs) continue;
    best.from = from;
    best.to = to;
    best.stoppedMs = ms;
  }
  return best;
}

/** The first row from `from` on that ends after a time, or `to`. */
function stepEnd(end: Float64Array, from: number, to: number, time: number): number {
  let row = from;
  while (row + STRIDE < to && end[row + STRIDE] <= time) row += STRIDE;
  while (row < to && end[row] <= time) row++;
  return row;
}

/** The heap's figures within a window. */
export function heapDuring({ run }: Survey, range: Range): HeapFigures | null {
  return run.memoForRange('heap in a window', range, () => heapFigures(run, run.timedSlices('heap', range)));
}

export function longestIn({ slice: { placement, tables, from, to }, table }: StoppedWindow): Found {
  const { duration } = tables[table].columns;
  let longest = from;
  for (let row = from; row < to; row++) if (duration[row] > duration[longest]) longest = row;
  return { placement, table, row: longest };
}
