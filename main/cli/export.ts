import { InputError } from '../../app/errors';
import type { Excerpt } from '../../app/export/rows';
import { exportTables, type ExportTable } from '../../app/export/tables';
import { formatCountOf } from '../../app/format';
import { sourceStateOf } from '../../app/queries/describe';
import { anyTable, checkFolder, tablesWithRows, writeTable, writeTables } from '../exports/csv';
import { excerptOf } from '../exports/excerpts';
import { checkOutput } from '../exports/output-file';
import { anyTrace, writeTrace } from '../exports/trace';
import { withRuns, type RangeOptions } from './runs';
import { warn, withProgress } from './terminal';

export interface ExportOptions extends RangeOptions {
  format: 'csv' | 'trace';
  out: string;
  table?: string;
}

/** Returns what to tell the user. */
type Writer = (excerpts: Excerpt[], signal: AbortSignal) => Promise<string>;

export async function exportRuns(paths: string[], options: ExportOptions): Promise<void> {
  // A path that will not do is refused before a large log is read.
  const write = await (options.format === 'trace' ? traceWriter : csvWriter)(options);
  await withRuns(paths, options, false, async (session, ranges) => {
    session.runs.flatMap((run) => run.problems()).forEach(warn);
    const excerpts = session.runs.map((run, index) => excerptOf(session, run, ranges[index]));
    warn(await withProgress(`Writing ${options.out}`, ({ signal }) => write(excerpts, signal)));
  });
}

async function traceWriter({ out, table }: ExportOptions): Promise<Writer> {
  if (table !== undefined) throw new InputError('--table', 'goes with --format csv');
  await checkOutput(out, anyTrace, 'the export');
  return async (excerpts, signal) => {
    await writeTrace(out, excerpts, signal);
    const unplaced = excerpts.flatMap(({ run }) =>
      run.sources.filter((source) => sourceStateOf(run, source).placement !== 'on-axis'),
    );
    return [
      ...unplaced.map(({ name }) => `${name} has no place on the time axis, and is not in the trace.`),
      `Wrote ${out}.`,
    ].join('\n');
  };
}

async function csvWriter({ out, table: name }: ExportOptions): Promise<Writer> {
  const namesOf = (tables: ExportTable[]): string => tables.map((table) => table.name).join(', ');
  if (name === undefined && !/\.csv$/i.test(out)) {
    await checkFolder(out);
    return async (excerpts, signal) =>
      `Wrote ${formatCountOf((await writeTables(out, excerpts, signal)).length, 'table')} into ${out}.`;
  }
  const chosen = exportTables.find((table) => table.name === name);
  if (name !== undefined && !chosen) throw new InputError(`--table ${name}`, `is none of ${namesOf(exportTables)}`);
  await checkOutput(out, anyTable, 'the export');
  return async (excerpts, signal) => {
    const [table, ...others] = chosen ? [chosen] : tablesWithRows(excerpts);
    await writeTable(out, table, excerpts, signal);
    const hint = others.length > 0 ? ` For the others (${namesOf(others)}), give --table, or a folder as --out.` : '';
    return `Wrote the table "${table.name}" to ${out}.${hint}`;
  };
}
