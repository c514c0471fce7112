import type { Block } from '../../../app/export/outline/blocks';
import { formatCount } from '../../../app/format';

/** The first `textColumns` columns are aligned left, and the rest, which are figures, right. */
export function textTable(header: readonly string[], rows: readonly (readonly string[])[], textColumns = 1): string[] {
  const widths = header.map((heading, column) => Math.max(heading.length, ...rows.map((row) => row[column].length)));
  const pad = (cell: string, column: number): string =>
    column < textColumns ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return [header, ...rows].map((row) => row.map(pad).join('  ').trimEnd());
}

export function blockLines(block: Block): string[] {
  if (typeof block === 'string') return [block];
  if ('command' in block) return [`  ${block.command}`];
  const { header, rows, textColumns, more } = block;
  const rest = more > 0 ? [`… and ${formatCount(more)} more, which --json lists`] : [];
  return ['', ...textTable(header, rows, textColumns), ...rest];
}
