/** The cells of one event. `firstField` and those after it follow `Use.fields`. */
export const Cell = { end: 0, duration: 1, firstField: 2 } as const;
export const CELLS = 6;

const RADIX_BITS = 11;
const RADIX = 1 << RADIX_BITS;

/** The used events of one batch in the file's order, as columns that are reused from batch to batch. */
export class EventList {
  length = 0;
  /** `CELLS` an event. Times are in milliseconds, on the wall clock. */
  cells = new Float64Array(1024 * CELLS);
  /** Where the event's fields begin in its chunk. */
  offsets = new Uint32Array(1024);
  /** Indexes the chunk's layouts. */
  layouts = new Uint16Array(1024);
  private sorting = new Uint32Array(0);

  /** Makes room for event number `length`. */
  reserve(): void {
    if (this.length < this.offsets.length) return;
    const { cells, offsets, layouts } = this;
    const capacity = this.length * 8;
    (this.cells = new Float64Array(capacity * CELLS)).set(cells);
    (this.offsets = new Uint32Array(capacity)).set(offsets);
    (this.layouts = new Uint16Array(capacity)).set(layouts);
  }

  /**
   * The events' indexes by end, to a 2^32th of the batch's span, and otherwise in the file's order.
   * A radix sort, because comparing would take longer than all the decoding. Valid until the next call.
   */
  orderByEnd(): Uint32Array {
    const { length } = this;
    if (this.sorting.length < 3 * length) this.sorting = new Uint32Array(3 * this.offsets.length);
    const [keys, first, second] = [0, 1, 2].map((part) => this.sorting.subarray(part * length, (part + 1) * length));
    fillKeys(this.cells, keys, first);
    sortByDigit(keys, 0, first, second);
    sortByDigit(keys, RADIX_BITS, second, first);
    sortByDigit(keys, 2 * RADIX_BITS, first, second);
    return second;
  }
}

function fillKeys(cells: Float64Array, keys: Uint32Array, order: Uint32Array): void {
  let earliest = Infinity;
  let latest = -Infinity;
  for (let index = 0; index < keys.length; index++) {
    const end = cells[index * CELLS + Cell.end];
    if (end < earliest) earliest = end;
    if (end > latest) latest = end;
  }
  const scale = (2 ** 32 - 2) / (latest - earliest || 1);
  for (let index = 0; index < keys.length; index++) {
    keys[index] = (cells[index * CELLS + Cell.end] - earliest) * scale;
    order[index] = index;
  }
}

function sortByDigit(keys: Uint32Array, shift: number, from: Uint32Array, to: Uint32Array): void {
  const starts = new Int32Array(RADIX + 1);
  for (let index = 0; index < keys.length; index++) starts[((keys[index] >>> shift) & (RADIX - 1)) + 1]++;
  for (let digit = 1; digit < RADIX; digit++) starts[digit] += starts[digit - 1];
  for (let at = 0; at < from.length; at++) {
    const index = from[at];
    to[starts[(keys[index] >>> shift) & (RADIX - 1)]++] = index;
  }
}
