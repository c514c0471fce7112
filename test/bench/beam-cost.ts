import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Cluster, type Fault } from '../support/beam';
import { scratchFolder } from '../support/vms';
import { measureCost, type AttachCost } from './interleaved';

/** A whole number of ticks. Thirteen periods for each of two nodes must fit in two minutes. */
const PERIOD_MS = 3000;
const SETTLE_MS = 500;

/**
 * What being watched costs a node that keeps two cores busy, so our own process's work counts too where the machine
 * has no more. Needs a build.
 */
export async function measureBeamCost(): Promise<{ small: AttachCost; crowded: AttachCost }> {
  return {
    small: await costTo('an Erlang node', ['throughput']),
    crowded: await costTo('a node with 100,000 processes and 5,000 tables', ['crowd', 'throughput']),
  };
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
    return await measureCost(subject, watch, async () => {
      await sleep(SETTLE_MS);
      const [operationsBefore, microsBefore] = await sample();
      await sleep(PERIOD_MS);
      const [operations, micros] = await sample();
      return (operations - operationsBefore) / (micros - microsBefore);
    });
  } finally {
    await cluster.stop();
    rmSync(home, { recursive: true });
  }
}
