import type { ReferenceType } from '../model/tables';
import type { Range } from '../model/time';
import type { Missing } from './figures';
import type { SchedulerCharts } from './schedulers';

// Bucket i of n covers the i-th n-th of the range. NaN in a bucket means no evidence, not zero.

/** The whole run, one value a bucket. */
export interface Overview {
  range: Range;
  /** Threads waiting. */
  locks: Float32Array;
  /** The longest pause: of the VM or, on an Erlang node, of one process. */
  pauses: Float32Array;
  /** The share of the workers' capacity that went unused, or the load on an Erlang node's schedulers. */
  queues: Float32Array;
}

export interface Charts {
  range: Range;
  locks: LockChart;
  pauses: PauseChart;
  queues: QueueChart;
  /** Where the run has an Erlang node's schedulers. */
  schedulers: SchedulerCharts | null;
}

/** Threads waiting on average, to be stacked: the most awaited locks, then the rest as one. */
export interface LockChart {
  series: { name: string; values: Float32Array }[];
}

/** Events as dots. Where they crowd, each dot is the largest of its neighbours, so no peak is ever hidden. */
export interface Dots {
  name: string;
  /** The event's end, value, end, value... */
  points: Float64Array;
}

/** A line through time, value, time, value... A NaN value breaks it, as at a restart. */
export interface Trace {
  name: string;
  points: Float64Array;
}

export type PauseChart = { missing: Missing | null } & (
  | {
      name: 'pauses';
      /** Milliseconds, by kind, in an order that is stable for the run. */
      kinds: Dots[];
      /** Milliseconds, by kind: stops of one thread. */
      threadPauses: Dots[];
    }
  /** Bytes: before and after GC, capacity, generations and metaspace, as far as they are logged. */
  | { name: 'heap'; traces: Trace[] }
  /** Bytes a second: allocation and promotion. */
  | { name: 'rates'; traces: Trace[] }
  | { name: 'histogram'; bins: { fromMs: number; toMs: number; count: number }[] }
  | { name: 'percentiles'; steps: { percentile: number; ms: number }[] }
  | {
      name: 'references';
      /** By type. The rate and the time are empty where the log has no time per type. */
      types: { type: ReferenceType; count: Float64Array; ms: Float64Array; perSecond: Float64Array }[];
    }
  /** Milliseconds: the whole stop, and the time to reach it. */
  | { name: 'safepoints'; dots: Dots[] }
);

/** Work per worker: a cell for each job, or for all the jobs that end in one bucket. */
export interface QueueChart {
  /** What the cells measure. */
  unit: 'ms' | 'tasks';
  /** "0", "1"... or "Busiest", "Average", "Least" where the log has only summaries. */
  lanes: string[];
  /** Where each column of cells lies in time: the end of its last job. */
  times: Float64Array;
  /** Jobs in each column. */
  counts: Uint32Array;
  /** Column after column, a value a lane: the work done. NaN where the worker took no part. */
  work: Float32Array;
  /** The same, as a share of what each job's busiest worker did: 1 in every lane is an even spread. */
  load: Float32Array;
}
