import { utf8toStringLoose } from '@exodus/bytes/utf8.js';

/** Bytes that are no sound recording. The message is a phrase for the user, such as "a record has no size". */
export class Damage extends Error {}

export const StringTag = { null: 0, empty: 1, pooled: 2, utf8: 3, utf16: 4, latin1: 5 } as const;

export const NO_CELL = -1;

/**
 * What `Cursor.follow` can pass. The operand of the first three is the cell for what it finds. That of `flatArray`
 * is how many varints an item has, and that of `array` how many of the next steps are an item's.
 */
export const Step = { varint: 0, byte: 1, string: 2, flatArray: 3, array: 4 } as const;
type StepKind = (typeof Step)[keyof typeof Step];
const STEP_BITS = 3;

export function stepOf(kind: StepKind, operand = NO_CELL): number {
  return (operand << STEP_BITS) | kind;
}

export function kindOf(step: number): StepKind {
  return (step & ((1 << STEP_BITS) - 1)) as StepKind;
}

export function operandOf(step: number): number {
  return step >> STEP_BITS;
}

const MAX_VARINT_BYTES = 9;
const WORD_BYTES = 4;
const TWO_TO_28 = 0x10000000;
const ONE_VARINT = Int32Array.of(stepOf(Step.varint, 0));
const scratch = new Float64Array(1);
/** By a hash, where a string last began. */
const recentStrings = new Int32Array(4096);

/** Reads JFR's primitives. Reading beyond `end` is harmless and is caught by the next `check` or `count`. */
export class Cursor {
  private view: DataView | null = null;

  constructor(
    readonly bytes: Uint8Array,
    public at: number,
    public end: number,
  ) {}

  varint(): number {
    const byte = this.bytes[this.at];
    if (byte < 0x80) {
      this.at++;
      return byte;
    }
    const second = this.bytes[this.at + 1];
    if (second < 0x80) {
      this.at += 2;
      return (byte & 0x7f) | (second << 7);
    }
    this.follow(ONE_VARINT, scratch, 0);
    // As a small integer where it is one, which keeps offsets and sizes out of V8's heap.
    return scratch[0] < TWO_TO_28 && scratch[0] >= 0 ? scratch[0] | 0 : scratch[0];
  }

  /** Takes the steps, and fills their cells from `base` on. A string's cell gets the offset of an equal one. */
  follow(steps: Int32Array, cells: Float64Array, base: number): void {
    const bytes = this.bytes;
    let at = this.at;
    for (let index = 0; index < steps.length; index++) {
      const kind = steps[index] & ((1 << STEP_BITS) - 1);
      const operand = steps[index] >> STEP_BITS;
      if (kind !== Step.varint) {
        this.at = at;
        if (kind === Step.array) this.passArray(steps.subarray(index + 1, (index += operand) + 1), cells);
        else if (kind === Step.flatArray) this.skipVarints(this.count() * operand);
        else {
          const cell = kind === Step.byte ? this.byte() : this.passString(operand !== NO_CELL);
          if (operand !== NO_CELL) cells[base + operand] = cell;
        }
        at = this.at;
        continue;
      }
      at = operand === NO_CELL ? readVarint(bytes, at, scratch, 0) : readVarint(bytes, at, cells, base + operand);
    }
    this.at = at;
  }

  /** Stacks are most of a service's recording, so this counts the last bytes of varints four bytes at a time. */
  skipVarints(count: number): void {
    const { bytes, end } = this;
    let at = this.at;
    for (let left = count; left > 0 && at <= end; left--) {
      if (left > WORD_BYTES) {
        const view = (this.view ??= new DataView(bytes.buffer, bytes.byteOffset, bytes.length));
        for (let next = at; left > WORD_BYTES && next <= end - WORD_BYTES; next += WORD_BYTES) {
          const lastBytes = (~view.getInt32(next, true) >> 7) & 0x01010101;
          // This may be a varint of the full length, whose last byte has no mark.
          if (lastBytes === 0) break;
          left -= Math.imul(lastBytes, 0x01010101) >> 24;
          at = next + WORD_BYTES - (Math.clz32(lastBytes) >> 3);
        }
      }
      const last = at + MAX_VARINT_BYTES;
      while (bytes[at++] >= 0x80 && at < last);
    }
    this.at = at;
  }

  /** Narrows the cursor to the fields of the record that begins here, and returns its type id. */
  enterRecord(chunkSize: number): number {
    const end = this.at + this.varint();
    const typeId = this.varint();
    if (!(end >= this.at && end <= chunkSize)) throw new Damage('a record has an impossible size');
    this.end = end | 0;
    return typeId;
  }

  byte(): number {
    return this.bytes[this.at++];
  }

