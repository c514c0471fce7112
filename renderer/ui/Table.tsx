import './table.css';
import { ArrowDown, ArrowUp } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { formatCount } from '../../app/format';
import type { CsvTable } from '../actions/exports';
import { CsvButton } from './CsvButton';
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

function csvRows({ title, columns, rows, raw }: TableData): CsvTable['rows'] {
  return raw?.() ?? withNames(title, rows, columns, (row) => rows[row].cells);
}

/** The rows come sorted. `column` is a column's title, or the table's for the names. */
interface Sorting {
  column: string;
  descending: boolean;
  sortBy: (column: string) => void;
}

interface TableProps {
  table: TableData;
  /** Stands in for the title. */
  heading?: ReactNode;
  sorting?: Sorting;
}

export function Table({ table, heading, sorting }: TableProps): ReactElement {
  const heaviest = Math.max(...table.rows.map((row) => row.weight ?? 0));
  return (
    <table className="table" aria-label={table.title}>
      <thead>
        <tr>
          {[table.title, ...table.columns].map((column, index) => {
            const order = sorting?.column === column ? (sorting.descending ? 'descending' : 'ascending') : undefined;
            return (
              <th key={index} aria-sort={order}>
                {sorting ? (
                  <button onClick={() => sorting.sortBy(column)}>
                    {column}
                    {order && (order === 'descending' ? <ArrowDown /> : <ArrowUp />)}
                  </button>
                ) : (
                  (index === 0 && heading) || column
                )}
                {index === 0 && <CsvButton name={table.title} rows={() => csvRows(table)} />}
              </th>
            );
          })}
        </tr>
      </thead>
      <tbody>
        {table.rows.map((row, index) => (
          <Row key={index} row={row} share={heaviest > 0 ? (row.weight ?? 0) / heaviest : 0} />
        ))}
      </tbody>
      {table.footnote && (
        <tfoot>
          <tr>
            <td colSpan={table.columns.length + 1}>{table.footnote}</td>
          </tr>
        </tfoot>
      )}
    </table>
  );
}

function Row({ row, share }: { row: TableRow; share: number }): ReactElement {
  const { name, fullName, detail, note, cells, parts, picked, open } = row;
  const label = (
    <div className="truncated">
      {name} {detail && <span className="muted">{detail}</span>}
    </div>
  );
  const bar = share > 0 && (
    <i className="share-bar" style={{ width: `${share * 100}%` }}>
      {parts?.map(({ className, weight }) => (
        <i key={className} className={className} style={{ flexGrow: weight * 1000 }} />
      ))}
    </i>
  );
  return (
    <>
      <tr className={note ? 'noted' : undefined} aria-current={picked} onClick={open?.run}>
        <th scope="row" title={[fullName ?? name, detail, open?.hint].filter(Boolean).join('\n')}>
          {open ? <button>{label}</button> : label}
          {!note && bar}
        </th>
        {cells.map((cell, index) => (
          <td key={index}>{cell}</td>
        ))}
      </tr>
      {note && (
        <tr className="row-note" onClick={open?.run}>
          <td colSpan={cells.length + 1}>
            {note}
            {bar}
          </td>
        </tr>
      )}
    </>
  );
}
