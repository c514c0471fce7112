import { inBlocks } from '../../model/table';
import { RunMerger } from './run-merger';

/** The cells of one event. `firstField` and those after it follow `Layout.paths`. An enum, so that the build writes numbers. */
export const enum Cell {
  end,
  duration,
  firstField,
}
export const CELLS = 6;

/** The used events of one batch in the file's order, as columns that are reused from batch to batch. */
export class EventList {
  length = 0;
  /** `CELLS` an event. Times are in milliseconds, on the wall clock. */
  cells = new Float64Array(0);
  /** Where the event's record begins in its chunk. */
  offsets = new Uint32Array(0);
  /** Indexes the chunk's layouts. */
  layouts = new Uint16Array(0);
  /** The events that end before the one that they follow. */
  stepsBack: number[] = [];
  /** Room for a `Batch`. */
  ranks = new Int32Array(0);
  private order = new Int32Array(0);

  clear(): void {
    this.length = 0;
    this.stepsBack = [];
  }

  /** Makes room for `count` more events, in a list that may get `growth` times as long. Untouched pages cost no memory. */
  reserve(count: number, growth: number): void {
    const { cells, offsets, layouts, length } = this;
    if (length + count <= offsets.length) return;
    const capacity = Math.ceil(2 * (length * Math.max(1, growth) + count));
    (this.cells = new Float64Array(capacity * CELLS)).set(cells.subarray(0, length * CELLS));
    (this.offsets = new Uint32Array(capacity)).set(offsets.subarray(0, length));
    (this.layouts = new Uint16Array(capacity)).set(layouts.subarray(0, length));
    this.order = new Int32Array(capacity);
    this.ranks = new Int32Array(capacity);
  }

  move(from: number, to: number): void {
    this.cells.copyWithin(to * CELLS, from * CELLS, (from + 1) * CELLS);
    this.offsets[to] = this.offsets[from];
    this.layouts[to] = this.layouts[from];
  }

  /** The events' indexes by end, and otherwise in the file's order. Valid until the next batch. */
  orderByEnd(): Int32Array {
    const { length, order } = this;
    const merger = new RunMerger(this.cells.subarray(Cell.end), CELLS, [0, ...this.stepsBack, length]);
    inBlocks({ from: 0, to: length }, (from, to) => merger.take(order, from, to));
    return order.subarray(0, length);
  }
}
