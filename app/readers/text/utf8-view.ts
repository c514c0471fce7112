// Every runtime has it, but only the DOM's and Node's types say so, and this layer has neither.
declare const TextEncoder: new () => { encodeInto(text: string, bytes: Uint8Array): { written: number } };

/** Lets a word be read at the very end. */
const SLACK = 8;
/** Shorter texts are single lines that were joined or unescaped, and must not displace the chunk. */
const SHORTEST_CHUNK = 4096;
const MAX_BYTES_PER_UNIT = 3;

/**
 * A stretch of text as UTF-8. V8 reads a typed array three times as fast as a string, and four bytes
 * at a time. Lines come from one chunk of text after another, so a chunk is encoded once.
 */
class Utf8View {
  /** The chunk, and after it the one line that is not read from the chunk. */
  bytes = new Uint8Array(1 << 20);
  words = new DataView(this.bytes.buffer);
  start = 0;
  end = 0;
  private readonly encoder = new TextEncoder();
  private chunk = '';
  private isAscii = false;

  select(text: string, start: number, end: number): void {
    if (text.length >= SHORTEST_CHUNK) {
      if (text !== this.chunk) this.isAscii = this.encode(text, 0) === text.length;
      // Also for an equal text, so that the next comparison is of pointers again.
      this.chunk = text;
      // Only in ASCII do the offsets of text and bytes agree.
      if (this.isAscii) {
        this.start = start;
        this.end = end;
        return;
      }
    }
    this.start = this.chunk.length;
    this.end = this.start + this.encode(text.slice(start, end), this.start);
  }

  private encode(text: string, at: number): number {
    const needed = at + text.length * MAX_BYTES_PER_UNIT + SLACK;
    if (needed > this.bytes.length) {
      const grown = new Uint8Array(needed);
      grown.set(this.bytes);
      this.bytes = grown;
      this.words = new DataView(grown.buffer);
    }
    return this.encoder.encodeInto(text, this.bytes.subarray(at)).written;
  }
}

/** Shared by all readers. It is valid only until the next `select`. */
export const utf8 = new Utf8View();
