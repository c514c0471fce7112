import type { NamedDurations } from '../../api';
import { formatCount, formatDuration, UNKNOWN } from '../../format';

// What a report says, apart from how it looks. The terminal and the HTML report each lay these out.

export interface TableBlock {
  header: readonly string[];
  rows: readonly (readonly string[])[];
  /** So many columns are text, and the rest figures. */
  textColumns: number;
  /** Rows that were left off. */
  more: number;
}

/** A string is a line of text, and an empty one sets the next apart. */
export type Block = string | TableBlock | { command: string };

const MAX_ROWS = 10;

/** The first rows of a ranking, or nothing if it has none. Columns that know nothing are left out. */
export function ranking(header: readonly string[], rows: readonly (readonly string[])[], textColumns = 1): Block[] {
  if (rows.length === 0) return [];
  const shown = rows.slice(0, MAX_ROWS);
  const isKept = (_: string, column: number): boolean =>
    column < textColumns || shown.some((row) => row[column] !== UNKNOWN);
  const kept = shown.map((row) => row.filter(isKept));
  return [{ header: header.filter(isKept), rows: kept, textColumns, more: rows.length - shown.length }];
}

export function durationRanking(title: string, rows: readonly NamedDurations[]): Block[] {
  return ranking([title, 'Count', 'Total', 'Max'], rows.map(durationCells));
}

export function durationCells({ name, count, totalMs, maxMs }: NamedDurations): string[] {
  return [name, formatCount(count), formatDuration(totalMs), formatDuration(maxMs)];
}

/** The parts that apply, on one line; no line if none does. */
export function lineOf(...parts: (string | false | null | undefined)[]): string[] {
  const line = parts.filter(Boolean).join(' · ');
  return line ? [line] : [];
}
