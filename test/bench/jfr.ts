import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { USES } from '../../app/readers/jfr/used-events';
import { CLI } from '../support/cli';
import { median, timed } from './timing';

const PROGRAMS = ['Record', 'Service', 'ReadAll'].map((name) => join(import.meta.dirname, `jfr/${name}.java`));
const ROUNDS = 5;
const USED_FIELDS = Object.entries(USES).map(([event, { fields }]) => `jdk.${event}=${fields.join()}`);
const TARGET_RATIO = 3;

/**
 * Small allocation buffers and young generations make a recording grow in seconds, and a large heap has many regions.
 * A service still takes minutes for 50 MB. In the larger files, the start of either process matters little.
 */
const STYLES = {
  service: {
    megabytes: [50],
    flags: ['-Xmx512m', '-Xmn16m', '-XX:ParallelGCThreads=8', '-XX:-UseDynamicNumberOfGCThreads'],
  },
  sampled: { megabytes: [50], flags: ['-Xmx512m', '-Xmn32m', '-XX:TLABSize=16k', '-XX:-ResizeTLAB'] },
  profile: { megabytes: [50, 250], flags: ['-Xmx256m', '-Xmn16m', '-XX:TLABSize=4k', '-XX:-ResizeTLAB'] },
  locks: { megabytes: [50, 250], flags: ['-Xmx256m'] },
  regions: { megabytes: [50, 250], flags: ['-Xms2g', '-Xmx2g', '-Xmn64m', '-XX:G1HeapRegionSize=1m'] },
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
export function measureJfrSpeed(folder: string): JfrSpeed[] {
  timed('javac', ['-d', folder, ...PROGRAMS]);
  const java = (...args: string[]): string => timed('java', ['-cp', folder, ...args]).stdout;
  return Object.entries(STYLES).flatMap(([style, { megabytes, flags }]) =>
    megabytes.map((size) => {
      const file = join(folder, `${style}-${size}.jfr`);
      if (!existsSync(file)) java('-XX:+UseG1GC', ...flags, 'Record', style, `${size * 1e6}`, file);
      const rounds = Array.from({ length: ROUNDS }, () => [
        Number(java('ReadAll', file)),
        Number(java('ReadAll', file, ...USED_FIELDS)),
        timed(process.execPath, [CLI, 'report', '--json', file]).seconds,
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
