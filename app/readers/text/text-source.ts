import { textFormats } from '../formats';
import { moveLine, type BinaryReader, type Line, type ReaderContext, type TextReader } from '../reader';
import { Dispatcher, type Outcome } from './dispatcher';
import type { LineIndex } from './line-index';
import { LineSplitter } from './lines';
import { Overlap } from './overlap';

/** Sees every line: its outcome, and what of it may be shared. */
export type LineObserver = (outcome: Outcome, shareable: string) => void;

/** Chunks of this size stay in V8's young generation as text. */
const DECODE_BYTES = 96 * 1024;

const RETURNS_ONLY = "ends its lines with carriage returns alone. Convert it with: tr '\\r' '\\n'";

/** Reads the text files of one source with all text readers. */
export class TextSource {
  private readonly readers: TextReader[];
  private readonly dispatcher: Dispatcher;
  private readonly line: Line = { text: '', start: 0, end: 0, number: 0, lastStamp: undefined };
  private splitter: LineSplitter | null = null;
  /** Set at the start of a file, until it is known whether that repeats the end of the last. */
  private overlap: Overlap | null = null;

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
    this.overlap = this.splitter && new Overlap(this.splitter.lastText);
    const splitter = new LineSplitter(
      (text, start, end) => {
        if (this.overlap) this.settleOverlap(this.overlap.add(text.slice(start, end)));
        else this.readLine(text, start, end);
      },
      null,
      (chunk, start) => (this.overlap || this.observer ? start : this.dispatcher.readOn(chunk, start)),
    );
    this.splitter = splitter;
    const { source } = this.context;
    const linesBefore = source.lines;
    let offset = 0;
    return {
      push: (chunk) => {
        for (let at = 0; at < chunk.length; at += DECODE_BYTES) {
          const piece = chunk.subarray(at, at + DECODE_BYTES);
          splitter.push(piece);
          offset += piece.length;
          // An odd offset could split a unit of UTF-16.
          if (offset % 2 === 0 && !this.overlap)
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

  private settleOverlap(verdict: ReturnType<Overlap['add']>): void {
    const { overlap } = this;
    if (!overlap || verdict === 'open') return;
    this.overlap = null;
    // A repeated line keeps its number, and reads as blank.
    for (const text of overlap.held) this.readLine(text, 0, verdict === 'new' ? text.length : 0);
  }

  private readLine(text: string, start: number, end: number): void {
    const { line, context } = this;
    moveLine(line, text, start, end, ++context.source.lines);
    const outcome = this.dispatcher.dispatch(line);
    if (outcome === 'unread') {
      context.source.unreadLines++;
      this.index.markUnread(line.number);
    }
    this.observer?.(outcome, outcome === 'known' ? this.dispatcher.shareable(line) : '');
  }
}
