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

/** A made-up pause of 1.5 ms, one each second. */
export function pauseLine(id: number): string {
  return `[${id + 1}.000s][info][gc] GC(${id}) Pause Young (Normal) (G1 Evacuation Pause) 9M->1M(96M) 1.500ms\n`;
}

export function pauseLines(count: number): string {
  return Array.from({ length: count }, (_, id) => pauseLine(id)).join('');
}
