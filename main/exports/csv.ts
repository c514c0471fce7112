import { mkdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import { InputError } from '../../app/errors';
import type { Cell, Excerpt } from '../../app/export/rows';
import { exportTables, hasRows, type ExportTable } from '../../app/export/tables';
import { entryOf } from '../../app/maps';
import { explaining } from '../sources/system-errors';
import { checkOutput, inBatches, isReplaceable, writeOutput, type OutputKind } from './output-file';

const BATCH_ROWS = 250;
/** By it, Excel knows UTF-8. */
const BYTE_ORDER_MARK = '\uFEFF';

/** Some spreadsheets split at semicolons and tabs too, or trim a cell, and a formula could begin there. */
const QUOTING = { escape_formulas: true, quoted_match: /[;\t]|^\s/, eof: false };

/** Quoting is most of the work, and rows repeat their texts, so each is quoted once. */
function csvOf(rows: Cell[][]): string {
  const quoted = new Map<string, string>();
  const quote = (cell: Cell): Cell =>
    typeof cell === 'string' ? entryOf(quoted, cell, () => stringify([[cell]], QUOTING)) : cell;
  return rows.map((row) => `${row.map(quote).join()}\n`).join('');
}

function kindOf(tables: readonly ExportTable[]): OutputKind {
  return {
    what: 'a table from Stallsight',
    isOurs: (head) => tables.some(({ header }) => head.startsWith(csvOf([header]))),
  };
}

export const anyTable = kindOf(exportTables);

export function writeCells(path: string, rows: Cell[][]): Promise<void> {
  return writeOutput(path, [BYTE_ORDER_MARK + csvOf(rows)]);
}

export function tablesWithRows(excerpts: readonly Excerpt[]): ExportTable[] {
  const tables = exportTables.filter((table) => hasRows(table, excerpts));
  if (tables.length > 0) return tables;
  const [{ name, range }] = excerpts;
  throw new InputError(name, `has no events to export${range ? ' in this range' : ''}`);
}

export function writeTable(
  path: string,
  table: ExportTable,
  excerpts: readonly Excerpt[],
  signal: AbortSignal,
): Promise<void> {
  function* rows(): Generator<Cell[]> {
    yield table.header;
    for (const excerpt of excerpts) yield* table.rows(excerpt);
  }
  return writeOutput(path, inBatches(rows(), BATCH_ROWS, csvOf), signal);
}

/** Writes each table that has rows, and returns their paths. It replaces an earlier export whole, so two never mix. */
export async function writeTables(
  folder: string,
  excerpts: readonly Excerpt[],
  signal: AbortSignal,
): Promise<string[]> {
  const pathOf = ({ name }: ExportTable): string => join(folder, `${name}.csv`);
  const tables = tablesWithRows(excerpts);
  await checkFolder(folder);
  for (const table of tables) await checkOutput(pathOf(table), kindOf([table]), 'the export');
  await mkdir(folder, { recursive: true }).catch(explaining(folder, 'written'));
  for (const table of tables) await writeTable(pathOf(table), table, excerpts, signal);
  for (const table of exportTables)
    if (!tables.includes(table) && (await isReplaceable(pathOf(table), kindOf([table]))))
      await rm(pathOf(table), { force: true });
  return tables.map(pathOf);
}

export async function checkFolder(path: string): Promise<void> {
  if (path === '' || path === '-') throw new InputError('The export', 'needs the path of a folder or a .csv file');
  const stats = await stat(path).catch(() => null);
  if (stats && !stats.isDirectory())
    throw new InputError(path, 'exists and is not a folder, so the export leaves it alone');
}
