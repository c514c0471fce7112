// Every runtime has it, but only the DOM's and Node's types say so, and this layer has neither.
declare const TextEncoder: new () => { encodeInto(text: string, bytes: Uint8Array): { written: number } };

/** Shorter texts are single lines that were joined or unescaped, and must not displace the chunk. */
const SHORTEST_CHUNK = 4096;
const LONGEST_CHUNK = 1 << 18;
/** A longer line is no VM's, and only its start is looked at. */
const LONGEST_LINE_BYTES = 1 << 20;
/** Lets a word be read at the very end. */
const SLACK = 8;

/** The chunk, and after it the one line that is not read from the chunk. V8 compiles a constant's address in. */
export const bytes = new Uint8Array(LONGEST_CHUNK + LONGEST_LINE_BYTES + SLACK);
export const words = new DataView(bytes.buffer);
const chunkBytes = bytes.subarray(0, LONGEST_CHUNK);
const lineBytes = bytes.subarray(LONGEST_CHUNK, -SLACK);
const encoder = new TextEncoder();

/**
 * A stretch of text as UTF-8. V8 reads a typed array three times as fast as a string, and eight bytes
 * at a time. Lines come from one chunk of text after another, so a chunk is encoded once.
 */
class Utf8View {
  start = 0;
  end = 0;
  private chunk = '';
  private isAscii = false;

  select(text: string, start: number, end: number): void {
    if (this.holds(text)) {
      this.start = start;
      this.end = end;
      return;
    }
    this.start = LONGEST_CHUNK;
    this.end = LONGEST_CHUNK + encoder.encodeInto(text.slice(start, end), lineBytes).written;
    bytes[this.end] = 0;
  }

  /** Whether `bytes` now begins with this text, at the same offsets. That takes a chunk of ASCII. */
  holds(text: string): boolean {
    if (text.length < SHORTEST_CHUNK) return false;
    if (text !== this.chunk) this.load(text);
    return this.isAscii;
  }

  private load(chunk: string): void {
    const { written } = encoder.encodeInto(chunk, chunkBytes);
    this.chunk = chunk;
    this.isAscii = written === chunk.length && written < LONGEST_CHUNK - SLACK;
    if (this.isAscii) bytes[written] = 0;
  }
}

/** Whether two stretches of `bytes`, of at least eight, are equal. Their ends are compared first. */
export function repeats(earlier: number, later: number, length: number): boolean {
  for (let at = length - 8; at > 0; at -= 8) {
    if (words.getFloat64(earlier + at, true) !== words.getFloat64(later + at, true)) return false;
  }
  return words.getFloat64(earlier, true) === words.getFloat64(later, true);
}

/** Shared by all readers. It is valid only until the next `select`. */
export const utf8 = new Utf8View();
