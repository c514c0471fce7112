/** The first `textColumns` columns are aligned left, and the rest, which are figures, right. */
export function textTable(header: readonly string[], rows: readonly (readonly string[])[], textColumns = 1): string[] {
  const widths = header.map((heading, column) => Math.max(heading.length, ...rows.map((row) => row[column].length)));
  const pad = (cell: string, column: number): string =>
    column < textColumns ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return [header, ...rows].map((row) => row.map(pad).join('  ').trimEnd());
}
