import { execFileSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';

const CLI = join(import.meta.dirname, '../../out/main/cli.js');
const PROGRAMS = ['Record', 'ReadAll'].map((name) => join(import.meta.dirname, `jfr/${name}.java`));
const LEAST_BYTES = 50e6;
const ROUNDS = 3;
export const TARGET_RATIO = 3;

/** Small allocation buffers make a profile grow in seconds, and a large heap has many regions. */
const FLAGS = {
  profile: ['-Xmx256m', '-Xmn16m', '-XX:TLABSize=4k', '-XX:-ResizeTLAB'],
  locks: ['-Xmx256m'],
  regions: ['-Xms2g', '-Xmx2g', '-Xmn64m', '-XX:G1HeapRegionSize=1m'],
};

export interface JfrSpeed {
  style: string;
  bytes: number;
  /** The JDK's `RecordingFile` loop alone. */
  jdkSeconds: number;
  /** Our whole `report` process. */
  ourSeconds: number;
  ratio: number;
}

/** Records a file of each style into `folder`, unless it is there, and times both readers on it. Needs a build. */
export function measureJfrSpeed(folder: string): JfrSpeed[] {
  execFileSync('javac', ['-d', folder, ...PROGRAMS]);
  const java = (...args: string[]): string => execFileSync('java', ['-cp', folder, ...args], { encoding: 'utf8' });
  return Object.entries(FLAGS).map(([style, flags]) => {
    const file = join(folder, `${style}.jfr`);
    if (!existsSync(file)) java('-XX:+UseG1GC', ...flags, 'Record', style, `${LEAST_BYTES}`, file);
    const rounds = Array.from({ length: ROUNDS }, () => ({
      jdk: Number(java('ReadAll', file)),
      ours: timeReport(file),
    }));
    const jdkSeconds = median(rounds.map(({ jdk }) => jdk));
    const ourSeconds = median(rounds.map(({ ours }) => ours));
    const speed = { style, bytes: statSync(file).size, jdkSeconds, ourSeconds, ratio: jdkSeconds / ourSeconds };
    console.log(
      `JFR, ${style}, ${(speed.bytes / 1e6).toFixed(0)} MB: RecordingFile ${jdkSeconds.toFixed(2)} s, ` +
        `report ${ourSeconds.toFixed(2)} s, ${speed.ratio.toFixed(1)}x (target ${TARGET_RATIO}x)`,
    );
    return speed;
  });
}

function timeReport(file: string): number {
  const start = performance.now();
  execFileSync(process.execPath, [CLI, 'report', '--json', file], { stdio: ['ignore', 'ignore', 'inherit'] });
  return (performance.now() - start) / 1000;
}

function median(values: number[]): number {
  return values.sort((a, b) => a - b)[values.length >> 1];
}
