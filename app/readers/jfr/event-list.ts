/** The cells of one event. `firstField` and those after it follow `Use.fields`. */
export const Cell = { end: 0, duration: 1, firstField: 2 } as const;
export const CELLS = 6;

/** A usual chunk's worth. Untouched pages cost no memory. */
const FIRST_CAPACITY = 1 << 20;
const KEY_BITS = 31;
const RADIX_BITS = 11;
const RADIX = 1 << RADIX_BITS;

/** The used events of one batch in the file's order, as columns that are reused from batch to batch. */
export class EventList {
  length = 0;
  /** `CELLS` an event. Times are in milliseconds, on the wall clock. */
  cells = new Float64Array(FIRST_CAPACITY * CELLS);
  /** Where the event's fields begin in its chunk. */
  offsets = new Uint32Array(FIRST_CAPACITY);
  /** Indexes the chunk's layouts. */
  layouts = new Uint16Array(FIRST_CAPACITY);
  private sorting = new Int32Array(0);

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
    const part = (number: number): Int32Array => this.sorting.subarray(number * length, (number + 1) * length);
    let from: Items = { keys: part(0), indexes: part(1) };
    let to: Items = { keys: part(2), indexes: part(3) };
    fillItems(this.cells, from);
    for (let shift = 0; shift < KEY_BITS; shift += RADIX_BITS) {
      moveByDigit(from, to, shift, digitStarts(from.keys, shift));
      [from, to] = [to, from];
    }
    return from.indexes;
  }
}

interface Items {
  keys: Int32Array;
  indexes: Int32Array;
}

function spanOf(cells: Float64Array, length: number): [number, number] {
  const span: [number, number] = [Infinity, -Infinity];
  for (let index = 0; index < length; index++) {
    const end = cells[index * CELLS + Cell.end];
    if (end < span[0]) span[0] = end;
    if (end > span[1]) span[1] = end;
  }
  return span;
}

function fillItems(cells: Float64Array, { keys, indexes }: Items): void {
  const [earliest, latest] = spanOf(cells, keys.length);
  const scale = (2 ** KEY_BITS - 2) / (latest - earliest || 1);
  for (let index = 0; index < keys.length; index++) {
    keys[index] = (cells[index * CELLS + Cell.end] - earliest) * scale;
    indexes[index] = index;
  }
}

function digitStarts(keys: Int32Array, shift: number): Int32Array {
  const starts = new Int32Array(RADIX + 1);
  countDigits(keys, shift, starts.subarray(1));
  for (let digit = 1; digit < RADIX; digit++) starts[digit] += starts[digit - 1];
  return starts;
}

function countDigits(keys: Int32Array, shift: number, counts: Int32Array): void {
  for (let at = 0; at < keys.length; at++) counts[(keys[at] >> shift) & (RADIX - 1)]++;
}

function moveByDigit({ keys, indexes }: Items, to: Items, shift: number, starts: Int32Array): void {
  const { keys: movedKeys, indexes: movedIndexes } = to;
  for (let at = 0; at < keys.length; at++) {
    const place = starts[(keys[at] >> shift) & (RADIX - 1)]++;
    movedKeys[place] = keys[at];
    movedIndexes[place] = indexes[at];
  }
}
