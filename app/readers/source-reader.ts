import { textFormats } from './formats';
import type { Line, ReaderContext, TextReader } from './reader';
import { Dispatcher, type Outcome } from './text/dispatcher';
import { LineIndex } from './text/line-index';
import { LineSplitter } from './text/lines';

/** Sees every line: its outcome, and what of it may be shared. */
export type LineObserver = (outcome: Outcome, shareable: string) => void;

/** Chunks of this size stay in V8's young generation as text. */
const DECODE_BYTES = 96 * 1024;

/** Reads the bytes of a source's files, oldest first, into its datasets. A finished file is a tailed one that ended. */
export class SourceReader {
  readonly index = new LineIndex();
  private readonly readers: TextReader[];
  private readonly dispatcher: Dispatcher;
  private readonly line: Line = { text: '', start: 0, end: 0, number: 0 };
  private splitter: LineSplitter | null = null;
  private offset = 0;

  constructor(
    private readonly context: ReaderContext,
    private readonly observer: LineObserver | null = null,
  ) {
    this.readers = textFormats.map((format) => format.createReader(context));
    this.dispatcher = new Dispatcher(this.readers);
  }

  beginFile(name: string): void {
    this.endFile();
    const { source } = this.context;
    source.files.push({ name, firstLine: source.lines + 1 });
    this.index.beginFile(source.lines + 1);
    this.splitter = new LineSplitter((text, start, end) => this.readLine(text, start, end));
    this.offset = 0;
    for (const reader of this.readers) reader.beginFile?.();
  }

  push(chunk: Uint8Array): void {
    const splitter = this.splitter;
    if (!splitter) throw new Error('push before beginFile');
    for (let at = 0; at < chunk.length; at += DECODE_BYTES) {
      const piece = chunk.subarray(at, at + DECODE_BYTES);
      splitter.push(piece);
      this.offset += piece.length;
      this.index.reached({ offset: this.offset, line: this.context.source.lines + 1, encoding: splitter.encoding });
    }
    for (const reader of this.readers) reader.settle?.();
  }

  /** Reads a last line that has no ending. */
  endFile(): void {
    this.splitter?.end();
    this.splitter = null;
  }

  end(): void {
    this.endFile();
    for (const reader of this.readers) {
      reader.settle?.();
      reader.end?.();
    }
  }

  private readLine(text: string, start: number, end: number): void {
    const { line, context } = this;
    line.text = text;
    line.start = start;
    line.end = end;
    line.number = ++context.source.lines;
    const outcome = this.dispatcher.dispatch(line);
    if (outcome === 'unread') {
      context.source.unreadLines++;
      this.index.markUnread(line.number);
    }
    this.observer?.(outcome, outcome === 'known' ? this.dispatcher.shareable(line) : '');
  }
}
