import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { createEngine } from '../../main/engine/engine';
import { Workbench } from '../../main/engine/workbench';
import { Library } from '../../main/sessions/library';
import { CLI } from '../support/cli';
import { stretchedLog } from './stretch';
import { median, timed } from './timing';

const ROUNDS = 3;
const SIZES = { '100 kB': 1e5, '10 MB': 1e7, '100 MB': 1e8 };

/** Times what users do with a run once it is read, at three sizes, to show that no cost outgrows its input. */
export async function measureTasks(folder: string): Promise<void> {
  const out = join(folder, 'tasks');
  const saved = `${out}.stallsight`;
  const seconds = (...args: string[]) =>
    median(Array.from({ length: ROUNDS }, () => timed(process.execPath, [CLI, ...args]).seconds));

  const rows: Record<string, Record<string, string>> = {};
  for (const [size, bytes] of Object.entries(SIZES)) {
    const log = stretchedLog(folder, `g1-${size.replace(' ', '')}.log`, 'jdk21-g1-detailed', bytes);
    const times = {
      report: seconds('report', log),
      save: seconds('report', log, '--save', saved),
      reopen: seconds('report', saved),
      html: seconds('report', log, '--html', `${out}.html`),
      trace: seconds('export', log, '--format', 'trace', '--out', `${out}.json`),
      csv: seconds('export', log, '--format', 'csv', '--out', out),
      search: await searchSeconds(log, folder),
    };
    rows[size] = Object.fromEntries(Object.entries(times).map(([task, time]) => [task, `${time.toFixed(2)} s`]));
  }
  for (const path of [out, saved, `${out}.html`, `${out}.json`]) rmSync(path, { recursive: true });
  console.table(rows);
}

/** The window's search for a text that is nowhere, which reads the whole log. */
async function searchSeconds(log: string, folder: string): Promise<number> {
  const engine = createEngine(new Workbench(new Library(join(folder, 'home')), () => {}), folder);
  await engine.open({ paths: [log], follow: false, into: 'new-session' });
  const [{ id: run, sources }] = (await engine.state()).session!.runs;
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    await engine.search({ run, source: sources[0].id, text: 'no such text', from: 0, direction: 'next' });
    times.push((performance.now() - start) / 1000);
  }
  await engine.closeSession();
  return median(times);
}
