import { TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { stripMarkup, type Encoding } from './lines';

const KEPT_BYTES = 128 * 1024;

/** Keeps the last bytes of a file, which the next one may repeat. */
export class FileEnd {
  private readonly kept = new Uint8Array(2 * KEPT_BYTES);
  private length = 0;

  push(chunk: Uint8Array): void {
    const end = chunk.subarray(-KEPT_BYTES);
    if (this.length + end.length > this.kept.length) {
      this.kept.copyWithin(0, this.length - KEPT_BYTES, this.length);
      this.length = KEPT_BYTES;
    }
    this.kept.set(end, this.length);
    this.length += end.length;
  }

  /** Its text as readers saw it, after which it is empty again. */
  take(encoding: Encoding | null): string {
    const last = this.kept.subarray(Math.max(0, this.length - KEPT_BYTES), this.length);
    this.length = 0;
    return stripMarkup(new TextDecoder(encoding ?? 'utf-8').decode(last));
  }
}
