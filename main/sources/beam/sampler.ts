import { setTimeout as sleep } from 'node:timers/promises';
import type { Readings } from '../../../app/readers/beam/samples/tick';
import { Agent, AgentError } from './agent';
import type { Connection } from './connection';
import { LockCountProbe } from './probes/lock-counts';
import { LockSignProbe } from './probes/lock-signs';
import { MailboxProbe } from './probes/mailboxes';
import { Pace } from './probes/pace';
import { PauseProbe } from './probes/pauses';
import type { Probe } from './probes/probe';
import { ProcessLabels } from './probes/processes';
import { SchedulerProbe } from './probes/schedulers';

const TICK_MS = 1000;
/** A reading that takes longer goes into a later tick. */
const PATIENCE_MS = 700;
const HEAD_START_MS = 200;
/** A node that is slow to answer is left alone for this many times as long. */
const REST_FACTOR = 4;
const LONGEST_REST_MS = 5000;
const REST_AFTER_FAILURE_MS = 15_000;

export interface SamplerOutput {
  write(readings: Readings): void;
  /** A probe's `subject` could not be read. It is tried again later. */
  warn(subject: string): void;
}

/** From the start of one reading to the start of the next. */
export function intervalAfter(answerMs: number, leastMs = 0): number {
  return Math.max(TICK_MS, leastMs, answerMs + Math.min(LONGEST_REST_MS, answerMs * REST_FACTOR));
}

/** Leaves no timer behind: each waking of ours takes a core from a node on the same machine. */
async function atMost(ms: number, readings: Promise<void>[]): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  await Promise.race([Promise.all(readings), new Promise((resolve) => (timer = setTimeout(resolve, Math.max(0, ms))))]);
  clearTimeout(timer);
}

interface Station {
  probe: Probe;
  agent: Agent;
  /** Infinity while it is being read, so a node never has two of one question open. */
  dueAt: number;
  hasAnswered?: boolean;
}

/** Reads a node once a tick, for as long as one connection lasts. */
export class Sampler {
  private pending: Readings = {};

  private constructor(
    private readonly connection: Connection,
    private readonly stations: Station[],
  ) {}

  static async start(connection: Connection): Promise<Sampler> {
    const labels = new ProcessLabels();
    const pace = new Pace();
    const lockCounts = new LockCountProbe();
    const probes = [
      new SchedulerProbe(pace),
      new PauseProbe(labels),
      new MailboxProbe(labels, pace),
      lockCounts,
      new LockSignProbe(() => lockCounts.isCounting === false, pace),
    ];
    const stations = probes.map(async (probe) => ({
      probe,
      agent: await Agent.start(connection, probe.erlang),
      dueAt: 0,
    }));
    return new Sampler(connection, await Promise.all(stations));
  }

  /** Resolves when the connection has closed. */
  async run(output: SamplerOutput): Promise<void> {
    const open = new AbortController();
    void this.connection.closed.then(() => open.abort());

    while (!open.signal.aborted) {
      const start = performance.now();
      const due = this.stations.filter(({ dueAt }) => dueAt <= start + TICK_MS / 2);
      const readings: Promise<void>[] = [];
      for (const station of due) {
        readings.push(this.read(station, output));
        // Our other agents would stand in the very run queues that it reads.
        if (station.probe instanceof SchedulerProbe) await atMost(HEAD_START_MS, readings);
      }
      await atMost(start + PATIENCE_MS - performance.now(), readings);
      this.flush(output);
      await sleep(Math.max(0, start + TICK_MS - performance.now()), undefined, open).catch(() => {});
    }
  }

  private flush(output: SamplerOutput): void {
    if (Object.keys(this.pending).length > 0) output.write(this.pending);
    this.pending = {};
  }

  private async read(station: Station, output: SamplerOutput): Promise<void> {
    const { probe, agent } = station;
    const start = performance.now();
    station.dueAt = Infinity;
    try {
      const readings = await probe.read(agent);
      // Its last reading may have come too late for its own tick, and must not be overwritten.
      if (Object.keys(readings).some((part) => part in this.pending)) this.flush(output);
      Object.assign(this.pending, readings);
      // The first answer waited for the agent to start, which says nothing about the next.
      station.dueAt = start + intervalAfter(station.hasAnswered ? performance.now() - start : 0, probe.intervalMs);
      station.hasAnswered = true;
    } catch (error) {
      // Any other error is the connection's, and ends the run.
      if (error instanceof AgentError) output.warn(probe.subject);
      station.dueAt = performance.now() + REST_AFTER_FAILURE_MS;
    }
  }
}
