import { formatCount } from '../../app/format';
import type { CsvTable } from '../actions/exports';
import { unitOf } from './units';

export interface TableRow {
  name: string;
  /** For the tooltip, where `name` is shortened. */
  fullName?: string;
  /** Follows the name, more quietly. */
  detail?: string;
  /** A line below the row. */
  note?: string;
  cells: string[];
  /** Drawn as a bar, against the heaviest row. */
  weight?: number | null;
  /** Divides that bar. */
  parts?: { className: string; weight: number }[];
  picked?: boolean;
  open?: { hint: string; run: () => void };
}

export interface TableData {
  title: string;
  columns: string[];
  rows: TableRow[];
  footnote?: string;
  /** The header and every row, with figures as unrounded numbers. Without it, a CSV file holds what is shown. */
  raw?: () => CsvTable['rows'];
}
/** A column of a table of items. It is left out if no item has a value for it. */

export type Column<Item> = [
  title: string,
  value: (item: Item) => number | null,
  format: (value: number | null) => string,
];
const MOST_ROWS = 200;

export function tabulate<Item>(
  title: string,
  items: Item[],
  columns: Column<Item>[],
  describe: (item: Item) => Omit<TableRow, 'cells'>,
): TableData {
  const known = columns.filter(([, value]) => items.some((item) => value(item) !== null));
  const rows = items.slice(0, MOST_ROWS).map((item) => ({
    ...describe(item),
    cells: known.map(([, value, format]) => format(value(item))),
  }));
  const footnote = items.length > MOST_ROWS ? `The first ${MOST_ROWS} of ${formatCount(items.length)}.` : undefined;
  const header = known.map(([name, , format]) => (unitOf(format) ? `${name} (${unitOf(format)})` : name));
  const raw = (): CsvTable['rows'] =>
    withNames(title, items.map(describe), header, (row) => known.map(([, value]) => value(items[row])));
  return { title, columns: known.map(([name]) => name), rows, footnote, raw };
}
/** Named figures, without those that are not known. */

export function factTable(title: string, facts: [string, number | null, (value: number) => string][]): TableData {
  const known = facts.flatMap(([name, value, format]) => (value === null ? [] : [{ name, value, format }]));
  return {
    title,
    columns: [''],
    rows: known.map(({ name, value, format }) => ({ name, cells: [format(value)] })),
    raw: () => [[title, 'Value', 'Unit'], ...known.map(({ name, value, format }) => [name, value, unitOf(format)])],
  };
}
/** Rows for a CSV file: each one's name, then its detail and note if any row has them, then its cells. */
function withNames(
  title: string,
  rows: Omit<TableRow, 'cells'>[],
  header: string[],
  cellsOf: (row: number) => CsvTable['rows'][number],
): CsvTable['rows'] {
  const texts = (['detail', 'note'] as const).filter((text) => rows.some((row) => row[text]));
  return [
    [title, ...texts.map((text) => (text === 'detail' ? 'Detail' : 'Note')), ...header],
    ...rows.map((row, index) => [row.fullName ?? row.name, ...texts.map((text) => row[text] ?? ''), ...cellsOf(index)]),
  ];
}
export function csvRows({ title, columns, rows, raw }: TableData): CsvTable['rows'] {
  return raw?.() ?? withNames(title, rows, columns, (row) => rows[row].cells);
}
