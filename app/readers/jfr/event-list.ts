import { inBlocks } from '../../model/table';
import {
  BLOCK_EVENTS,
  blockCells,
  DURATION_COLUMN,
  FIELD_COLUMNS,
  START_COLUMN,
  MAX_FIELDS,
  recordLayouts,
  recordOffsets,
  UNUSED,
} from './block';
import type { ChunkHeader } from './chunk-header';
import { RunMerger } from './run-merger';

/** A cycle's phases are written when it ends, which can be long after they did. */
const MAX_EARLY_MS = 24 * 3600_000;
const MAX_LATE_MS = 60_000;
const MAX_DURATION_MS = 1000 * 24 * 3600_000;
/** Two CPUs' clocks can differ enough to make a short duration negative. */
const MIN_DURATION_MS = -1;

/** The used events of one batch in the file's order, as columns that are reused from batch to batch. */
export class EventList {
  length = 0;
  /** Events that were left out for their times. */
  impossible = 0;
  /** In milliseconds, on the wall clock. */
  ends = new Float64Array(0);
  durations = new Float64Array(0);
  /** `MAX_FIELDS` an event, as in `Layout.paths`: numbers, codes, and 0 beyond the layout's fields. */
  cells = new Float64Array(0);
  /** Where the event's record begins in its chunk. */
  offsets = new Uint32Array(0);
  /** Indexes the chunk's layouts. */
  layouts = new Uint8Array(0);
  /** Room for a `Batch`. */
  ranks = new Int32Array(0);
  private order = new Int32Array(0);
  /** The first event, and those that end before the one that they follow. */
  private runStarts = new Int32Array(1);
  private runs = 0;
  /** The chunk's clock. In a header these can be whole numbers, and V8 would compile `addRecords` for each kind. */
  private startMs = NaN;
  private startTicks = NaN;
  private ticksPerMs = NaN;
  private latestMs = NaN;

  begin({ startMs, startTicks, ticksPerMs, durationMs }: ChunkHeader): void {
    Object.assign(this, { startMs, startTicks, ticksPerMs, latestMs: durationMs * 1.01 + MAX_LATE_MS });
    this.length = this.impossible = this.runs = 0;
  }

  /** Makes room for another block, in a list that may get `growth` times as long. Untouched pages cost no memory. */
  reserve(growth: number): void {
    const { ends, durations, cells, offsets, layouts, runStarts, length } = this;
    if (length + BLOCK_EVENTS < ends.length) return;
    const capacity = Math.ceil(2 * (length * Math.max(1, growth) + BLOCK_EVENTS));
    (this.ends = new Float64Array(capacity)).set(ends.subarray(0, length));
    (this.durations = new Float64Array(capacity)).set(durations.subarray(0, length));
    (this.cells = new Float64Array(capacity * MAX_FIELDS)).set(cells.subarray(0, length * MAX_FIELDS));
    (this.offsets = new Uint32Array(capacity)).set(offsets.subarray(0, length));
    (this.layouts = new Uint8Array(capacity)).set(layouts.subarray(0, length));
    (this.runStarts = new Int32Array(capacity)).set(runStarts.subarray(0, this.runs));
    this.order = new Int32Array(capacity);
    this.ranks = new Int32Array(capacity);
  }

  /** Appends the used ones of these records of the block. */
  addRecords(from: number, to: number): void {
    const { startMs, startTicks, ticksPerMs, latestMs } = this;
    const { ends, durations, cells, offsets, layouts, runStarts } = this;
    let { length, runs } = this;
    let previousEnd = length > 0 ? ends[length - 1] : Infinity;
    let used = length;
    for (let record = from; record < to; record++) {
      if (recordLayouts[record] === UNUSED) continue;
      used++;
      const duration = blockCells[DURATION_COLUMN + record] / ticksPerMs;
      const sinceStart = (blockCells[START_COLUMN + record] - startTicks) / ticksPerMs + duration;
      if (!(sinceStart > -MAX_EARLY_MS && sinceStart < latestMs)) continue;
      if (!(duration > MIN_DURATION_MS && duration < MAX_DURATION_MS)) continue;
      const end = startMs + sinceStart;
      runStarts[runs] = length;
      runs += end < previousEnd ? 1 : 0;
      ends[length] = previousEnd = end;
      durations[length] = duration > 0 ? duration : 0;
      const cell = length * MAX_FIELDS;
      cells[cell] = blockCells[FIELD_COLUMNS + record];
      cells[cell + 1] = blockCells[FIELD_COLUMNS + BLOCK_EVENTS + record];
      cells[cell + 2] = blockCells[FIELD_COLUMNS + 2 * BLOCK_EVENTS + record];
      cells[cell + 3] = blockCells[FIELD_COLUMNS + 3 * BLOCK_EVENTS + record];
      offsets[length] = recordOffsets[record];
      layouts[length++] = recordLayouts[record];
    }
    this.impossible += used - length;
    this.length = length;
    this.runs = runs;
  }

  /** The events' indexes by end, and otherwise in the file's order. Valid until the next batch. */
  orderByEnd(): Int32Array {
    const { length, order, runStarts, runs } = this;
    runStarts[runs] = length;
    const merger = new RunMerger(this.ends, runStarts.subarray(0, runs + 1));
    inBlocks({ from: 0, to: length }, (from, to) => merger.take(order, from, to));
    return order.subarray(0, length);
  }
}
