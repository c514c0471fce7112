import type { Microstate } from '../model/schedulers';

// Shares run from 0 to 1. What is unknown is null, or NaN in a bucket.

/** An Erlang node's schedulers over a range. Averages are weighted by the time that each sample covers. */
export interface SchedulerFigures {
  /** Whether evidence with no place on the axis is included. It counts in every range. */
  untimed: boolean;
  samples: number;
  /** Of the normal schedulers, which run Erlang code. Waiting for a lock counts as busy. */
  utilisation: number | null;
  /** Processes and ports ready to run, over all normal schedulers. */
  meanQueueLength: number | null;
  maxQueueLength: number | null;
  /** The normal schedulers' time spent busy yet asleep in the kernel. It hints at locks, and proves nothing. */
  blockedShare: number | null;
  /** Normal schedulers first, then dirty ones, each by number. */
  schedulers: SchedulerRow[];
  /** By type of thread, normal schedulers first. A type is left out if it was measured only at untypical times. */
  microstates: MicrostateRow[];
  /** Longest first, ten at most. */
  mailboxes: MailboxRow[];
}

export interface SchedulerRow {
  /** "normal", "dirty cpu" or "dirty io". */
  type: string;
  /** From 1 within its type. */
  worker: number;
  utilisation: number | null;
  /** Dirty schedulers of one type share a queue, which is given with the first of them. */
  meanQueueLength: number | null;
  maxQueueLength: number | null;
}

export interface MicrostateRow {
  /** As in `SchedulerRow`, or "aux", "poll" or "async". */
  type: string;
  threads: number;
  /** The part of the time in which they were measured, and of which `shares` speak. */
  measuredShare: number;
  /** They add up to 1. */
  shares: Record<Microstate, number>;
}

export interface MailboxRow {
  /** A registered name, or a pid with its function. */
  process: string;
  maxMessages: number;
  /** When it was last among the longest, within the range. */
  lastMessages: number;
}

/** A value a bucket. */
export interface SchedulerCharts {
  /** Utilisation: "1", "2"... for the normal schedulers, then "Dirty CPU" and "Dirty IO", each as an average. */
  lanes: { name: string; values: Float32Array }[];
  /** The longest that the run queues were together: "Normal", "Dirty CPU" and "Dirty IO". */
  queueLengths: { name: string; values: Float32Array }[];
  /** For the overview strip: the utilisation of the normal schedulers. */
  overview: Float32Array;
}
