import { execFileSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { USES } from '../../app/readers/jfr/used-events';

const CLI = join(import.meta.dirname, '../../out/main/cli.js');
const PROGRAMS = ['Record', 'ReadAll'].map((name) => join(import.meta.dirname, `jfr/${name}.java`));
/** In the larger files, the start of either process matters little. */
const LEAST_MEGABYTES = [50, 250];
const ROUNDS = 3;
const USED_FIELDS = Object.entries(USES).map(([event, { fields }]) => `jdk.${event}=${fields.join()}`);
export const TARGET_RATIO = 3;

/** Small allocation buffers make a profile grow in seconds, and a large heap has many regions. */
const FLAGS = {
  profile: ['-Xmx256m', '-Xmn16m', '-XX:TLABSize=4k', '-XX:-ResizeTLAB'],
  locks: ['-Xmx256m'],
  regions: ['-Xms2g', '-Xmx2g', '-Xmn64m', '-XX:G1HeapRegionSize=1m'],
};

/** Seconds are on the wall clock, the median of rounds in which the three readers take turns. */
export interface JfrSpeed {
  style: string;
  bytes: number;
  /** The JDK's `RecordingFile` loop, which drops each event unseen. Without the JVM's start. */
  jdkSeconds: number;
  /** The same loop when it asks for the times and fields that we use. It still names, sorts and sums nothing. */
  jdkFieldsSeconds: number;
  /** Our whole `report` process, with its start and all its figures. */
  ourSeconds: number;
  /** Against the bare loop, which is what the target names. */
  ratio: number;
  fieldsRatio: number;
}

/** Records files of each style and size into `folder`, unless they are there, and times the readers. Needs a build. */
export function measureJfrSpeed(folder: string, cli = CLI): JfrSpeed[] {
  execFileSync('javac', ['-d', folder, ...PROGRAMS]);
  const java = (...args: string[]): string => execFileSync('java', ['-cp', folder, ...args], { encoding: 'utf8' });
  return LEAST_MEGABYTES.flatMap((megabytes) =>
    Object.entries(FLAGS).map(([style, flags]) => {
      const file = join(folder, `${style}-${megabytes}.jfr`);
      if (!existsSync(file)) java('-XX:+UseG1GC', ...flags, 'Record', style, `${megabytes * 1e6}`, file);
      const rounds = Array.from({ length: ROUNDS }, () => [
        Number(java('ReadAll', file)),
        Number(java('ReadAll', file, ...USED_FIELDS)),
        timeReport(cli, file),
      ]);
      const [jdkSeconds, jdkFieldsSeconds, ourSeconds] = [0, 1, 2].map((reader) =>
        median(rounds.map((round) => round[reader])),
      );
      const ratios = { ratio: jdkSeconds / ourSeconds, fieldsRatio: jdkFieldsSeconds / ourSeconds };
      const speed = { style, bytes: statSync(file).size, jdkSeconds, jdkFieldsSeconds, ourSeconds, ...ratios };
      console.log(describe(speed));
      return speed;
    }),
  );
}

function describe({ style, bytes, jdkSeconds, jdkFieldsSeconds, ourSeconds, ratio, fieldsRatio }: JfrSpeed): string {
  return (
    `JFR, ${style}, ${(bytes / 1e6).toFixed(0)} MB: whole report process ${ourSeconds.toFixed(2)} s; ` +
    `bare RecordingFile loop ${jdkSeconds.toFixed(2)} s, ${ratio.toFixed(1)}x (target ${TARGET_RATIO}x); ` +
    `loop that reads our fields ${jdkFieldsSeconds.toFixed(2)} s, ${fieldsRatio.toFixed(1)}x`
  );
}

function timeReport(cli: string, file: string): number {
  const start = performance.now();
  execFileSync(process.execPath, [cli, 'report', '--json', file], { stdio: ['ignore', 'ignore', 'pipe'] });
  return (performance.now() - start) / 1000;
}

function median(values: number[]): number {
  return values.sort((a, b) => a - b)[values.length >> 1];
}
