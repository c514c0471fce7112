import type { LinkedFinding } from '../findings/rule';
import type { QueueLayout, ReferenceType } from '../model/tables';
import type { SchedulerFigures } from './schedulers';

// Times are milliseconds and sizes are bytes. Shares run from 0 to 1. What is unknown is null.

/** How a figure is known. */
export type Evidence = 'measured' | 'derived' | 'suspected';

/** Why a view or a chart has no data, and what would fill it. */
export interface Missing {
  reason: string;
  remedies: { label: string; command: string }[];
}

/** Everything known about a range. An event counts, whole, if any of it lies in the range. */
export interface Figures {
  locks: LockFigures;
  pauses: PauseFigures;
  queues: QueueFigures;
  stalled: StalledTime;
  /** Found first, by incident, then unchecked, then clear. */
  findings: LinkedFinding[];
}

/** Where the stalled time of a range went. Events are cut at its edges, and no time is in two parts. */
export interface StalledTime {
  /** By the clock, with the whole VM stopped. */
  stopped: {
    /** Set among VMs side by side: the one that was stopped longest, whose times these are. */
    vm?: string;
    gcMs: number | null;
    /** Waiting for the last thread to stop, before any safepoint. */
    reachingMs: number | null;
    /** At safepoints, outside GC pauses. */
    otherSafepointsMs: number | null;
  };
  /** Summed over threads or processes while the VM ran, so it can exceed the range. */
  waiting: {
    locksMs: number | null;
    /** In an Erlang node's run queues: their length times the time. */
    queueingMs: number | null;
    /** Allocation stalls, and long collections of single processes. */
    threadGcMs: number | null;
  };
  /** Lock waiting that fell while the whole VM was stopped. No part of `locksMs`. */
  disguisedMs: number | null;
  /** The locks whose waits were mostly GC pauses, with the most such time first. */
  disguisedLocks: { name: string; site: string | null; waitMs: number; pausedMs: number }[];
}

export interface ViewFigures {
  /** Set when the whole run has nothing for this view. A range that is merely quiet has zeros. */
  missing: Missing | null;
  /** Whether evidence with no place on the axis is included. It counts in every range. */
  untimed: boolean;
  /** What the evidence cannot show, in sentences. */
  blindSpots: string[];
}

export interface LockFigures extends ViewFigures {
  /** The best that the run has: timed waits, thread dumps, or signs of contention on a stock Erlang VM. */
  evidence: Evidence;
  /** Null where nothing timed the waits. */
  waitMs: number | null;
  /** The part of `waitMs` during which the whole VM was in a GC pause, which is not a lock's doing. */
  pausedMs: number | null;
  /** Threads waiting, on average over the observed time or the dumps. */
  waitingThreads: number | null;
  /** Lock-counter samples, single recorded waits, and thread dumps. */
  samples: number;
  waits: number;
  dumps: number;
  /** The highest threshold that was in force: shorter waits can be missing. No recorded wait is under the lowest. */
  thresholdMs: number | null;
  leastThresholdMs: number | null;
  /** Virtual threads that blocked while pinned to their carrier, by site. No part of `waitMs`. */
  pinned: NamedDurations[];
  /** Most waiting first. */
  ranking: LockRow[];
}

export interface LockRow {
  /** The lock's class. */
  name: string;
  /** The ETS table. */
  id: string | null;
  /** Whatever else tells it from others of its class. */
  site: string | null;
  tries: number | null;
  collisions: number | null;
  waitMs: number | null;
  pausedMs: number | null;
  /** The times that a thread dump saw a thread waiting for it. */
  samples: number | null;
  /** The thread that held it before its longest wait. */
  owner: string | null;
  /** The table's type, size and options, or why it is suspected. */
  about: string | null;
  evidence: Evidence;
}

export interface Durations {
  count: number;
  totalMs: number;
  maxMs: number | null;
}

export interface NamedDurations extends Durations {
  name: string;
}

