// Inputs that no reader was tuned on: recorded by the first run, and repeated to each size.
import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as record from './recorders';
import { g1Cuts, stretched, type Seed } from './stretch';

export const SIZES = { '100 kB': 1e5, '10 MB': 1e7, '100 MB': 1e8 };
/** A fleet needs this much to fall into groups. */
const [FEWEST_NODES, NODE_BYTES] = [20, { least: 1e5, most: 5e5 }];

interface Format {
  recorder?: record.Recorder;
  /** Stands in where nothing here can record the format. */
  fixture: string;
  /** The first line of a record. Without it, the seed is a G1 log. */
  begins?: RegExp;
  /** Whether the seed ends with a whole record. */
  whole?: boolean;
  ids?: RegExp;
}

const format = (recorder: Format['recorder'], fixture: string, begins?: RegExp, more?: Partial<Format>): Format => ({
  recorder,
  fixture,
  begins,
  ...more,
});
const [DATED, whole] = [/^\d{4}-\d\d-\d\dT/, true];

// prettier-ignore
export const formats = {
  g1: format(record.unifiedLog('G1'), 'jvm/jdk25-g1-debug.log'),
  'g1-phases': format(record.unifiedLog('G1', 'gc*,gc+phases=debug'), 'jvm/jdk21-g1-debug.log'),
  'g1-task-queues': format(undefined, 'task-queues/jdk25-g1-8-workers.log'),
  parallel: format(record.unifiedLog('Parallel'), 'jvm/jdk25-parallel-refs.log', /gc,start/),
  zgc: format(record.unifiedLog('Z'), 'jvm/jdk17-zgc.log', /\) (?:M..or|Garbage) Collection \([\w ]+\)$/),
  shenandoah: format(record.unifiedLog('Shenandoah', 'gc*,gc+stats'), 'jvm/jdk25-shenandoah-stats.log', /\] Trigger/),
  'jdk8-cms': format(record.legacyLog('ConcMarkSweep'), 'legacy/jdk8-cms-refs.log', /^\S+ \S+ \[GC \(Allocation/),
  'jdk8-parallel': format(record.legacyLog('Parallel'), 'legacy/jdk8-parallel-refs.log', /^\S+ \S+ \[GC /),
  openj9: format(undefined, 'openj9/gencon.xml', /^<exclusive-start/, { whole, ids: /(?<=(?: |context)id=")[1-9]\d*/ }),
  // Its ids fall with each repetition, which makes that another VM.
  restarts: format(undefined, 'openj9/gencon.xml', /^<exclusive-start/, { whole }),
  lcnt: format(record.lcntTables, 'lcnt/periodic-cleared.log', DATED),
  'node-samples': format(record.nodeSamples, 'beam-samples/stock-busy.jsonl', /"schedulers"/),
  fprof: format(record.erlangPrintout('fprof'), 'fprof/otp25-processes.analysis', /^\[\{ "</, { whole, ids: /(?<="<0\.)\d+/ }),
  msacc: format(record.erlangPrintout('msacc'), 'sched/otp25-gc.msacc.txt', /^\d{4}-|^Average thread real/, { whole }),
  utilization: format(record.erlangPrintout('utilization'), 'sched/otp25-gc.utilization.txt', /^\d{4}-|^\[/, { whole }),
  'system-monitor': format(record.erlangPrintout('system_monitor'), 'sched/otp25-sysmon.terms.log', DATED),
  threads: format(record.threadDumps('text'), 'threads/jdk25.txt', /^\d+:$/, { whole }),
  'threads-json': format(record.threadDumps('json'), 'threads/jdk25.json', /^\{/, { whole }),
  'perf-stat': format(record.perfIntervals, 'perf/perf-stat-interval.txt', /task-clock/),
  'perf-c2c': format(undefined, 'findings/made-up-false-sharing.txt', /^ {2}-/, { whole, ids: /\d{7}(?=040$)/ }),
};
export type FormatName = keyof typeof formats;

export interface Input {
  path: string;
  /** What wrote its records. */
  origin: string;
}

/** The file as an earlier run left it, or else as the recorder writes it, or else as the fixture has it. */
export async function recorded(folder: string, name: string, { recorder, fixture }: Format): Promise<Input> {
  mkdirSync(join(folder, 'fresh'), { recursive: true });
  const path = join(folder, 'fresh', name);
  if (!existsSync(`${path}.origin`)) {
    rmSync(path, { force: true });
    const origin = await recorder?.(path);
    if (!origin) copyFileSync(join(import.meta.dirname, '../fixtures', fixture), path);
    writeFileSync(`${path}.origin`, origin ?? 'fixture');
  }
  return { path, origin: readFileSync(`${path}.origin`, 'utf8') };
}

async function seedOf(folder: string, name: FormatName): Promise<Input & Seed> {
  const { begins, whole, ids } = formats[name];
  const input = await recorded(folder, name, formats[name]);
  const lines = readFileSync(input.path, 'utf8').trimEnd().split('\n');
  const cuts = begins ? [...lines.keys()].filter((index) => begins.test(lines[index])) : g1Cuts(lines);
  return { ...input, lines, cuts: whole ? [...cuts, lines.length] : cuts, ids };
}

export async function freshInput(folder: string, name: FormatName, bytes: number): Promise<Input> {
  const seed = await seedOf(folder, name);
  return { path: stretched(`${seed.path}-${bytes}.log`, seed, bytes), origin: seed.origin };
}

const scaling = (factor: number) => (line: string) =>
  line.replace(/(?<=\) )[\d.]+(?=ms$)/, (ms) => (Number(ms) * factor).toFixed(3));

/** What the window and the commands are timed on: a G1 log, one with shorter pauses, and a fleet. */
export async function freshLogs(folder: string, bytes: number): Promise<Record<'log' | 'faster' | 'fleet', string>> {
  const seed = await seedOf(folder, 'g1');
  const fleet = `${seed.path}-fleet-${bytes}`;
  const nodes = Math.max(FEWEST_NODES, bytes / NODE_BYTES.most);
  mkdirSync(fleet, { recursive: true });
  for (let node = 0; node < nodes; node++) {
    // Every eighth is three times as fast.
    const factor = (node % 8 === 3 ? 1 / 3 : 1) * (0.95 + 0.05 * Math.sin(node));
    stretched(join(fleet, `node-${node}.log`), seed, Math.max(NODE_BYTES.least, bytes / nodes), scaling(factor));
  }
  const faster = stretched(`${seed.path}-faster-${bytes}.log`, seed, bytes, scaling(0.7));
  return { log: (await freshInput(folder, 'g1', bytes)).path, faster, fleet };
}
