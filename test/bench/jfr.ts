import { existsSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { USES } from '../../app/readers/jfr/used-events';
import { CLI } from '../support/cli';
import { median, timed, type Timed } from './timing';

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

type Style = keyof typeof STYLES;

/** Seconds on the wall clock, in a new process each time. */
interface Round {
  /** The JDK's `RecordingFile` loop, which drops each event unseen. Without the JVM's start. */
  jdkLoop: number;
  jdkProcess: number;
  /** The same loop when it asks for the times and fields that we use. It still names, sorts and sums nothing. */
  jdkFieldsLoop: number;
  /** From opening the file to full tables. Without Node's start. */
  ourReading: number;
  /** `report`, with its start and all its figures and rules. */
  ourProcess: number;
}

function compilePrograms(folder: string): void {
  timed('javac', ['-d', folder, ...PROGRAMS]);
}

/** Records it into `folder`, unless it is there. */
export function recordingOf(folder: string, style: Style, megabytes: number): string {
  const file = join(folder, `${style}-${megabytes}.jfr`);
  if (existsSync(file)) return file;
  compilePrograms(folder);
  timed('java', ['-cp', folder, '-XX:+UseG1GC', ...STYLES[style].flags, 'Record', style, `${megabytes * 1e6}`, file]);
  return file;
}

/** Times the readers on each style and size. Needs a build. */
export async function measureJfrSpeed(folder: string): Promise<void> {
  compilePrograms(folder);
  const reader = await bundleReader(folder);
  const java = (...args: string[]): Timed => timed('java', ['-cp', folder, ...args]);
  const roundOn = (file: string): Round => {
    const bare = java('ReadAll', file);
    return {
      jdkLoop: Number(bare.stdout),
      jdkProcess: bare.seconds,
      jdkFieldsLoop: Number(java('ReadAll', file, ...USED_FIELDS).stdout),
      ourReading: Number(timed(process.execPath, [reader, file]).stdout),
      ourProcess: timed(process.execPath, [CLI, 'report', '--json', file]).seconds,
    };
  };
  for (const style of Object.keys(STYLES) as Style[]) {
    for (const size of STYLES[style].megabytes) {
      const file = recordingOf(folder, style, size);
      console.log(`JFR, ${style}, ${(statSync(file).size / 1e6).toFixed(0)} MB (target ${TARGET_RATIO}x)`);
      printRatios(Array.from({ length: ROUNDS }, () => roundOn(file)));
    }
  }
}

/** As the command line is built, with `read-all.ts` in place of its commands. */
async function bundleReader(folder: string): Promise<string> {
  const outDir = join(folder, 'jfr-reader');
  const input = {
    cli: 'main/cli/launch.ts',
    compile: 'main/cli/compile.ts',
    commands: 'test/bench/jfr/read-all.ts',
    'scan-worker': 'main/sources/jfr/scan-worker.ts',
  };
  const output = { entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js', dynamicImportInCjs: false };
  await build({
    configFile: false,
    logLevel: 'warn',
    ssr: { noExternal: true },
    build: {
      ssr: true,
      outDir,
      emptyOutDir: true,
      minify: true,
      rolldownOptions: { input, output: { ...output, format: 'cjs', topLevelVar: false } },
    },
  });
  writeFileSync(join(outDir, 'package.json'), '{ "type": "commonjs" }');
  timed(process.execPath, [join(outDir, 'compile.js'), 'test/fixtures/jfr/jdk21-g1.jfr']);
  return join(outDir, 'cli.js');
}

function printRatios(rounds: readonly Round[]): void {
  const print = (title: string, ...sides: (keyof Round)[]): void => {
    const [ours, theirs] = sides.map((side) => median(rounds.map((round) => round[side])));
    console.log(`  ${title}: ${ours.toFixed(2)} s against ${theirs.toFixed(2)} s, ${(theirs / ours).toFixed(1)}x`);
  };
  print('reading against the bare loop, neither with its start', 'ourReading', 'jdkLoop');
  print('whole report process against the whole JVM', 'ourProcess', 'jdkProcess');
  print('whole report process against the bare loop', 'ourProcess', 'jdkLoop');
  print('whole report process against a loop that reads our fields', 'ourProcess', 'jdkFieldsLoop');
}
