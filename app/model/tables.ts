import { cacheLineSchemas } from './cache-lines';
import { profileSchemas } from './profiles';
import { schedulerSchemas } from './schedulers';
import { Table } from './table';

/**
 * What every row with a place in time has. Rows are sorted by `end`.
 * Times are milliseconds, sizes are bytes, and `u32` names are string ids.
 */
const event = {
  /** On the dataset's clock. */
  end: 'f64',
  duration: 'f64',
  kind: 'u32',
  gcId: 'i32',
  /** In the source, from 1. */
  line: 'u32',
  /** Equal for one event seen twice, whatever the clock. */
  fingerprint: 'u32',
} as const;

/** A span of rows in a detail table. */
const details = { firstDetail: 'u32', detailCount: 'u32' } as const;

/** The row in `pauses` that this happened in, or -1. */
const inPause = { pause: 'i32' } as const;

const eventSchemas = {
  /** Stop-the-world GC pauses. Details: `phases`. */
  pauses: {
    ...event,
    ...details,
    cause: 'u32',
    firstLine: 'u32',
    workers: 'f32',
    userMs: 'f32',
    sysMs: 'f32',
    realMs: 'f32',
    /** With and without stopping and releasing the threads, where the collector reports both. */
    grossMs: 'f32',
    netMs: 'f32',
  },
  /** Every stop of the VM, GC pauses included, so never added to `pauses`. */
  safepoints: { ...event, reachMs: 'f32' },
  /** Stops of one thread or process. */
  threadPauses: { ...event, thread: 'u32' },
  /** Collector work beside the running application. */
  concurrent: event,
  /** Memory around one collection. */
  heap: {
    ...event,
    ...inPause,
    before: 'f32',
    after: 'f32',
    capacity: 'f32',
    youngBefore: 'f32',
    youngAfter: 'f32',
    oldBefore: 'f32',
    oldAfter: 'f32',
    metaspace: 'f32',
    /** Allocated while a concurrent collection ran; 0 for a pause. */
    allocatedDuring: 'f32',
    /** Of generational ZGC: the pages that the service took between the start of the cycle before and this one's. */
    eden: 'f32',
  },
  /** References of one type in one collection. `kind` is the pause's; `type` indexes `referenceTypes`. */
  references: { ...event, ...inPause, type: 'u8', count: 'f64', ms: 'f64' },
  /** One parallel job, as its workers' times. Details: `workerTimes`, where the log has them. */
  jobs: {
    ...event,
    ...details,
    ...inPause,
    workers: 'f32',
    busyMs: 'f64',
    idleMs: 'f64',
    terminationAttempts: 'f64',
    leastMs: 'f32',
    meanMs: 'f32',
    mostMs: 'f32',
  },
  /** One task-queue table. `kind` is its label; `layout` indexes `queueLayouts`. Details: `queues`. */
  queueTables: { ...event, ...details, ...inPause, layout: 'u8' },
  /** One interval in which lock waits were counted. Details: `lockWaits`. */
  lockSamples: { ...event, ...details, firstLine: 'u32' },
  /**
   * One thread's wait for one lock, whose class is `kind`. Unlike other events these overlap.
   * `site` is the first frame outside the JDK's locking code, `stack` is a frame a line with the
   * innermost first, and `mechanism` indexes `waitMechanisms`.
   */
  waits: { ...event, duration: 'f64OrZero', mechanism: 'u8', site: 'u32', stack: 'u32', thread: 'u32', owner: 'u32' },
  /** One thread dump: a sample, with no duration. Details: `blockedThreads`. */
  threadDumps: { ...event, ...details, firstLine: 'u32', threads: 'u32' },
  /** A heap region enters the state `kind`. A census of the regions has no `previous` state. */
  regions: { ...event, duration: 'f64OrZero', index: 'u32', previous: 'u32' },
  /** One value of the counter `kind`, over `duration`; NaN where the machine could not count it. */
  gauges: { ...event, value: 'f64', unit: 'u32' },
  /** One interval in the life of an Erlang node's schedulers. Details: `schedulers`. */
  schedulerSamples: { ...event, ...details, firstLine: 'u32', blockedShare: 'f32' },
  /** The messages waiting for the process `kind`. */
  mailboxes: { ...event, messages: 'f64' },
  /** Time for which evidence is known to be missing. `kind` says why. */
  gaps: { ...event, lostMessages: 'f64' },
} as const;

const detailSchemas = {
  /** Names as in `waits`. `deadlock` numbers the dump's cycles from 1, and is 0 outside them. */
  blockedThreads: { lock: 'u32', site: 'u32', stack: 'u32', thread: 'u32', owner: 'u32', deadlock: 'u32', line: 'u32' },
  ...cacheLineSchemas,
  ...profileSchemas,
  ...schedulerSchemas,
  phases: { name: 'u32', depth: 'u8', ms: 'f32', line: 'u32' },
  /** A collector's own totals over the VM's life, by kind of pause, and by top-level phase where `phase` is set. */
  lifeTotals: { kind: 'u32', phase: 'u32', count: 'f64', netMs: 'f64', grossMs: 'f64', maxMs: 'f64', line: 'u32' },
  workerTimes: { worker: 'u32', busyMs: 'f32', idleMs: 'f32', terminationAttempts: 'f32' },
  queues: {
    worker: 'u32',
    push: 'f64',
    pop: 'f64',
    stealAttempts: 'f64',
    /** Every time the worker looked for something to steal. Comparable across layouts. */
    stealRounds: 'f64',
    steals: 'f64',
    stealsEmpty: 'f64',
    stealsContended: 'f64',
    overflowPush: 'f64',
    overflowMax: 'f64',
  },
  /**
   * `id` is the ETS table, and `site` whatever else tells two locks of a class apart. `about` describes the
   * table ("set, 5,000 objects, write_concurrency"). A `suspected` row has no counts, and says why in `about`.
   */
  lockWaits: {
    name: 'u32',
    id: 'u32',
    site: 'u32',
    about: 'u32',
    suspected: 'u8',
    tries: 'f64',
    collisions: 'f64',
    waitMs: 'f64',
  },
} as const;

const schemas = { ...eventSchemas, ...detailSchemas };

/** `pinned` is no lock wait: a virtual thread blocked while it could not leave its carrier. */
export const waitMechanisms = ['monitor', 'park', 'pinned'] as const;

export const referenceTypes = ['soft', 'weak', 'final', 'phantom'] as const;
export type ReferenceType = (typeof referenceTypes)[number];

/** HotSpot up to JDK 18, and from JDK 19. */
export const queueLayouts = ['old', 'new'] as const;
export type QueueLayout = (typeof queueLayouts)[number];

export type Tables = { readonly [Name in keyof typeof schemas]: Table<(typeof schemas)[Name]> };
export type EventTableName = keyof typeof eventSchemas;

/** Any event table, seen through the columns that they share. */
export interface EventTable {
  readonly columns: Table<typeof event>['columns'];
  readonly length: number;
  add(): number;
}

export const eventTableNames = Object.keys(eventSchemas) as EventTableName[];

export function createTables(): Tables {
  const tables = Object.entries(schemas).map(([name, schema]) => [name, new Table(schema)]);
  return Object.fromEntries(tables) as Tables;
}
