import './table.css';
import { ArrowDown, ArrowUp } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { CsvButton } from './CsvButton';
import { csvRows, type TableData, type TableRow } from './table-data';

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
