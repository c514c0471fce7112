import type { NodeTarget } from '../../../app/api/nodes';
import { InputError } from '../../../app/errors';
import { TermError } from '../../../app/readers/beam/terms';
import { AgentError } from './agent';
import { Connection } from './connection';
import { describeNode, type NodeDescription } from './describe';
import { greet } from './handshake';
import { Sampler } from './sampler';
import { SilenceError } from './wire';

/** Generous, because starting up runs at normal priority, behind whatever backlog the node has. */
const START_LIMIT_MS = 20_000;

/** One connection to a node, with our agents running. */
export interface Visit {
  connection: Connection;
  description: NodeDescription;
  sampler: Sampler;
}

/** If it rejects, nothing of ours stays on the node. Aborting ends the visit, then or later. */
export async function beginVisit(target: NodeTarget, guestName: string, signal: AbortSignal): Promise<Visit> {
  const connection = new Connection(await greet(target, guestName, signal));
  const timer = setTimeout(() => connection.close(new SilenceError()), START_LIMIT_MS);
  try {
    const description = await describeNode(connection);
    return { connection, description, sampler: await Sampler.start(connection) };
  } catch (error) {
    connection.close();
    signal.throwIfAborted();
    throw new InputError(target.node, causeOf(error));
  } finally {
    clearTimeout(timer);
  }
}

function causeOf(error: unknown): string {
  if (error instanceof SilenceError)
    return `accepted the cookie, but did not start the sampler within ${START_LIMIT_MS / 1000} s. It may be overloaded`;
  if (error instanceof AgentError) return 'cannot run the sampler, which needs erl_scan, erl_parse and erl_eval';
  if (error instanceof TermError) return `sent a message that ${error.message}`;
  return 'closed the connection while the sampler was starting';
}
