import { utf8toStringLoose } from '@exodus/bytes/utf8.js';

/** Bytes that are no sound recording. The message is a phrase for the user, such as "a record has no size". */
export class Damage extends Error {}

export const StringTag = { null: 0, empty: 1, pooled: 2, utf8: 3, utf16: 4, latin1: 5 } as const;

const MAX_VARINT_BYTES = 9;

/** Reads JFR's primitives. Reading beyond `end` is harmless and is caught by the next `check` or `count`. */
export class Cursor {
  constructor(
    readonly bytes: Uint8Array,
    public at: number,
    public end: number,
  ) {}

  /** Exact up to 2^53, and for small negative numbers. */
  varint(): number {
    const bytes = this.bytes;
    let at = this.at;
    let byte = bytes[at++];
    let low = byte & 0x7f;
    for (let shift = 7; byte >= 0x80 && shift < 28; shift += 7) {
      byte = bytes[at++];
      low |= (byte & 0x7f) << shift;
    }
    let high = 0;
    for (let shift = 0; byte >= 0x80 && shift < 28; shift += 7) {
      byte = bytes[at++];
      high |= (byte & 0x7f) << shift;
    }
    if (byte >= 0x80) {
      const signedTop = (bytes[at] << 24) >> 24;
      this.at = at + 1;
      return (signedTop * 2 ** 28 + high) * 2 ** 28 + low;
    }
    this.at = at;
    return high === 0 ? low : high * 2 ** 28 + low;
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

  byte(): number {
    return this.bytes[this.at++];
  }

  /** How many things follow. Each takes at least a byte, which bounds every loop and allocation. */
  count(): number {
    const count = this.varint();
    if (!(count >= 0 && count <= this.end - this.at)) throw new Damage('a count is larger than its record');
    return count;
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
  const cursor = new Cursor(bytes, offset, chunkSize);
  cursor.end = offset + cursor.varint();
  if (cursor.end > chunkSize || cursor.varint() !== typeId) throw new Damage('an offset leads to the wrong record');
  cursor.check();
  return cursor;
}
