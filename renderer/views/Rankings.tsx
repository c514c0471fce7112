import { useState, type ReactElement } from 'react';
import { Picker } from '../ui/choices';
import { Table, type TableData } from '../ui/Table';

interface RankingsProps {
  label: string;
  tables: TableData[];
  showAll: boolean;
}

/** One table at a time, chosen in its own heading, or all of them where there is room. */
export function Rankings({ label, tables, showAll }: RankingsProps): ReactElement {
  const [chosen, choose] = useState('');
  const filled = tables.filter((table) => table.rows.length > 0);
  if (showAll || filled.length < 2) {
    return (
      <>
        {filled.map((table) => (
          <Table key={table.title} table={table} />
        ))}
      </>
    );
  }
  const table = filled.find(({ title }) => title === chosen) ?? filled[0];
  const options = Object.fromEntries(filled.map(({ title }) => [title, title]));
  return (
    <Table table={table} heading={<Picker label={label} value={table.title} options={options} onChange={choose} />} />
  );
}
