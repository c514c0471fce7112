import { readFileSync } from 'node:fs';

/** Flags for a JVM that rotates gc.log often, and writes its pauses to whole.log too. */
export const ROTATING_JVM = [
  '-Xmx48m',
  '-XX:+UseG1GC',
  '-XX:ParallelGCThreads=2',
  '-Xlog:gc*,gc+phases=debug,gc+phases+task=trace:file=gc.log:time,uptime,level,tags:filecount=8,filesize=200k',
  '-Xlog:gc:file=whole.log::filecount=0',
];

/** The durations of a unified log's pauses, found without our readers. */
export function pausesIn(path: string): number[] {
  return [...readFileSync(path, 'utf8').matchAll(/ Pause .* ([\d.]+)ms$/gm)].map(([, ms]) => Number(ms));
}
