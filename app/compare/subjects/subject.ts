import type { Dataset } from '../../model/dataset';
import type { BaseName } from '../metrics';
import type { Part } from '../part';

/** One metric over one part of a run. */
export interface Reading {
  value: number;
  /** The divisor, where the value is a ratio of sums. */
  weight?: number;
  /** What the metric's `needs` counts. */
  events?: number;
  /** How it was measured. Readings that differ in this do not compare. */
  method?: string;
  /** Too small a part of the run to be listed. */
  minor?: boolean;
  /** Whether it is zero, and not unknown, in a run that has the metric as a whole but not for this kind or lock. */
  zeroIfAbsent?: boolean;
  /** For one table's lock: the name of the metric of its whole class. */
  within?: string;
  /** False for a sum that the evidence does not break down: all locks by class, or a class by table. */
  itemised?: boolean;
}

/** A reading whose value is not finite is dropped. */
export type Recorder = (base: BaseName, of: string | null, reading: Reading) => void;

/** Metrics that come from the same evidence. */
export interface Subject {
  /** Whether a dataset would have shown that evidence. Batches divide the time of those that would. */
  covers(dataset: Dataset): boolean;
  read(part: Part, record: Recorder): void;
}

export function quotient(sum: number, weight: number): Reading {
  return { value: sum / weight, weight };
}
