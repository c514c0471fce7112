import './table.css';
import type { ReactElement, ReactNode } from 'react';
import { formatCount } from '../../app/format';

export interface TableRow {
  name: string;
  /** Follows the name, more quietly. */
  detail?: string;
  cells: string[];
  /** Drawn as a bar, against the heaviest row. */
  weight?: number | null;
  open?: { hint: string; run: () => void };
}

export interface TableData {
  title: string;
  columns: string[];
  rows: TableRow[];
  footnote?: string;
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
  return { title, columns: known.map(([name]) => name), rows, footnote };
}

/** Named figures, without those that are not known. */
export function factTable(title: string, facts: [string, number | null, (value: number) => string][]): TableData {
  const rows = facts.flatMap(([name, value, format]) => (value === null ? [] : [{ name, cells: [format(value)] }]));
  return { title, columns: [''], rows };
}

/** `heading` stands in for the title. */
export function Table({ table, heading }: { table: TableData; heading?: ReactNode }): ReactElement {
  const heaviest = Math.max(...table.rows.map((row) => row.weight ?? 0));
  return (
    <table className="table" aria-label={table.title}>
      <thead>
        <tr>
          <th>{heading ?? table.title}</th>
          {table.columns.map((column) => (
            <th key={column}>{column}</th>
          ))}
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

function Row({ row: { name, detail, cells, open }, share }: { row: TableRow; share: number }): ReactElement {
  const label = (
    <div className="truncated">
      {name} {detail && <span className="muted">{detail}</span>}
    </div>
  );
  return (
    <tr onClick={open?.run}>
      <th scope="row" title={[name, detail, open?.hint].filter(Boolean).join('\n')}>
        {open ? <button>{label}</button> : label}
        {share > 0 && <i className="share-bar" style={{ width: `${share * 100}%` }} />}
      </th>
      {cells.map((cell, index) => (
        <td key={index}>{cell}</td>
      ))}
    </tr>
  );
}
