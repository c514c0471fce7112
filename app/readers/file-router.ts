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
    const missing = MAGIC_BYTES - this.head.length;
    const head = Uint8Array.from([...this.head, ...chunk.subarray(0, missing)]);
    if (chunk.length < missing) this.head = head;
    else this.route(head).push(chunk);
  }

  endFile(): void {
    (this.reader ?? this.route(this.head)).endFile();
  }

  private route(firstBytes: Uint8Array): BinaryReader {
    const reader = (this.reader = this.readerFor(binaryFormatOf(firstBytes)));
    if (this.head.length > 0) reader.push(this.head);
    return reader;
  }
}
