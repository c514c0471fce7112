import { utf8toStringLoose } from '@exodus/bytes/utf8.js';

/** Bytes that are no sound recording. The message is a phrase for the user, such as "a record has no size". */
export class Damage extends Error {}

export const StringTag = { null: 0, empty: 1, pooled: 2, utf8: 3, utf16: 4, latin1: 5 } as const;

export const NO_CELL = -1;

const MAX_VARINT_BYTES = 9;
/** Those of a varint that is a small integer to V8, and of a padded size. */
const SMALL_VARINT_BYTES = 4;
const TWO_TO_28 = 0x10000000;
const FIRST_CELL = Int8Array.of(0);
const scratch = new Float64Array(1);

/** Reads JFR's primitives. Reading beyond `end` is harmless and is caught by the next `check` or `count`. */
export class Cursor {
  constructor(
    readonly bytes: Uint8Array,
    public at: number,
    public end: number,
  ) {}

  varint(): number {
    const { bytes, at } = this;
    let value = 0;
    for (let place = 0; place < SMALL_VARINT_BYTES; place++) {
      const byte = bytes[at + place];
      value |= (byte & 0x7f) << (7 * place);
      if (byte < 0x80) {
        this.at = at + place + 1;
        return value;
      }
    }
    this.varintsInto(FIRST_CELL, scratch, 0);
    return scratch[0];
  }

  /**
   * Reads a varint for each of `targets` into that cell from `base` on, or skips it for `NO_CELL`.
   * Exact up to 2^53, and for small negative numbers.
   */
  varintsInto(targets: Int8Array, cells: Float64Array, base: number): void {
    const bytes = this.bytes;
    let at = this.at;
    for (let index = 0; index < targets.length; index++) {
      const target = targets[index];
      let byte = bytes[at++];
      if (byte < 0x80) {
        if (target !== NO_CELL) cells[base + target] = byte;
        continue;
      }
      let low = byte & 0x7f;
      for (let shift = 7; byte >= 0x80 && shift < 28; shift += 7) low |= ((byte = bytes[at++]) & 0x7f) << shift;
      let high = 0;
      for (let shift = 0; byte >= 0x80 && shift < 28; shift += 7) high |= ((byte = bytes[at++]) & 0x7f) << shift;
      const signedTop = byte >= 0x80 ? (bytes[at++] << 24) >> 24 : 0;
      if (target !== NO_CELL) cells[base + target] = (signedTop * TWO_TO_28 + high) * TWO_TO_28 + low;
    }
    this.at = at;
  }

  skipVarints(count: number): void {
    const { bytes, end } = this;
    let at = this.at;
    for (let left = count; left > 0 && at <= end; left--) {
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

  skipString(): void {
    const tag = this.byte();
    if (tag <= StringTag.empty) return;
    if (tag === StringTag.pooled) return this.skipVarints(1);
    const length = this.stringLength(tag);
    if (tag === StringTag.utf16) this.skipVarints(length);
    else this.at += length;
  }

  private stringLength(tag: number): number {
    if (!(tag <= StringTag.latin1)) throw new Damage('a string has an unknown encoding');
    return this.count();
  }
}

/** A cursor inside the record at `offset`, after its size and type. */
export function openRecord(bytes: Uint8Array, offset: number, chunkSize: number, typeId: number): Cursor {
  const cursor = new Cursor(bytes, offset | 0, chunkSize);
  if (cursor.enterRecord(chunkSize) !== typeId) throw new Damage('an offset leads to the wrong record');
  return cursor;
}
