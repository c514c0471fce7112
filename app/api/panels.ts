import type { Range } from '../model/time';
import type { CacheLine } from './cache-lines';
import type { Trace } from './charts';
import type { CounterFigures } from './counters';
import type { FunctionRow } from './functions';
import type { ThreadDumpFigures } from './thread-dumps';

/** What a view can show in place of its chart, for runs that have the evidence. */
export interface Panels {
  flameGraph: FlameGraph;
  threadDumps: ThreadDumpFigures;
  cacheLines: CacheLine[];
  counters: { figures: CounterFigures; range: Range; traces: Trace[] };
  regions: RegionMap;
  functions: FunctionRow[];
}

/** Where threads waited for locks. */
export interface FlameGraph {
  /** Time waited or, from thread dumps, the times that a thread was seen waiting. */
  unit: 'ms' | 'samples';
  /** Its children are the outermost frames. */
  root: FlameNode;
}

export interface FlameNode {
  /** "com.shop.PriceCache.lookup:88", or at the tip the lock's class. */
  name: string;
  isLock: boolean;
  value: number;
  /** Largest first. Slivers are left out, so they can add up to less. */
  children: FlameNode[];
}

/** Heap regions by time. */
export interface RegionMap {
  range: Range;
  /** In an order that is stable for the run. */
  states: string[];
  regions: number;
  /** Row r shows region r × `stride`. */
  stride: number;
  rows: number;
  /** Bucket after bucket, a cell a row: 1 + the index in `states` at the bucket's end, or 0 where unknown. */
  cells: Uint8Array;
  /** The rest is of the figures' range. */
  transitions: number;
  perSecond: number | null;
  /** Transitions inside pauses, by kind of pause. */
  byPause: { kind: string; pauses: number; transitions: number; most: number }[];
  /** Most frequent first. */
  byChange: { from: string; to: string; count: number }[];
}
