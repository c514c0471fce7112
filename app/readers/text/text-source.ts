import { latin1toString } from '@exodus/bytes/single-byte.js';
import { textFormats } from '../formats';
import type { BinaryReader, Line, ReaderContext, TextReader } from '../reader';
import { Dispatcher, type Outcome } from './dispatcher';
import { FileEnd } from './file-end';
import type { LineIndex } from './line-index';
import { LineSplitter } from './lines';
import { Overlap } from './overlap';
import { afterServiceLine } from './service-lines';
import { PIECE_BYTES } from './utf8-view';

/** Sees every line: its outcome, and what of it may be shared. */
export type LineObserver = (outcome: Outcome, shareable: string) => void;

const NEWLINE = 10;
/** Enough to tell the encoding by, and an even number. */
const ENCODING_BYTES = 4;
/** Making text of one line by itself pays where the shortcut took this much before it. */
const GOOD_RUN_BYTES = 512;

const RETURNS_ONLY = "ends its lines with carriage returns alone. Convert it with: tr '\\r' '\\n'";

/** Reads the text files of one source with all text readers. */
export class TextSource {
  private readonly readers: TextReader[];
  private readonly dispatcher: Dispatcher;
  private readonly line: Line = { text: '', start: 0, end: 0, number: 0, lastStamp: undefined };
  private splitter: LineSplitter | null = null;
  /** Set at the start of a file, until it is known whether that repeats the end of the last. */
  private overlap: Overlap | null = null;
  private readonly fileEnd = new FileEnd();
  private isAtLineStart = false;
  /** How much is read as text before the shortcut is tried again. It grows while that gets nowhere. */
  private detourBytes = 0;
  /** The piece at hand with a character for each byte, once a service's line has been looked for in it. */
  private pieceText: string | null = null;

  constructor(
    private readonly context: ReaderContext,
    private readonly index: LineIndex,
    private readonly observer: LineObserver | null,
  ) {
    this.readers = textFormats.map((format) => format.createReader(context));
    this.dispatcher = new Dispatcher(this.readers);
  }

  beginFile(): BinaryReader {
    for (const reader of this.readers) reader.beginFile?.();
    this.overlap = this.splitter && new Overlap(this.fileEnd.take(this.splitter.encoding));
    this.isAtLineStart = false;
    const splitter = new LineSplitter((text, start, end) => {
      if (this.overlap) this.settleOverlap(this.overlap.add(text.slice(start, end)));
      else this.readLine(text, start, end);
    });
    this.splitter = splitter;
    const { source } = this.context;
    const linesBefore = source.lines;
    let offset = 0;
    return {
      push: (chunk) => {
        this.fileEnd.push(chunk);
        // Node's buffers have slower methods of their own.
        chunk = new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.length);
        for (let at = 0; at < chunk.length;) {
          const length = this.readPiece(splitter, chunk.subarray(at, at + PIECE_BYTES));
          at += length;
          offset += length;
          // An odd offset could split a unit of UTF-16.
          if ((offset % 2 === 0 || splitter.encoding === 'utf-8') && !this.overlap)
            this.index.reached({ offset, line: source.lines + 1, encoding: splitter.encoding });
        }
        for (const reader of this.readers) reader.settle?.();
      },
      endFile: () => {
        if (source.lines === linesBefore && splitter.hasLoneReturn) source.problems.add(RETURNS_ONLY);
        else splitter.end();
        this.settleOverlap(this.overlap?.isConvincing ? 'repeated' : 'new');
      },
    };
  }

  end(): void {
    for (const reader of this.readers) {
      reader.settle?.();
      reader.end?.();
    }
  }

  /** Lines that the reader at work expects never become text. Returns how much of the piece was read. */
  private readPiece(splitter: LineSplitter, piece: Uint8Array): number {
    if (splitter.encoding === null) piece = piece.subarray(0, ENCODING_BYTES);
    if (splitter.encoding !== 'utf-8' || this.observer) {
      splitter.push(piece);
      return piece.length;
    }
    const length = piece.lastIndexOf(NEWLINE) + 1 || piece.length;
    for (let start = 0; start < length;) {
      const stop = this.isAtLineStart && !this.overlap ? this.readOn(piece, start) : start;
      this.detourBytes = stop - start >= GOOD_RUN_BYTES ? 0 : Math.min(PIECE_BYTES, 2 * this.detourBytes + 1);
      if (stop === length) break;
      start = piece.indexOf(NEWLINE, stop + this.detourBytes) + 1 || length;
      splitter.push(piece.subarray(stop, start));
      this.isAtLineStart = piece[start - 1] === NEWLINE;
    }
    this.pieceText = null;
    return length;
  }

  /** Takes expected lines and the service's own in turn, and returns where another begins. */
  private readOn(piece: Uint8Array, start: number): number {
    for (;;) {
      const stop = this.dispatcher.readOn(piece, start);
      start = this.context.source.unreadLines > 0 ? this.skipServiceLines(piece, stop) : stop;
      if (start === stop) return stop;
    }
  }

  private skipServiceLines(piece: Uint8Array, start: number): number {
    const text = (this.pieceText ??= latin1toString(piece));
    for (let next; start < text.length && (next = afterServiceLine(text, start)) >= 0; start = next)
      this.markUnread(++this.context.source.lines);
    return start;
  }

  private markUnread(line: number): void {
    this.context.source.unreadLines++;
    this.index.markUnread(line);
  }

  private settleOverlap(verdict: ReturnType<Overlap['add']>): void {
    const { overlap } = this;
    if (!overlap || verdict === 'open') return;
    this.overlap = null;
    // A repeated line keeps its number, and reads as blank.
    for (const text of overlap.held) this.readLine(text, 0, verdict === 'new' ? text.length : 0);
  }

  private readLine(text: string, start: number, end: number): void {
    const { line, context } = this;
    // Storing a fresh text in a long-lived object costs V8 more than reading a short line.
    if (line.text !== text) line.text = text;
    line.start = start;
    line.end = end;
    line.number = ++context.source.lines;
    const outcome = this.dispatcher.dispatch(line);
    if (outcome === 'unread') this.markUnread(line.number);
    this.observer?.(outcome, outcome === 'known' ? this.dispatcher.shareable(line) : '');
  }
}
