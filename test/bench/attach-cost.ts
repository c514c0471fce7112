import { execFileSync, spawn } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { scratchFolder } from '../support/scratch';
import { exited } from '../support/vms';
import { measureCost, whileWatched, type AttachCost } from './interleaved';

const WORKLOAD = join(import.meta.dirname, '../workloads/Throughput.java');
/** A whole number of dump intervals, so that JDK 8 and 11 pay for their dumps in every period. */
const PERIOD_MS = 5000;
const WARM_UP_MS = 3000;
const SETTLE_MS = 1000;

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

  const watch = { args: ['--jvm', String(jvm.pid)], env: { STALLSIGHT_HOME: folder } };

  try {
    // The first attach loads and compiles the flight recorder, which happens once in a JVM's life.
    await whileWatched(watch, () => sleep(WARM_UP_MS));
    return await measureCost('a JVM', watch, throughput);
  } finally {
    jvm.kill();
    await exited(jvm);
    rmSync(folder, { recursive: true });
  }
}
