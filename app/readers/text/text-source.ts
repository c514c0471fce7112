import { textFormats } from '../formats';
import type { BinaryReader, Line, ReaderContext, TextReader } from '../reader';
import { Dispatcher, type Outcome } from './dispatcher';
import type { LineIndex } from './line-index';
import { LineSplitter } from './lines';

/** Sees every line: its outcome, and what of it may be shared. */
export type LineObserver = (outcome: Outcome, shareable: string) => void;

/** Chunks of this size stay in V8's young generation as text. */
const DECODE_BYTES = 96 * 1024;

/** Reads the text files of one source with all text readers. */
export class TextSource {
  private readonly readers: TextReader[];
  private readonly dispatcher: Dispatcher;
  private readonly line: Line = { text: '', start: 0, end: 0, number: 0, lastStamp: undefined };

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
    const splitter = new LineSplitter((text, start, end) => this.readLine(text, start, end));
    let offset = 0;
    return {
      push: (chunk) => {
        for (let at = 0; at < chunk.length; at += DECODE_BYTES) {
          const piece = chunk.subarray(at, at + DECODE_BYTES);
          splitter.push(piece);
          offset += piece.length;
          // An odd offset could split a unit of UTF-16.
          if (offset % 2 === 0)
            this.index.reached({ offset, line: this.context.source.lines + 1, encoding: splitter.encoding });
        }
        for (const reader of this.readers) reader.settle?.();
      },
      endFile: () => splitter.end(),
    };
  }

  end(): void {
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
