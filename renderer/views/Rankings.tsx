import { useState, type ReactElement, type ReactNode } from 'react';
import { Picker } from '../ui/choices';
import { Table } from '../ui/Table';
import type { TableData } from '../ui/table-data';

interface RankingsProps {
  label: string;
  tables: TableData[];
  /** Shown below the first table. */
  children?: ReactNode;
}

/** The tables that have rows. The first one's heading chooses which comes first, and the rest fill what room is left. */
export function Rankings({ label, tables, children }: RankingsProps): ReactElement {
  const [chosen, choose] = useState('');
  const filled = tables.filter((table) => table.rows.length > 0);
  const first = filled.find(({ title }) => title === chosen) ?? filled.at(0);
  const options = Object.fromEntries(filled.map(({ title }) => [title, title]));
  const picker = first && <Picker label={label} value={first.title} options={options} onChange={choose} />;
  return (
    <>
      {first && <Table table={first} heading={filled.length > 1 ? picker : undefined} />}
      {children}
      {filled.map((table) => table !== first && <Table key={table.title} table={table} />)}
    </>
  );
}
