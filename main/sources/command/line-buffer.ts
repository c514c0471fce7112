import { MAX_LINE_LENGTH } from '../../../app/readers/text/lines';
import { NEWLINE } from '../tailing/imprint';

/** Cuts bytes into whole lines, each with its ending. */
export class LineBuffer {
  /** The start of a line whose end has not come. What readers would cut off is not kept. */
  private unfinished: Buffer = Buffer.alloc(0);

  *linesIn(chunk: Uint8Array): Generator<Buffer> {
    const bytes = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length);
    let start = 0;
    for (let end; (end = bytes.indexOf(NEWLINE, start) + 1) > 0; start = end) {
      const line = this.withUnfinished(bytes.subarray(start, end));
      this.unfinished = this.unfinished.length > 0 ? Buffer.alloc(0) : this.unfinished;
      yield line;
    }
    this.unfinished = Buffer.from(this.withUnfinished(bytes.subarray(start)).subarray(0, MAX_LINE_LENGTH));
  }

  /** The next line goes on from these bytes. */
  putBack(bytes: Buffer): void {
    this.unfinished = bytes;
  }

  takeUnfinished(): Buffer {
    const { unfinished } = this;
    this.unfinished = Buffer.alloc(0);
    return unfinished;
  }

  private withUnfinished(bytes: Buffer): Buffer {
    if (this.unfinished.length > 0) return Buffer.concat([this.unfinished, bytes]);
    // Copy-truncate leaves a run of NULs before a line. A single one belongs to UTF-16.
    if (bytes[0] !== 0 || bytes[1] !== 0) return bytes;
    const start = bytes.findIndex((byte) => byte !== 0);
    return bytes.subarray(start < 0 ? bytes.length : start);
  }
}
