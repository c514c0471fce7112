import type { ChildProcess } from 'node:child_process';
import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Cluster, type Fault, type TestNode } from '../support/beam';
import { contentsOf } from '../support/recorded';
import { scratchFolder } from '../support/scratch';
import { describe, formatCost, percentLost, summarise, whileWatched, type AttachCost } from './interleaved';

/** Whole cycles of accounting and its rest. */
const ROUNDS = 51;
const ROUNDS_PER_FLAG = 20;
const FLAGS = ['long_gc', 'long_schedule', 'microstates', 'wall_time'];
/** `watch` does its work once in this time. A round is a little longer, so all that work is due once in each. */
const TICK_MS = 1000;
const WINDOW_MS = 140;
const FLAG_TURNS_MS = 850;
const SETTLE_MS = 3000;
/** In every how many ticks each is read at the least. */
const TICKS_PER_READING = { schedulers: 1, pauses: 1, mailboxes: 2, signs: 2 };

interface Watched {
  node: TestNode;
  watcher: ChildProcess;
  home: string;
}

// The VM reads its clock around each collection while it is watched, so the cost follows their rate.
export const WORKLOADS: [subject: string, faults: Fault[]][] = [
  ['an Erlang node', ['{throughput, 20000}']],
  ['a node with 100,000 processes and 5,000 tables', ['crowd', '{throughput, 20000}']],
  ['a node whose busy processes have the smallest heaps', ['{throughput, 233}']],
];

/**
 * What being watched costs a node that keeps two cores busy, so our own process's work counts too where the machine
 * has no more. Needs a build.
 *
 * A real attach for each turn would allow too few turns to tell 1% from 3%. So one `watch` stays attached, and each
 * round takes both of its costs away in turn: the node switches the flags, and we freeze the process.
 */
export async function measureBeamCost(workloads = WORKLOADS): Promise<AttachCost[]> {
  const costs: AttachCost[] = [];
  for (const [subject, faults] of workloads)
    costs.push(await whileFrozen(faults, (watched) => measureRounds(subject, watched)));
  return costs;
}

/** What each of the node's flags costs while it is on. */
export async function measureBeamFlags(workloads = WORKLOADS): Promise<void> {
  for (const [subject, faults] of workloads) {
    await whileFrozen(faults, async ({ node }) => {
      const percents = FLAGS.map((): number[] => []);
      for (let round = 0; round < ROUNDS_PER_FLAG; round++)
        for (const [index, flag] of FLAGS.entries()) percents[index].push(await flagCost(node, [flag]));
      const costs = FLAGS.map((flag, index) => `${flag} ${formatCost(summarise(percents[index]))}`);
      console.log(`The flags cost ${subject}: ${costs.join(', ')}.`);
    });
  }
}

async function whileFrozen<Result>(faults: Fault[], measure: (watched: Watched) => Promise<Result>): Promise<Result> {
  const home = scratchFolder();
  const cluster = await Cluster.start();
  try {
    const node = await cluster.startNode({ faults, schedulers: 2 });
    const watch = {
      args: ['--beam', node.name, '--cookie-file', node.cookieFile],
      env: { ...cluster.env, STALLSIGHT_HOME: home },
    };
    return await whileWatched(watch, async (watcher) => {
      await sleep(SETTLE_MS);
      try {
        await freezeBetweenTicks(watcher, home);
        return await measure({ node, watcher, home });
      } finally {
        watcher.kill('SIGCONT');
      }
    });
  } finally {
    await cluster.stop();
    rmSync(home, { recursive: true });
  }
}

/** Frozen in the middle of a reading, `watch` would take the node for slow, and spare it. */
async function freezeBetweenTicks(watcher: ChildProcess, home: string): Promise<void> {
  for (const before = samplesIn(home); samplesIn(home) === before;) await sleep(20);
  await sleep(WINDOW_MS);
  watcher.kill('SIGSTOP');
  await sleep(TICK_MS);
}

async function measureRounds(subject: string, { node, watcher, home }: Watched): Promise<AttachCost> {
  const recordedBefore = samplesIn(home).length;
  const [flags, polling]: number[][] = [[], []];
  while (flags.length < ROUNDS) {
    polling.push(await pollingCost(node, watcher));
    const isAccounting = (await node.evaluate('faults:flags()')).includes('{accounting,true}');
    flags.push(
      await flagCost(
        node,
        FLAGS.filter((flag) => isAccounting || flag !== 'microstates'),
      ),
    );
  }
  const recorded = samplesIn(home).slice(recordedBefore);
  for (const [part, ticks] of Object.entries(TICKS_PER_READING)) {
    const readings = recorded.split(`"${part}":{`).length - 1;
    if (readings < Math.floor(ROUNDS / ticks))
      throw new Error(`watch read ${part} in only ${readings} of ${ROUNDS} rounds.`);
  }

  const { collections, ms } = await throughputDuring(node, () => sleep(TICK_MS));
  const cost = summarise(flags.map((percent, round) => percent + polling[round]));
  console.log(describe(subject, cost));
  console.log(
    `  At ${((collections * 1000) / ms).toFixed(0)} collections a second, the flags cost ${formatCost(summarise(flags))}, and the readings ${formatCost(summarise(polling))}.`,
  );
  return cost;
}

/** One tick's work, on the node and in `watch`, as a share of a tick. */
async function pollingCost(node: TestNode, watcher: ChildProcess): Promise<number> {
  const before = await throughputDuring(node, () => sleep(WINDOW_MS));
  const during = await throughputDuring(node, async () => {
    watcher.kill('SIGCONT');
    await sleep(WINDOW_MS);
    watcher.kill('SIGSTOP');
  });
  const after = await throughputDuring(node, () => sleep(WINDOW_MS));
  return (percentLost((before.rate + after.rate) / 2, during.rate) * during.ms) / TICK_MS;
}

/** Flags cost the same in every turn, so the highest and lowest quarter of the pairs show only the machine's hiccups, and are left out. */
async function flagCost(node: TestNode, flags: string[]): Promise<number> {
  const percents: number[] = JSON.parse(await node.evaluate(`faults:percents_lost([${flags}], ${FLAG_TURNS_MS})`));
  const quarter = Math.floor(percents.length / 4);
  return summarise(percents.sort((a, b) => a - b).slice(quarter, percents.length - quarter)).meanPercent;
}

async function throughputDuring(
  node: TestNode,
  period: () => Promise<void>,
): Promise<{ rate: number; collections: number; ms: number }> {
  const sample = async (): Promise<number[]> => JSON.parse(await node.evaluate('faults:operations()'));
  const before = await sample();
  await period();
  const [operations, micros, collections] = (await sample()).map((count, index) => count - before[index]);
  return { rate: operations / micros, collections, ms: micros / 1000 };
}

function samplesIn(home: string): string {
  return contentsOf(home, '.raw');
}
