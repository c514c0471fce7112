import { seededRandom } from '../../app/compare/random';

export interface MadeUpRun {
  seed: number;
  pauses?: number;
  medianMs?: number;
  /** The deviation of the logarithm of a run's own level. */
  runSpread?: number;
  /** Between the logarithms of neighbouring pauses. */
  correlation?: number;
  /** A factor on a pause, by its place in the run from 0 to 1. */
  factor?: (progress: number) => number;
  /** Epoch milliseconds of the VM's start, for a log with a wall clock. */
  startedAt?: number;
}

export function gaussian(random: () => number): number {
  return Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}

/** A G1 log with a pause each half second. Their logarithms are AR(1) with a deviation of 0.3, and 2% are spikes. */
export function madeUpLog(run: MadeUpRun): string {
  const { seed, pauses = 400, medianMs = 10, runSpread = 0, correlation = 0.8, factor = () => 1, startedAt } = run;
  const random = seededRandom(seed);
  const level = medianMs * Math.exp(runSpread * gaussian(random));
  const stamp = (ms: number) =>
    `${startedAt === undefined ? '' : `[${new Date(startedAt + ms).toISOString().replace('Z', '+0000')}]`}[${(ms / 1000).toFixed(3)}s][info][gc]`;
  const lines = [`${stamp(5)} Using G1`];
  for (let index = 0, state = gaussian(random); index < pauses; index++) {
    state = correlation * state + Math.sqrt(1 - correlation ** 2) * gaussian(random);
    const spike = random() < 0.02 ? Math.min(8, (1 - random()) ** -0.5) : 1;
    const ms = level * Math.exp(0.3 * state) * spike * factor(index / pauses);
    const pause = `Pause Young (Normal) (G1 Evacuation Pause) 120M->20M(256M) ${ms.toFixed(3)}ms`;
    lines.push(`${stamp(500 * (index + 1))} GC(${index}) ${pause}`);
  }
  return `${lines.join('\n')}\n`;
}

/** The totals of `perf stat`. */
export function madeUpCounters(cyclesPerInstruction: number): string {
  return [
    " Performance counter stats for 'system wide':",
    '',
    `    ${Math.round(cyclesPerInstruction * 1e10)}      cycles`,
    '    10000000000      instructions',
    '',
    '      10.001234567 seconds time elapsed',
    '',
  ].join('\n');
}
