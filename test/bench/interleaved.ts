import { spawn } from 'node:child_process';
import { CLI } from '../support/cli';
import { exited } from '../support/vms';

const TARGET_PERCENT = 2;
const ROUNDS = 6;
/** Student's t for a 95% interval of the mean of ROUNDS values. */
const T_95 = 2.571;

export interface AttachCost {
  /** Throughput lost in each watched period, against the mean of the unwatched ones on either side. */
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
    percents.push(100 * (1 - watched / ((before + after) / 2)));
    before = after;
  }
  const cost = summarise(percents);
  console.log(describe(subject, cost));
  return cost;
}

export async function whileWatched<Result>({ args, env }: Watch, measure: () => Promise<Result>): Promise<Result> {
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
    const result = await measure();
    if (watcher.exitCode !== null) throw new Error(`watch ended early: ${messages}`);
    return result;
  } finally {
    watcher.kill('SIGINT');
    await exited(watcher);
  }
}

function summarise(percents: number[]): AttachCost {
  const meanPercent = percents.reduce((sum, percent) => sum + percent, 0) / percents.length;
  const variance = percents.reduce((sum, percent) => sum + (percent - meanPercent) ** 2, 0) / (percents.length - 1);
  return { percents, meanPercent, marginPercent: T_95 * Math.sqrt(variance / percents.length) };
}

function describe(subject: string, { percents, meanPercent, marginPercent }: AttachCost): string {
  const isNoise = Math.abs(meanPercent - TARGET_PERCENT) <= marginPercent;
  const verdict = isNoise ? 'too noisy to tell' : meanPercent < TARGET_PERCENT ? 'met' : 'missed';
  return (
    `Attaching to ${subject} costs ${meanPercent.toFixed(1)}% ± ${marginPercent.toFixed(1)} of throughput (95% interval; periods: ` +
    `${percents.map((percent) => percent.toFixed(1)).join(', ')}). Target, under ${TARGET_PERCENT}%: ${verdict}.`
  );
}
