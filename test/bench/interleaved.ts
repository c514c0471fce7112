import { spawn, type ChildProcess } from 'node:child_process';
import tQuantile from '@stdlib/stats-base-dists-t-quantile';
import { CLI } from '../support/cli';
import { exited } from '../support/vms';

const TARGET_PERCENT = 2;
const ROUNDS = 30;

export interface AttachCost {
  /** Throughput lost in each round. */
  percents: number[];
  meanPercent: number;
  /** Half the width of the mean's 95% confidence interval. */
  marginPercent: number;
}

/** The arguments of `watch`, and what to add to its environment. */
export interface Watch {
  args: string[];
  env: NodeJS.ProcessEnv;
}

/** Measures throughput with and without `watch` in turn, so that drift cancels, and prints the cost. Needs a build. */
export async function measureCost(
  subject: string,
  watch: Watch,
  throughput: () => Promise<number>,
): Promise<AttachCost> {
  const percents: number[] = [];
  let before = await throughput();
  while (percents.length < ROUNDS) {
    const watched = await whileWatched(watch, throughput);
    const after = await throughput();
    percents.push(percentLost((before + after) / 2, watched));
    before = after;
  }
  const cost = summarise(percents);
  console.log(describe(subject, cost));
  return cost;
}

export async function whileWatched<Result>(
  { args, env }: Watch,
  measure: (watcher: ChildProcess) => Promise<Result>,
): Promise<Result> {
  const watcher = spawn(process.execPath, [CLI, 'watch', ...args], {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let messages = '';
  try {
    await new Promise<void>((resolve, reject) => {
      watcher.stderr.on('data', (text: Buffer) => (messages += text.toString()).includes('Recording in') && resolve());
      watcher.on('close', () => reject(new Error(`watch did not attach: ${messages}`)));
    });
    const result = await measure(watcher);
    if (watcher.exitCode !== null) throw new Error(`watch ended early: ${messages}`);
    return result;
  } finally {
    watcher.kill('SIGINT');
    await exited(watcher);
  }
}

export function percentLost(unwatched: number, watched: number): number {
  return 100 * (1 - watched / unwatched);
}

export function summarise(percents: number[]): AttachCost {
  const { length } = percents;
  const meanPercent = percents.reduce((sum, percent) => sum + percent, 0) / length;
  const variance = percents.reduce((sum, percent) => sum + (percent - meanPercent) ** 2, 0) / (length - 1);
  return { percents, meanPercent, marginPercent: tQuantile(0.975, length - 1) * Math.sqrt(variance / length) };
}

export function formatCost({ meanPercent, marginPercent }: AttachCost): string {
  return `${meanPercent.toFixed(2)}% ± ${marginPercent.toFixed(2)}`;
}

export function describe(subject: string, cost: AttachCost): string {
  const isNoise = Math.abs(cost.meanPercent - TARGET_PERCENT) <= cost.marginPercent;
  const verdict = isNoise ? 'too noisy to tell' : cost.meanPercent < TARGET_PERCENT ? 'met' : 'missed';
  return (
    `Attaching to ${subject} costs ${formatCost(cost)} of throughput (95% interval of ${cost.percents.length} rounds). ` +
    `Target, under ${TARGET_PERCENT}%: ${verdict}.`
  );
}
