import type { Readings } from '../../../../app/readers/beam/samples/tick';
import type { Agent } from '../agent';

/** One kind of evidence. Each has an agent of its own, so one that is stuck behind a lock holds up no other. */
export interface Probe {
  /** What it reads, for messages: "mailboxes". */
  readonly subject: string;
  /** The agent's source, as agent.ts describes it. */
  readonly erlang: string;
  /** The least time from one reading to the next, where the node's size makes readings dear. */
  readonly intervalMs?: number;
  /** What has happened since the last call. */
  read(agent: Agent): Promise<Readings>;
}

/** Enough digits for a share, or for milliseconds. */
export function rounded(value: number): number {
  return Number(value.toFixed(4));
}

/** Null where the counters stood still, went back or are missing. */
export function shareOf(part: number, whole: number): number | null {
  return whole > 0 && part >= 0 ? rounded(Math.min(1, part / whole)) : null;
}
