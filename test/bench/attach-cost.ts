import { execFileSync, spawn } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { exited, scratchFolder } from '../support/vms';

const CLI = join(import.meta.dirname, '../../out/main/cli.js');
const WORKLOAD = join(import.meta.dirname, '../workloads/Throughput.java');
const TARGET_PERCENT = 2;
const ROUNDS = 6;
/** A whole number of dump intervals, so that JDK 8 and 11 pay for their dumps in every period. */
const PERIOD_MS = 5000;
const WARM_UP_MS = 3000;
const SETTLE_MS = 1000;
/** Student's t for a 95% interval of the mean of ROUNDS values. */
const T_95 = 2.571;

export interface AttachCost {
  /** Throughput lost in each watched period, against the mean of the unwatched ones on either side. */
  percents: number[];
  meanPercent: number;
  /** Half the width of the mean's 95% confidence interval. */
  marginPercent: number;
}

/** What being watched costs a JVM that keeps every core busy, so our own process's work counts too. Needs a build. */
export async function measureAttachCost(): Promise<AttachCost> {
  const folder = scratchFolder();
  execFileSync('javac', ['-d', folder, WORKLOAD]);
  const jvm = spawn('java', ['-XX:+UseG1GC', '-Xms512m', '-Xmx512m', '-cp', folder, 'Throughput'], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const answers = createInterface({ input: jvm.stdout })[Symbol.asyncIterator]();
  const sample = async (): Promise<number[]> => {
    jvm.stdin.write('\n');
    const answer = await answers.next();
    if (answer.done) throw new Error('The workload has exited.');
    return answer.value.split(' ').map(Number);
  };
  const throughput = async (): Promise<number> => {
    await sleep(SETTLE_MS);
    const [requestsBefore, nanosBefore] = await sample();
    await sleep(PERIOD_MS);
    const [requests, nanos] = await sample();
    return (requests - requestsBefore) / (nanos - nanosBefore);
  };

  try {
    // The first attach loads and compiles the flight recorder, which happens once in a JVM's life.
    await whileWatched(Number(jvm.pid), folder, () => sleep(WARM_UP_MS));
    const percents: number[] = [];
    let before = await throughput();
    while (percents.length < ROUNDS) {
      const watched = await whileWatched(Number(jvm.pid), folder, throughput);
      const after = await throughput();
      percents.push(100 * (1 - watched / ((before + after) / 2)));
      before = after;
    }
    const cost = summarise(percents);
    console.log(describe(cost));
    return cost;
  } finally {
    jvm.kill();
    await exited(jvm);
    rmSync(folder, { recursive: true });
  }
}

async function whileWatched<Result>(pid: number, home: string, measure: () => Promise<Result>): Promise<Result> {
  const watcher = spawn(process.execPath, [CLI, 'watch', '--jvm', String(pid)], {
    env: { ...process.env, STALLSIGHT_HOME: home },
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

function describe({ percents, meanPercent, marginPercent }: AttachCost): string {
  const isNoise = Math.abs(meanPercent - TARGET_PERCENT) <= marginPercent;
  const verdict = isNoise ? 'too noisy to tell' : meanPercent < TARGET_PERCENT ? 'met' : 'missed';
  return (
    `Attaching costs ${meanPercent.toFixed(1)}% ± ${marginPercent.toFixed(1)} of throughput (95% interval; periods: ` +
    `${percents.map((percent) => percent.toFixed(1)).join(', ')}). Target, under ${TARGET_PERCENT}%: ${verdict}.`
  );
}
