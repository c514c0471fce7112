import { createTables, eventTableNames } from './tables';
import type { Clock, Stamp } from './time';

export type LockEvent = 'JavaMonitorEnter' | 'ThreadPark';

/** What a log says about the VM that wrote it. */
export interface VmFacts {
  runtime?: 'HotSpot' | 'OpenJ9' | 'BEAM';
  version?: string;
  collector?: string;
  cpus?: number;
  gcWorkers?: number;
  maxHeapBytes?: number;
  /** Tuning flags only: no properties, paths or commands. */
  flags?: string[];
  /** Whether a pause would have been logged, so that none logged means none happened. */
  logsPauses?: boolean;
  /** False for an Erlang VM without lock counters, whose lock samples hold only suspicions. */
  countsLocks?: boolean;
  /** Set where single lock waits were recorded: each threshold that was in force. Shorter waits were not recorded then. */
  lockThresholdsMs?: Record<LockEvent, number[]>;
  /** Set where the waits of one kind of lock are missing from evidence that has those of others. */
  unseenWaits?: 'ordered_set' | LockEvent;
  /** Whether the VM has virtual threads, whose waits a recording mostly misses. */
  virtualThreads?: boolean;
  /** Set where long collections of single processes were watched for: shorter ones were not seen. */
  processPauseThresholdMs?: number;
  /** What this evidence cannot show, in sentences, by view. */
  blindSpots?: Partial<Record<'locks' | 'pauses' | 'queues', string[]>>;
}

/** What several accounts of a VM say together, the later winning. */
export function combinedFacts(accounts: readonly VmFacts[]): VmFacts {
  const facts: VmFacts = {};
  for (const account of accounts) Object.assign(facts, account);
  // A JVM states `ParallelGCThreads` even if its collector starts no such threads.
  if (facts.collector === 'Serial' || facts.collector === 'Epsilon') delete facts.gcWorkers;
  return facts;
}

export function isJvm({ runtime }: VmFacts): boolean {
  return runtime === 'HotSpot' || runtime === 'OpenJ9';
}

/** Whether `gcWorkers` run beside the service, and not in pauses. */
export function hasOnlyConcurrentWorkers({ collector, version }: VmFacts): boolean {
  return collector === 'ZGC' && !(majorVersion(version) < 17);
}

/** 8 for "1.8.0_472", 21 for "21.0.10", NaN if unknown. */
export function majorVersion(version?: string | null): number {
  return parseInt(version?.replace(/^1\./, '') ?? '', 10);
}

/** What one reader found in one source, for as long as the clock moved forward: at most one VM life. */
export class Dataset {
  readonly tables = createTables();
  readonly facts: VmFacts = {};
  /** Null until the first event. */
  clock: Clock | null = null;
  zoneMinutes = NaN;
  /** Where uptime 0 lies on `clock`, or NaN. */
  uptimeZero = NaN;
  /** The time that the evidence covers. */
  from = Infinity;
  to = -Infinity;
  /** Of the rows in `tables.waits`. */
  longestWaitMs = 0;
  /** Whether its uptime counts from a tool's start, and so is not that of any VM. */
  ownUptime = false;
  /** Whether the VM of the dataset before this one is known to have ended. */
  followsRestart = false;

  constructor(readonly format: string) {}

  /** For a log that was cut inside its first date: the first whole stamp dates what came before. */
  adoptWallClock({ wall, uptime, zoneMinutes }: Stamp): void {
    this.uptimeZero = wall - uptime;
    this.shift(this.uptimeZero);
    this.clock = 'wall';
    this.zoneMinutes = zoneMinutes;
  }

  /** Moves all events later. */
  shift(ms: number): void {
    for (const name of eventTableNames) {
      const { columns, length } = this.tables[name];
      for (let row = 0; row < length; row++) columns.end[row] += ms;
    }
    this.from += ms;
    this.to += ms;
  }
}
