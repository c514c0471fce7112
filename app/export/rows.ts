import type { Axis } from '../api';
import type { Run } from '../model/run';
import { eventTableNames, type EventTable } from '../model/tables';
import type { Range } from '../model/time';
import type { Note } from '../session/manifest';

// What the exports of a run's events have in common.

/** A run, or a range of one, to export. */
export interface Excerpt {
  name: string;
  run: Run;
  range: Range | null;
  notes: readonly Note[];
}

/** Null is unknown. */
export type Cell = string | number | null;

/** Where an event began on its dataset's clock. A sample without a length begins where it ends. */
export function startOf({ columns: { end, duration } }: EventTable, row: number): number {
  return end[row] - (duration[row] || 0);
}

/** The zero of exported times: the run's start, or that of an event which began before its first line. */
export function originOf(run: Run, axis: Axis): number {
  return run.memo('origin of exports', () => {
    let origin = axis.span.from;
    for (const name of eventTableNames)
      for (const { tables, from, to, shift } of run.timedSlices(name, null))
        for (let row = from; row < to; row++) origin = Math.min(origin, startOf(tables[name], row) + shift);
    return origin;
  });
}

/** Without the digits that only binary fractions add: 4.2, not 4.199999809265137. */
export function tidy(value: number | null, isSingle = false): number | null {
  if (value === null || !Number.isFinite(value)) return null;
  if (Number.isInteger(value)) return value;
  const decimals = (isSingle ? 6 : 11) - Math.floor(Math.log10(Math.abs(value)));
  const scale = 10 ** Math.max(0, Math.min(15, decimals));
  return Math.round(value * scale) / scale;
}

export function figureAt(cells: ArrayLike<number>, row: number): number | null {
  return tidy(cells[row], cells instanceof Float32Array);
}