export interface PauseFigures extends ViewFigures, Durations {
  /** `process`: an Erlang node, which never stops as a whole. Then only `threadPauses` and the two after it speak. */
  scope: 'vm' | 'process';
  /** Exact, by nearest rank. */
  p50Ms: number | null;
  p99Ms: number | null;
  /** Of the time that the logs cover. */
  stoppedShare: number | null;
  /** Each list has the most time first. */
  kinds: NamedDurations[];
  /** Where VMs ran side by side, each one's own pauses. */
  vms: (NamedDurations & { stoppedShare: number | null })[];
  causes: NamedDurations[];
  /** Top-level phases only, so they do not overlap. */
  phases: NamedDurations[];
  concurrent: NamedDurations[];
  /** All stops of the VM, GC pauses included. */
  safepoints: (Durations & { reachMs: number | null; maxReachMs: number | null; operations: NamedDurations[] }) | null;
  /** Stops of single threads, such as allocation stalls, by kind. Never part of the stopped time. */
  threadPauses: NamedDurations[];
  /** The same by thread or process, at most the hundred with the most time. */
  pausedThreads: NamedDurations[];
  /** Shorter stops of one process were not reported. */
  threadPauseThresholdMs: number | null;
  references: ReferenceRow[];
  heap: HeapFigures | null;
  cpu: { userMs: number; sysMs: number; realMs: number } | null;
  /** Over the pauses that report both: the time with, and without, stopping and releasing threads. */
  gross: { count: number; grossMs: number; netMs: number } | null;
}

export interface ReferenceRow {
  /** "Concurrent" for work outside any pause. */
  pauseKind: string;
  type: ReferenceType;
  count: number;
  ms: number | null;
  perSecond: number | null;
}

export interface HeapFigures {
  maxUsedBytes: number;
  maxAfterBytes: number;
  maxCapacityBytes: number | null;
  maxMetaspaceBytes: number | null;
  allocatedBytesPerSecond: number | null;
  /** ZGC counts the pages that the service took, with the room that its objects left in them. */
  allocatedInWholePages: boolean;
  promotedBytesPerSecond: number | null;
}

export interface QueueFigures extends ViewFigures {
  /** `measured` with task-queue tables; `derived` where worker times stand in for them. */
  evidence: Evidence;
  /** Parallel jobs with worker times. */
  jobs: number;
  /** Of the workers' time in those jobs. */
  idleShare: number | null;
  terminationAttempts: number | null;
  /** The busiest worker's work over the average worker's, job by job: 1 is even, and the worker count is the worst. */
  imbalance: number | null;
  /** Over all tables. */
  steals: Steals | null;
  overflow: { pushes: number; max: number } | null;
  /** By layout and label. */
  tables: QueueTableRow[];
  /** By worker number. Empty where the log has only summaries over the workers. */
  workers: WorkerRow[];
  /** From those summaries: the main work of each job's least busy, average and busiest worker, summed. */
  spread: { leastMs: number; meanMs: number; mostMs: number } | null;
  /** How to get what is absent here, where the view has some data. */
  more: Missing | null;
  /** An Erlang node's schedulers, where the run has them. */
  schedulers: SchedulerFigures | null;
}

/** Each time that a worker looked for a task to steal, by outcome. The four add up to `rounds`. */
export interface Steals {
  rounds: number;
  success: number;
  /** Found nothing to take. */
  empty: number;
  /** Lost the task to another thread. */
  contended: number;
  /** Failed, in a layout that does not say why. */
  unexplained: number;
}

export interface QueueTableRow {
  label: string;
  layout: QueueLayout;
  tables: number;
  push: number;
  pop: number;
  stealAttempts: number;
  steals: number;
  stealsEmpty: number | null;
  stealsContended: number | null;
  stealSuccess: number | null;
  overflowPush: number;
  overflowMax: number;
}

export interface WorkerRow {
  worker: number;
  busyMs: number | null;
  idleMs: number | null;
  terminationAttempts: number | null;
  /** Popped or stolen. */
  tasks: number | null;
  steals: Steals | null;
  overflowPush: number | null;
}
