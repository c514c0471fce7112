import { binaryFormats } from './formats';
import type { BinaryFormat, BinaryReader } from './reader';

/** Enough for any format's first bytes. */
export const MAGIC_BYTES = Math.max(...binaryFormats.map(({ magic }) => magic.length));

/** Null means text. */
export function binaryFormatOf(head: Uint8Array): BinaryFormat | null {
  return binaryFormats.find(({ magic }) => magic.every((byte, index) => head[index] === byte)) ?? null;
}

/** Holds back one file's first bytes until they tell who should read it. */
export class FileRouter implements BinaryReader {
  private head: Uint8Array = new Uint8Array(0);
  private reader: BinaryReader | null = null;

  constructor(private readonly readerFor: (format: BinaryFormat | null) => BinaryReader) {}

  push(chunk: Uint8Array): void {
    if (this.reader) return this.reader.push(chunk);
    const bytes = new Uint8Array(this.head.length + chunk.length);
    bytes.set(this.head);
    bytes.set(chunk, this.head.length);
    this.head = bytes;
    if (bytes.length >= MAGIC_BYTES) this.route();
  }

  endFile(): void {
    (this.reader ?? this.route()).endFile();
  }

  private route(): BinaryReader {
    const reader = (this.reader = this.readerFor(binaryFormatOf(this.head)));
    reader.push(this.head);
    this.head = new Uint8Array(0);
    return reader;
  }
}
