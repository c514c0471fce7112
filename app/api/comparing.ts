import { z } from 'zod';
import type { Range } from '../model/time';
import { comparisonPlanSchema, type Member, type SideName } from '../session/manifest';
import { nothing, path, type RequestsOf } from './arguments';

const paths = z.array(path).min(1);
const retest = z.object({ retest: z.boolean() });

export const comparingRequests = {
  setComparison: z.object({ plan: comparisonPlanSchema.nullable() }),
  openComparison: z.object({ baseline: paths, candidate: paths }),
  addToSide: z.object({ side: z.enum(['baseline', 'candidate']), paths }),
  comparison: retest,
  openFleet: z.object({ paths }),
  viewAsFleet: nothing,
  fleet: retest,
  compareGroups: z.object({ metric: z.string() }),
};

type Requests = RequestsOf<typeof comparingRequests>;

/** Calls that open or make a comparison or a fleet also set the stored view's `mode`. */
export interface ComparingApi {
  /** Sets the two sides, which keeps the session in the library. Null ends the comparison. */
  setComparison(request: Requests['setComparison']): Promise<void>;
  /** A new, kept session in which each path is one run. */
  openComparison(request: Requests['openComparison']): Promise<void>;
  /** Reads each path as one more run of the open session, or of a new one, and puts them on a side. */
  addToSide(request: Requests['addToSide']): Promise<void>;
  /**
   * Null unless both sides have a run. Ask again when the plan or a run's revision changes: it is cheap.
   * A live run is judged as it was at the first call, until `retest`, because looking again and again finds noise.
   */
  comparison(request: Requests['comparison']): Promise<Comparison | null>;

  /** A new session in which each path is one node. Of a single folder or zip, each log and each subfolder is. */
  openFleet(request: Requests['openFleet']): Promise<void>;
  /** Takes each run of the open session as a node. */
  viewAsFleet(): Promise<void>;
  /** Null unless the session is a fleet. `retest` is as for `comparison`. */
  fleet(request: Requests['fleet']): Promise<Fleet | null>;
  /** Compares a metric's better group, as baseline, with its worse; without groups, the rest with the outliers. */
  compareGroups(request: Requests['compareGroups']): Promise<void>;
}

export type Sides<Value> = Record<SideName, Value>;
export type Verdict = 'worse' | 'better' | 'equivalent' | 'inconclusive';

/** `formatMetric` in app/compare/wording.ts prints a value in its unit. */
export type MetricUnit = 'ms' | 'share' | 'per-second' | 'bytes-per-second' | 'threads' | 'count' | 'number';

export interface Metric {
  /** "pause-p50", or for one kind, phase, lock or counter, "pause-p50:Remark". */
  name: string;
  /** "Median pause", "Median pause · Remark". It can hold a log's text. */
  label: string;
  topic: 'pauses' | 'phases' | 'references' | 'locks' | 'queues' | 'counters' | 'load';
  unit: MetricUnit;
  /** Null for a fact, such as the longest pause or the load, which is shown and not judged. */
  better: 'lower' | 'higher' | null;
  /** One of the few that are fixed beforehand. The others break these down. */
  main: boolean;
}

export interface ComparedMetric extends Metric {
  /** Null where that side's evidence does not tell. Over several runs, the geometric mean. */
  baseline: number | null;
  candidate: number | null;
  /** A value a run, in the order of `Comparison.sides`. */
  runs: Sides<(number | null)[]>;
  /** Candidate over baseline. Null where either is unknown, or the baseline is 0. */
  ratio: number | null;
  /** The ratio's interval. Both are null without one; `high` alone is null where it has no upper end. */
  low: number | null;
  high: number | null;
  /** Null for a fact. */
  verdict: Verdict | null;
  /** Whether it counts towards `Comparison.verdict`, and so towards `--fail-on`. */
  gated: boolean;
  /** For an inconclusive metric: why, and what would settle it. */
  advice: string | null;
}

export interface ComparedRun extends Member {
  name: string;
  /** "JDK 21 · G1 · 8 workers" */
  description: string;
  /** Its range or else all of it, on the run's own axis. Null for a run without an axis. */
  span: Range | null;
  /** What was left out as warm-up, on the run's own axis: a range for each start of the VM. */
  warmUp: Range[];
  /** False where its pauses keep drifting. */
  settles: boolean;
}

/** One axis for all runs. For charts, ask `charts` for each run with the shared range plus its origin. */
export interface SharedAxis {
  /** `elapsed` is milliseconds since each run's or range's start. */
  clock: 'elapsed' | 'wall' | 'order';
  span: Range;
  /** A time on a run's own axis, less its origin, is a time on this one. Null for a run that has no place on it. */
  origins: Sides<(number | null)[]>;
}

/** Both sides' durations, pooled over their runs, in the same bins of equal width on a logarithmic scale. */
export interface Distribution {
  /** "All pauses", a kind of pause, "Lock waits"... */
  name: string;
  counts: Sides<number>;
  /** Each side's shares add up to 1, unless it has no events. */
  bins: ({ fromMs: number; toMs: number } & Sides<number>)[];
  percentiles: ({ percentile: number } & Sides<number | null>)[];
}

/** Something in which two sets of runs differ, ready to show. */
export interface Difference {
  topic: 'vm' | 'flags' | 'load';
  /** "Version", "-XX:MaxGCPauseMillis", "Allocation rate" */
  label: string;
  /** "21.0.5", "not set", or for a mixed side "17.0.9 (3), 21.0.5 (1)". In a fleet, the better group is the baseline. */
  baseline: string;
  candidate: string;
}

export interface Comparison {
  /** Both sides have several runs. Without that, a verdict speaks of these runs alone. */
  repeated: boolean;
  /** Over the gated metrics: worse if any is, else better if any is, else equivalent if all that have an interval are. */
  verdict: Verdict;
  /** One sentence. */
  headline: string;
  /** Sentences on how far to trust it: one run a side, warm-up, unequal load... */
  caveats: string[];
  /** A change within this share, either way, is no change. */
  margin: number;
  /** Left out after each start of a VM. */
  warmUpMs: number;
  sides: Sides<ComparedRun[]>;
  /** Null where the runs cannot be aligned that way. */
  axes: { start: SharedAxis | null; clock: SharedAxis | null };
  /** By topic, and in each the main ones first. */
  metrics: ComparedMetric[];
  distributions: Distribution[];
  differences: Difference[];
  /** A live run has grown since. */
  outdated: boolean;
}

/** Nodes are named by their index in `Fleet.nodes`. */
export interface FleetMetric extends Metric {
  /** A value a node. */
  values: (number | null)[];
  /** The better group first. Null where the nodes do not split. */
  groups: [number[], number[]] | null;
  /** Lone nodes, which are in no group. */
  outliers: number[];
  /** Each group's geometric mean. */
  centres: [number, number] | null;
  /** What was found, or why there is no verdict. */
  summary: string;
  /** Between the groups or, without groups, between the rest and the outliers. */
  differences: Difference[];
}

export interface Fleet {
  nodes: { run: string; name: string; description: string }[];
  /** One sentence. */
  headline: string;
  caveats: string[];
  /** The wall-clock time over which all nodes were measured. Null where each was measured whole. */
  window: Range | null;
  /** Those that split first, then those with outliers. */
  metrics: FleetMetric[];
  outdated: boolean;
}
