import { MAX_FIELDS } from './scan-plan';
import { SUBJECTS } from './used-events';

/** One cell an event, unless it says otherwise. They are longer than the list, and the next scan overwrites them. */
export interface EventColumns {
  /** In milliseconds, on the wall clock. */
  ends: Float64Array;
  durations: Float64Array;
  /** `MAX_FIELDS` an event, as in `Layout.paths`: a code, or what `numberIn` takes. Beyond the layout's fields, 0. */
  cells: Int32Array;
  /** Where the event's record begins in its chunk. */
  offsets: Int32Array;
  /** Indexes the chunk's layouts, or is `UNUSED` for an event with impossible times. */
  layouts: Uint8Array;
  /** The events' indexes by end, and otherwise in the file's order. */
  order: Int32Array;
  /** Room for a `Batch`: one cell an event for each subject. */
  ranks: Int32Array;
}

/** The events that one scan found, in the file's order. It is plain data, so that it can come from another thread. */
export interface EventList extends EventColumns {
  length: number;
  /** How many have impossible times. */
  impossible: number;
  /** The numbers that do not fit a cell. */
  largeNumbers: Float64Array;
  /**
   * A code is a small number for one field's key, which is that of a constant or the offset of a string. What it stands
   * for can be worked out once, and looked up in an array. Code 0 stands for nothing.
   */
  keyOfCode: Float64Array;
  /** As `layout * MAX_FIELDS + field`. */
  fieldOfCode: Int32Array;
}

export function numberIn(cell: number, largeNumbers: Float64Array): number {
  // Loaded either way: V8 throws away compiled code at a line that it has not seen run.
  const large = largeNumbers[~cell & (cell >> 31)];
  return cell >= 0 ? cell : large;
}

/** Holds the first `length` events of `kept`. Pages that are never touched cost no memory. */
export function columnsFor(
  capacity: number,
  allocate: (bytes: number) => ArrayBufferLike,
  kept: EventColumns | null = null,
  length = 0,
): EventColumns {
  const columns = {
    ends: new Float64Array(allocate(8 * capacity)),
    durations: new Float64Array(allocate(8 * capacity)),
    cells: new Int32Array(allocate(4 * MAX_FIELDS * capacity)),
    offsets: new Int32Array(allocate(4 * capacity)),
    layouts: new Uint8Array(allocate(capacity)),
    order: new Int32Array(allocate(4 * capacity)),
    ranks: new Int32Array(allocate(4 * SUBJECTS.length * capacity)),
  };
  if (!kept) return columns;
  for (const name of ['ends', 'durations', 'offsets', 'layouts'] as const)
    columns[name].set(kept[name].subarray(0, length));
  columns.cells.set(kept.cells.subarray(0, length * MAX_FIELDS));
  return columns;
}
