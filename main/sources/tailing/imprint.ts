import { HEAD_BYTES } from '../disk-file';

/** Reaches back past the last stamp, which tells a file that was truncated and has grown back. */
const LAST_BYTES = 256;
export const NEWLINE = 10;
export const DURATION = /\d[.,]\d{3,} ?(?:ms|secs)/;
export const DATE = /\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d|\[\d{13}ms\]/;

/** What tells the bytes read of one file again. Its name and inode cannot: both are reused, and a copy has others. */
export class Imprint {
  head: Buffer = Buffer.alloc(0);
  lastBytes: Buffer = Buffer.alloc(0);
  length = 0;

  /** Without a last line that was torn before its duration, and so gave no event. */
  get lengthOfEvents(): number {
    const torn = this.lastBytes.subarray(this.lastBytes.lastIndexOf(NEWLINE) + 1);
    return this.length - (DURATION.test(torn.toString('latin1')) ? 0 : torn.length);
  }

  /** Whether it is too short to be more than a banner, which each start of a VM can repeat exactly. */
  get isShort(): boolean {
    return this.length < HEAD_BYTES;
  }

  add(chunk: Uint8Array): void {
    if (this.isShort) this.head = Buffer.concat([this.head, chunk.subarray(0, HEAD_BYTES - this.length)]);
    this.lastBytes = Buffer.concat([this.lastBytes, chunk.subarray(-LAST_BYTES)]).subarray(-LAST_BYTES);
    this.length += chunk.length;
  }
}

/** Whether one is the start of the other. */
export function beginAlike(a: Buffer, b: Buffer): boolean {
  const length = Math.min(a.length, b.length);
  return a.compare(b, 0, length, 0, length) === 0;
}
