// Usage: npm run bench -- [PART...] [--peer 'COMMAND {}']... [--format NAME]...
import { mkdirSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    peer: { type: 'string', multiple: true, default: [] },
    format: { type: 'string', multiple: true, default: [] },
  },
});

/** The inputs take about 7 GB, and are kept for the next run. */
const folder = join(tmpdir(), 'stallsight-bench');

const parts: Record<string, () => Promise<unknown>> = {
  logs: async () => (await import('./logs')).measureLogs(folder, values.peer),
  readers: async () => (await import('./readers')).measureReaders(folder, values.format),
  window: async () => (await import('./window')).measureWindow(folder),
  tasks: async () => (await import('./tasks')).measureTasks(folder),
  compare: async () => (await import('./compare')).measureCompareSpeed(folder),
  verdicts: async () => (await import('./compare')).measureVerdicts(),
  'window-limits': async () => (await import('./window-limits')).measureWindowLimits(folder),
  soak: async () => (await import('./soak')).measureSoak(),
  jfr: async () => (await import('./jfr')).measureJfrSpeed(folder),
  fprof: async () => (await import('./fprof')).measureFprofSpeed(folder),
  'beam-cost': async () => (await import('./beam-cost')).measureBeamCost(),
  'beam-flags': async () => (await import('./beam-cost')).measureBeamFlags(),
  'jvm-cost': async () => (await import('./attach-cost')).measureAttachCost(),
};

const chosen = positionals.length > 0 ? positionals : ['logs'];
const unknown = chosen.find((name) => !(name in parts));
if (unknown) throw new Error(`${unknown} is no part of the benchmark. The parts are ${Object.keys(parts).join(', ')}.`);

mkdirSync(folder, { recursive: true });
console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}, inputs in ${folder}`);
for (const name of chosen) await parts[name]();
