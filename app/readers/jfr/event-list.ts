import { inBlocks } from '../../model/table';

/** The cells of one event. `firstField` and those after it follow `Use.fields`. */
export const Cell = { end: 0, duration: 1, firstField: 2 } as const;
export const CELLS = 6;

/** A usual chunk's worth. Untouched pages cost no memory. */
const FIRST_CAPACITY = 1 << 20;
const KEY_BITS = 31;
const RADIX_BITS = 11;
const DIGITS = Math.ceil(KEY_BITS / RADIX_BITS);
const RADIX = 1 << RADIX_BITS;

/** The used events of one batch in the file's order, as columns that are reused from batch to batch. */
export class EventList {
  length = 0;
  /** `CELLS` an event. Times are in milliseconds, on the wall clock. */
  cells = new Float64Array(FIRST_CAPACITY * CELLS);
  /** Where the event's record begins in its chunk. */
  offsets = new Uint32Array(FIRST_CAPACITY);
  /** Indexes the chunk's layouts. */
  layouts = new Uint16Array(FIRST_CAPACITY);
  private readonly span = { from: Infinity, to: -Infinity };
  private sorting = new Int32Array(0);

  clear(): void {
    this.length = 0;
    this.span.from = Infinity;
    this.span.to = -Infinity;
  }

  /** Counts in the event whose other cells were just written. */
  keep(offset: number, layout: number, end: number): void {
    const { span } = this;
    const index = this.length++;
    this.cells[index * CELLS + Cell.end] = end;
    this.offsets[index] = offset;
    this.layouts[index] = layout;
    if (end < span.from) span.from = end;
    if (end > span.to) span.to = end;
  }

  grow(): void {
    const { cells, offsets, layouts } = this;
    const capacity = this.length * 4;
    (this.cells = new Float64Array(capacity * CELLS)).set(cells);
    (this.offsets = new Uint32Array(capacity)).set(offsets);
    (this.layouts = new Uint16Array(capacity)).set(layouts);
  }

  /**
   * The events' indexes by end, to a 2^31th of the batch's span, and otherwise in the file's order.
   * A radix sort, because comparing would take longer than all the decoding. Valid until the next call.
   */
  orderByEnd(): Int32Array {
    const { length } = this;
    if (this.sorting.length < 4 * length) this.sorting = new Int32Array(4 * this.offsets.length);
    const all = { from: 0, to: length };
    let items = this.sorting.subarray(0, 2 * length);
    let spare = this.sorting.subarray(2 * length, 4 * length);
    const counts = new Int32Array(DIGITS * RADIX);
    inBlocks(all, (from, to) => this.fillItems(items, counts, from, to));
    for (let digit = 0; digit < DIGITS; digit++) {
      const starts = toStarts(counts.subarray(digit * RADIX, (digit + 1) * RADIX));
      inBlocks(all, (from, to) => moveByDigit(items, spare, digit * RADIX_BITS, starts, from, to));
      [items, spare] = [spare, items];
    }
    inBlocks(all, (from, to) => copyIndexes(items, spare, from, to));
    return spare.subarray(0, length);
  }

  /** An item is a key and then an index. Also counts how often each digit of the keys has each value. */
  private fillItems(items: Int32Array, counts: Int32Array, from: number, to: number): void {
    const { cells } = this;
    const earliest = this.span.from;
    const scale = (2 ** KEY_BITS - 2) / (this.span.to - earliest || 1);
    for (let index = from; index < to; index++) {
      const key = ((cells[index * CELLS + Cell.end] - earliest) * scale) | 0;
      items[2 * index] = key;
      items[2 * index + 1] = index;
      for (let digit = 0; digit < DIGITS; digit++)
        counts[digit * RADIX + ((key >> (digit * RADIX_BITS)) & (RADIX - 1))]++;
    }
  }
}

/** Turns counts, in place, into the sums of those before each. */
function toStarts(counts: Int32Array): Int32Array {
  for (let value = 0, sum = 0; value < counts.length; value++) {
    const count = counts[value];
    counts[value] = sum;
    sum += count;
  }
  return counts;
}

function moveByDigit(
  items: Int32Array,
  moved: Int32Array,
  shift: number,
  starts: Int32Array,
  from: number,
  to: number,
): void {
  for (let at = from; at < to; at++) {
    const key = items[2 * at];
    const place = starts[(key >> shift) & (RADIX - 1)]++;
    moved[2 * place] = key;
    moved[2 * place + 1] = items[2 * at + 1];
  }
}

function copyIndexes(items: Int32Array, indexes: Int32Array, from: number, to: number): void {
  for (let at = from; at < to; at++) indexes[at] = items[2 * at + 1];
}
