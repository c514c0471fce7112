import { formatDuration, formatShare } from '../../format';
import type { Slice } from '../../model/run';
import type { Range } from '../../model/time';
import { showsRunningTime } from '../../queries/figures/stopped-share';
import { onceForRange } from '../../queries/latest';
import { windowOf } from '../../queries/waits';
import { MINUTE_MS } from '../episode';
import { LOOK_AT_MORE } from './advice';
import type { Survey } from './survey';

/** Of a minute. This is Mission Control's level for a warning. */
const NOTABLE_SHARE = 0.1;
const NOTABLE_MS = 2000;
/** A burst that a minute would hide. */
const BURST_MS = 10_000;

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
  return onceForRange(gc.run, 'worst window', gc.range, () => {
    const minute = worstOfLength(gc, MINUTE_MS);
    if (!minute || minute.isNotable || minute.stoppedMs < notableMsIn(BURST_MS)) return minute;
    const burst = worstOfLength(gc, BURST_MS);
    return burst?.isNotable ? burst : minute;
  });
}

function worstOfLength({ run, range }: Survey, maxLengthMs: number): StoppedWindow | null {
  // Safepoints hold the pauses, but can cover only a part of the run, so either can have the worst.
  const tables = ['safepoints', 'pauses'] as const;
  const windows = tables.flatMap((table) =>
    run
      .slices(table, range)
      .filter(({ placement }) =>
        table === 'pauses' ? showsRunningTime(placement) : placement.dataset.clock !== 'order',
      )
      .map((slice) => slide(slice, table, windowOf(slice, range), maxLengthMs)),
  );
  const strain = ({ stoppedMs, lengthMs }: StoppedWindow): number => stoppedMs / notableMsIn(lengthMs);
  return windows.sort((a, b) => strain(b) - strain(a)).at(0) ?? null;
}

function slide(slice: Slice, table: StoppedWindow['table'], within: Range, maxLengthMs: number): StoppedWindow {
  const { dataset, shift } = slice.placement;
  const { end, duration } = slice.tables[table].columns;
  // A log that begins with its VM covers the time before its first event too.
  const logged =
    dataset.from - dataset.uptimeZero < MINUTE_MS ? Math.min(dataset.from, dataset.uptimeZero) : dataset.from;
  const earliest = Math.max(logged, within.from - (shift ?? 0));
  const latest = Math.min(dataset.to, within.to - (shift ?? 0));
  const lengthMs = Math.max(1, Math.min(maxLengthMs, latest - earliest));
  const { from, to, stoppedMs } = densest(end, duration, slice, earliest, latest, lengthMs);
  const stop = Math.max(earliest + lengthMs, Math.min(latest, end[to - 1]));
  return {
    slice: { ...slice, from, to },
    table,
    lengthMs,
    stoppedMs: Math.min(stoppedMs, lengthMs),
    range: shift === null ? null : { from: stop - lengthMs + shift, to: stop + shift },
    isNotable: stoppedMs >= notableMsIn(lengthMs),
    isTooShort: stoppedMs < notableMsIn(lengthMs) && stoppedMs >= lengthMs * NOTABLE_SHARE,
  };
}

/** Tries the window that ends with each stop. */
function densest(
  end: Float64Array,
  duration: Float64Array,
  rows: Slice,
  earliest: number,
  latest: number,
  lengthMs: number,
): { from: number; to: number; stoppedMs: number } {
  let first = rows.from;
  let sum = 0;
  let mostMs = 0;
  let from = first;
  let to = first + 1;
  for (let row = first, last = rows.to; row < last; row++) {
    const stop = end[row] < latest ? end[row] : latest;
    const start = stop - lengthMs > earliest ? stop - lengthMs : earliest;
    sum += duration[row];
    while (first < row && end[first] <= start) sum -= duration[first++];
    if (sum <= mostMs) continue;
    const ms = sum - Math.max(0, start - (end[first] - duration[first])) - (end[row] - stop);
    if (ms <= mostMs) continue;
    mostMs = ms;
    from = first;
    to = row + 1;
  }
  return { from, to, stoppedMs: mostMs };
}