  /** How many things follow. Each takes at least a byte, which bounds every loop and allocation. */
  count(): number {
    const count = this.varint();
    if (!(count >= 0 && count <= this.end - this.at)) throw new Damage('a count is larger than its record');
    return count | 0;
  }

  check(): void {
    if (this.at > this.end) throw new Damage('a record is longer than its size');
  }

  /** A number is a key in the pool of strings. */
  string(): string | number | null {
    const tag = this.byte();
    if (tag === StringTag.null) return null;
    if (tag === StringTag.empty) return '';
    if (tag === StringTag.pooled) return this.varint();
    const length = this.stringLength(tag);
    if (tag === StringTag.utf8) return utf8toStringLoose(this.bytes.subarray(this.at, (this.at += length)));
    let text = '';
    for (let unit = 0; unit < length; unit++)
      text += String.fromCharCode(tag === StringTag.latin1 ? this.byte() : this.varint());
    return text;
  }

  private passArray(item: Int32Array, cells: Float64Array): void {
    for (let left = this.count(); left > 0; left--) {
      this.follow(item, cells, 0);
      this.check();
    }
  }

  /** Returns its offset, or if `isRead` that of an earlier and equal one, so that each text is decoded once. */
  private passString(isRead: boolean): number {
    const from = this.at;
    const tag = this.byte();
    if (tag === StringTag.pooled) this.skipVarints(1);
    else if (tag > StringTag.empty) {
      const length = this.stringLength(tag);
      if (tag === StringTag.utf16) this.skipVarints(length);
      else this.at += length;
    }
    return isRead ? earlierCopyOf(this.bytes, from, this.at) : from;
  }

  private stringLength(tag: number): number {
    if (!(tag <= StringTag.latin1)) throw new Damage('a string has an unknown encoding');
    return this.count();
  }
}

function earlierCopyOf(bytes: Uint8Array, from: number, to: number): number {
  const length = to - from;
  const slot = (length * 961 + bytes[from + (length >> 1)] * 31 + bytes[to - 1]) & (recentStrings.length - 1);
  const earlier = recentStrings[slot];
  // It may be an offset in another chunk, which does no harm where the bytes are equal.
  let same = 0;
  if (earlier > 0 && earlier < from) while (same < length && bytes[earlier + same] === bytes[from + same]) same++;
  return same === length ? earlier : (recentStrings[slot] = from);
}

/**
 * Fills a cell, and returns where the varint ends. It is exact up to 2^53, and for small negative numbers.
 * Written out, it takes half the time of a loop.
 */
export function readVarint(bytes: Uint8Array, at: number, cells: Float64Array, cell: number): number {
  let byte = bytes[at++];
  let low = byte & 0x7f;
  if (byte >= 0x80) {
    low |= ((byte = bytes[at++]) & 0x7f) << 7;
    if (byte >= 0x80) low |= ((byte = bytes[at++]) & 0x7f) << 14;
    if (byte >= 0x80) low |= ((byte = bytes[at++]) & 0x7f) << 21;
  }
  let value = low;
  if (byte >= 0x80) {
    let high = (byte = bytes[at++]) & 0x7f;
    if (byte >= 0x80) high |= ((byte = bytes[at++]) & 0x7f) << 7;
    if (byte >= 0x80) high |= ((byte = bytes[at++]) & 0x7f) << 14;
    if (byte >= 0x80) high |= ((byte = bytes[at++]) & 0x7f) << 21;
    const signedTop = byte >= 0x80 ? (bytes[at++] << 24) >> 24 : 0;
    value = (signedTop * TWO_TO_28 + high) * TWO_TO_28 + low;
  }
  cells[cell] = value;
  return at;
}

// V8 throws away compiled code, and all that inlined it, at each branch that it has not seen run. So it sees them now.
const SAMPLE = Uint8Array.of(...new Uint8Array(MAX_VARINT_BYTES).fill(0xc0), StringTag.utf8, 1, 0, 1, 0x80, 0, 1, 0, 0);
const SAMPLE_STEPS = Int32Array.of(
  stepOf(Step.string, 0),
  stepOf(Step.flatArray, 1),
  stepOf(Step.array, 1),
  stepOf(Step.byte),
  stepOf(Step.varint),
);
for (let round = 0; round < 16; round++) {
  const cursor = new Cursor(SAMPLE, 0, SAMPLE.length);
  cursor.varint();
  cursor.follow(SAMPLE_STEPS, scratch, 0);
}

/** A cursor inside the record at `offset`, after its size and type. */
export function openRecord(bytes: Uint8Array, offset: number, chunkSize: number, typeId: number): Cursor {
  const cursor = new Cursor(bytes, offset | 0, chunkSize | 0);
  if (cursor.enterRecord(chunkSize) !== typeId) throw new Damage('an offset leads to the wrong record');
  return cursor;
}
