import { statSync } from 'node:fs';
import { CLI } from '../support/cli';
import { formats, freshInput, recorded, SIZES, type FormatName, type Input } from './inputs';
import { erlangPrintout } from './recorders';
import { medianSeconds, peakMegabytes, timed } from './timing';

/** Times `report --json` on each format at three sizes. `only` names some formats; empty, it stands for all. */
export async function measureReaders(folder: string, only: readonly string[]): Promise<void> {
  const inputs: Record<string, (bytes: number) => Promise<Input>> = {};
  for (const name of Object.keys(formats) as FormatName[]) inputs[name] = (bytes) => freshInput(folder, name, bytes);
  // A report lists each cache line, and 10 MB already hold 19,000.
  inputs['perf-c2c'] = (bytes) => freshInput(folder, 'perf-c2c', bytes / 10);
  // One term cannot be repeated, so the node gets more tables.
  inputs['lcnt-saved'] = (bytes) =>
    recorded(folder, `lcnt-saved-${bytes}`, {
      recorder: erlangPrintout('lcnt_save', bytes),
      fixture: 'lcnt/saved-write.lcnt',
    });

  const rows: Record<string, Record<string, string>> = {};
  for (const name of only.length > 0 ? only : Object.keys(inputs)) {
    const row: Record<string, string> = (rows[name] = {});
    const runs = [];
    for (const [size, bytes] of Object.entries(SIZES)) {
      const { path, origin } = await inputs[name](bytes);
      const args = [CLI, 'report', '--json', path];
      const seconds = medianSeconds(args);
      Object.assign(row, { from: origin, [size]: `${seconds.toFixed(2)} s` });
      runs.push({ args, seconds, megabytes: statSync(path).size / 1e6 });
    }
    const [, large, largest] = runs;
    row['MB/s'] = (largest.megabytes / largest.seconds).toFixed(0);
    row.memory = `${peakMegabytes(largest.args).toFixed(0)} MB`;
    row.growth = `${(largest.seconds / large.seconds).toFixed(1)}×`;
    // Lines that are turned down or dropped would flatter the reader.
    const { sources, warnings } = JSON.parse(timed(process.execPath, large.args).stdout).runs[0];
    if (sources[0].unreadLines > 0 || warnings.length > 0) console.log(name, sources[0].unreadLines, warnings);
  }
  console.table(rows);
}
