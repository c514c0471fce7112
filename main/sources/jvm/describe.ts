import { basename } from 'node:path';
import { splitCommandLine } from './command-line';
import { readOwnedFile } from './guarded-files';
import type { JvmProcess } from './jvm-process';
import { textCounter } from './perf-data';

const MAX_RELEASE_BYTES = 16_384;

/** Each matches the name of a collector's first perf counter, or the flag that chooses it. */
const COLLECTORS: readonly (readonly [name: string, sign: RegExp])[] = [
  ['G1', /^G1 |^-XX:\+UseG1GC$/],
  ['Parallel', /^PSScavenge|^Parallel |^-XX:\+UseParallel(?:Old)?GC$/],
  ['CMS', /^PCopy|^-XX:\+UseConcMarkSweepGC$/],
  ['Serial', /^Copy|^Serial |^-XX:\+UseSerialGC$/],
  ['Shenandoah', /^Shenandoah|^-XX:\+UseShenandoahGC$/],
  ['ZGC', /^Z(?:GC)? |^-XX:\+UseZGC$/],
];

/** The main class or jar, and none of the arguments. */
export function nameOf({ perfData, commandLine }: JvmProcess): string {
  const command = textCounter(perfData, 'sun.rt.javaCommand');
  const classPath = textCounter(perfData, 'java.property.java.class.path');
  // With -jar the class path is the jar, which tells where a path with blanks ends.
  const published = classPath && `${command} `.startsWith(`${classPath} `) ? classPath : command?.split(' ')[0];
  // A process that rewrites its title has its arguments in the first word.
  return basename(published ?? splitCommandLine(commandLine).main ?? commandLine.at(0)?.split(' ')[0] ?? 'java');
}

export function collectorOf({ perfData, commandLine }: JvmProcess): string | null {
  const counter = [0, 2].map((index) => textCounter(perfData, `sun.gc.collector.${index}.name`)).find(Boolean);
  const signs = counter ? [counter] : splitCommandLine(commandLine).options;
  return COLLECTORS.find(([, sign]) => signs.some((text) => sign.test(text)))?.[0] ?? null;
}

export async function versionOf({ perfData, home, root }: JvmProcess): Promise<string | null> {
  const published = textCounter(perfData, 'java.property.java.version');
  if (published !== null || home === null) return published;
  const release = await readOwnedFile(`${root}${jdkOf(home)}/release`, MAX_RELEASE_BYTES);
  return /^JAVA_VERSION="([\w.+-]+)"/m.exec(release?.toString('latin1') ?? '')?.[1] ?? null;
}

/** JDK 8 runs from the `jre` folder within it. */
export function jdkOf(home: string): string {
  return home.replace(/[/\\]jre$/, '');
}
