import { Download } from 'lucide-react';
import type { ReactElement } from 'react';
import { exportTable, type CsvTable } from '../actions/exports';
import { IconButton } from './IconButton';

/** `rows` begins with the header. Figures are numbers, with their unit in the header. */
export function CsvButton({ name, rows }: { name: string; rows: () => CsvTable['rows'] }): ReactElement {
  function save(): void {
    const [header, ...body] = rows();
    exportTable(name, { header: header.map(String), rows: body });
  }
  return <IconButton icon={Download} label={`Export ${name} as CSV`} onClick={save} />;
}
