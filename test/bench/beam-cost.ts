import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Cluster, type Fault } from '../support/beam';
import { scratchFolder } from '../support/scratch';
import { measureCost, type AttachCost } from './interleaved';

/** A whole number of ticks. Thirteen periods for each of two nodes must fit in two minutes. */
const PERIOD_MS = 3000;
const SETTLE_MS = 500;

/**
 * What being watched costs a node that keeps two cores busy, so our own process's work counts too where the machine
 * has no more. Needs a build.
 */
export async function measureBeamCost(): Promise<AttachCost[]> {
  // The VM reads its clock around each collection while it is watched, so the cost follows their rate.
  return [
    await costTo('an Erlang node', ['{throughput, 20000}']),
    await costTo('a node with 100,000 processes and 5,000 tables', ['crowd', '{throughput, 20000}']),
    await costTo('a node whose busy processes have the smallest heaps', ['{throughput, 233}']),
  ];
}

async function costTo(subject: string, faults: Fault[]): Promise<AttachCost> {
  const home = scratchFolder();
  const cluster = await Cluster.start();
  try {
    const node = await cluster.startNode({ faults, schedulers: 2 });
    const sample = async (): Promise<number[]> => JSON.parse(await node.evaluate('faults:operations()'));
    const watch = {
      args: ['--beam', node.name, '--cookie-file', node.cookieFile],
      env: { ...cluster.env, STALLSIGHT_HOME: home },
    };
    let collectionsPerSecond = 0;
    const cost = await measureCost(subject, watch, async () => {
      await sleep(SETTLE_MS);
      const [operationsBefore, microsBefore, collectionsBefore] = await sample();
      await sleep(PERIOD_MS);
      const [operations, micros, collections] = await sample();
      collectionsPerSecond = ((collections - collectionsBefore) * 1e6) / (micros - microsBefore);
      return (operations - operationsBefore) / (micros - microsBefore);
    });
    console.log(`  It makes ${collectionsPerSecond.toFixed(0)} collections a second.`);
    const [accounting, monitor]: number[] = JSON.parse(await node.evaluate('faults:flag_costs()'));
    console.log(`  Alone, microstates cost ${accounting.toFixed(1)}%, and the system monitor ${monitor.toFixed(1)}%.`);
    return cost;
  } finally {
    await cluster.stop();
    rmSync(home, { recursive: true });
  }
}
