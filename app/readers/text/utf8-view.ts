import { utf8toStringLoose } from '@exodus/bytes/utf8.js';

// Every runtime has it, but only the DOM's and Node's types say so, and this layer has neither.
declare const TextEncoder: new () => { encodeInto(text: string, bytes: Uint8Array): { read: number; written: number } };

/** A file is read in pieces of at most this size, which stay in the CPU's cache, and as text in V8's young generation. */
export const PIECE_BYTES = 96 * 1024;
/** Shorter texts are single lines, and must not displace the chunk. */
const SHORTEST_CHUNK = 4096;
/** A longer line is no VM's, and only its start is looked at. */
const LONGEST_LINE_BYTES = 1 << 20;
/** Lets a word be read at the very end. */
const SLACK = 8;
const CHUNK_AT = PIECE_BYTES + SLACK;
const LINE_AT = 2 * CHUNK_AT;

/** A piece of a file, then a chunk of text, then one line that is in neither. V8 compiles a constant's address in. */
export const bytes = new Uint8Array(LINE_AT + LONGEST_LINE_BYTES + SLACK);
export const words = new DataView(bytes.buffer);
const chunkBytes = bytes.subarray(CHUNK_AT, LINE_AT - SLACK);
const lineBytes = bytes.subarray(LINE_AT, -SLACK);
const encoder = new TextEncoder();

/**
 * The line at hand as UTF-8, from `start` to `end` in `bytes`. V8 reads a typed array three times as fast as a
 * string, and eight bytes at a time. Lines come from one chunk of text after another, so a chunk is encoded once.
 */
class Utf8View {
  start = 0;
  end = 0;
  /** Counts the pieces that were loaded. A place in one is valid while this stays the same. */
  loads = 0;
  private piece: Uint8Array | null = null;
  private chunk = '';
  private isAscii = false;

  get text(): string {
    return utf8toStringLoose(bytes.subarray(this.start, this.end));
  }

  /** Makes `bytes` begin with a piece of a file. */
  load(piece: Uint8Array): void {
    if (piece === this.piece) return;
    bytes.set((this.piece = piece));
    bytes[piece.length] = 0;
    this.loads++;
  }

  select(text: string, start: number, end: number): void {
    if (this.holds(text)) {
      this.start = CHUNK_AT + start;
      this.end = CHUNK_AT + end;
      return;
    }
    this.start = LINE_AT;
    this.end = LINE_AT + encoder.encodeInto(text.slice(start, end), lineBytes).written;
    bytes[this.end] = 0;
  }

  /** Whether this text is the chunk, with a byte for each character. */
  private holds(text: string): boolean {
    if (text.length < SHORTEST_CHUNK) return false;
    if (text !== this.chunk) {
      const { read, written } = encoder.encodeInto((this.chunk = text), chunkBytes);
      this.isAscii = read === text.length && written === read;
      bytes[CHUNK_AT + written] = 0;
    }
    return this.isAscii;
  }
}

/** Shared by all readers. It is valid only until the next `select`. */
export const utf8 = new Utf8View();
