import { utf8fromStringLoose } from '@exodus/bytes/utf8.js';
import { StringTag } from './cursor';

/** Bytes that a record's size takes when it is written before the size is known, as the JVM does. */
const PADDED_SIZE_BYTES = 4;
const MAX_SHORT_SIZE = 0x7f;

/** Writes JFR's primitives into a growing buffer. */
export class ByteWriter {
  length = 0;
  private buffer = new Uint8Array(1 << 12);

  get bytes(): Uint8Array {
    return this.buffer.subarray(0, this.length);
  }

  byte(value: number): void {
    if (this.length === this.buffer.length) {
      const grown = new Uint8Array(this.length * 2);
      grown.set(this.buffer);
      this.buffer = grown;
    }
    this.buffer[this.length++] = value;
  }

  copy(bytes: Uint8Array, from = 0, to = bytes.length): void {
    for (let at = from; at < to; at++) this.byte(bytes[at]);
  }

  /** For whole numbers from 0 to 2^53. */
  varint(value: number): void {
    let rest = value;
    for (; rest >= 0x80; rest = Math.floor(rest / 0x80)) this.byte((rest % 0x80) | 0x80);
    this.byte(rest);
  }

  string(text: string | null): void {
    if (!text) return this.byte(text === null ? StringTag.null : StringTag.empty);
    const encoded = utf8fromStringLoose(text);
    this.byte(StringTag.utf8);
    this.varint(encoded.length);
    this.copy(encoded);
  }

  /** Writes a record's size and type around what `writeFields` writes, and returns its offset. */
  record(typeId: number, writeFields: () => void): number {
    const start = this.length;
    for (let place = 0; place < PADDED_SIZE_BYTES; place++) this.byte(0);
    this.varint(typeId);
    writeFields();

    const size = this.length - start;
    const spared = PADDED_SIZE_BYTES - 1;
    if (size - spared <= MAX_SHORT_SIZE) {
      this.buffer.copyWithin(start + 1, start + PADDED_SIZE_BYTES, this.length);
      this.buffer[start] = size - spared;
      this.length -= spared;
    } else {
      for (let place = 0; place < PADDED_SIZE_BYTES; place++)
        this.buffer[start + place] = ((size >> (7 * place)) & 0x7f) | (place < spared ? 0x80 : 0);
    }
    return start;
  }
}
