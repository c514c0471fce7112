import type { NamedDurations } from '../../../app/api';
import { formatCount, formatDuration, UNKNOWN } from '../../../app/format';

/** The first `textColumns` columns are aligned left, and the rest, which are figures, right. */
export function textTable(header: readonly string[], rows: readonly (readonly string[])[], textColumns = 1): string[] {
  const widths = header.map((heading, column) => Math.max(heading.length, ...rows.map((row) => row[column].length)));
  const pad = (cell: string, column: number): string =>
    column < textColumns ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return [header, ...rows].map((row) => row.map(pad).join('  ').trimEnd());
}

const MAX_ROWS = 10;

/** A ranking after a blank line, or nothing if it has no rows. Columns that know nothing are left out. */
export function ranking(header: readonly string[], rows: readonly (readonly string[])[], textColumns = 1): string[] {
  if (rows.length === 0) return [];
  const shown = rows.slice(0, MAX_ROWS);
  const isKept = (_: string, column: number): boolean =>
    column < textColumns || shown.some((row) => row[column] !== UNKNOWN);
  const more = rows.length > MAX_ROWS ? [`… and ${formatCount(rows.length - MAX_ROWS)} more, which --json lists`] : [];
  return [
    '',
    ...textTable(
      header.filter(isKept),
      shown.map((row) => row.filter(isKept)),
      textColumns,
    ),
    ...more,
  ];
}

export function durationRanking(title: string, rows: readonly NamedDurations[]): string[] {
  const cells = rows.map(({ name, count, totalMs, maxMs }) => [
    name,
    formatCount(count),
    formatDuration(totalMs),
    formatDuration(maxMs),
  ]);
  return ranking([title, 'Count', 'Total', 'Max'], cells);
}

/** The parts that apply, on one line; no line if none does. */
export function lineOf(...parts: (string | false | null | undefined)[]): string[] {
  const line = parts.filter(Boolean).join(' · ');
  return line ? [line] : [];
}
