import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { CLI } from '../support/cli';
import { freshLogs, SIZES } from './inputs';
import { medianSeconds, printBySize } from './timing';

/** Times each command on a newly recorded log at three sizes, to show that no cost outgrows its input. */
export async function measureTasks(folder: string): Promise<void> {
  const out = join(folder, 'tasks');
  const saved = `${out}.stallsight`;
  const seconds = (...args: string[]) => medianSeconds([CLI, ...args]);
  const electron = createRequire(import.meta.filename)('electron') as string;
  const asNode = ['ELECTRON_RUN_AS_NODE=1', electron];
  // As the packages do.
  execFileSync('env', [...asNode, join(CLI, '../compile.js'), 'report', '--json', 'examples/stall-gc.log.gz']);

  const columns: Record<string, Record<string, number>> = {};
  for (const [size, bytes] of Object.entries(SIZES)) {
    const { log, faster, fleet } = await freshLogs(folder, bytes);
    columns[size] = {
      report: seconds('report', log),
      'report, on Electron’s Node': medianSeconds([...asNode, CLI, 'report', log], 'env'),
      'report of a range': seconds('report', log, '--from', '0.1s', '--to', '1h'),
      compare: seconds('compare', '--baseline', log, '--candidate', faster),
      fleet: seconds('fleet', fleet),
      save: seconds('report', log, '--save', saved),
      reopen: seconds('report', saved),
      html: seconds('report', log, '--html', `${out}.html`),
      trace: seconds('export', log, '--format', 'trace', '--out', `${out}.json`),
      csv: seconds('export', log, '--format', 'csv', '--out', out),
    };
  }
  for (const path of [out, saved, `${out}.html`, `${out}.json`]) rmSync(path, { recursive: true });
  printBySize(columns, (time) => `${time.toFixed(2)} s`);
}
