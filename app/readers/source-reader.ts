import { FileRouter } from './file-router';
import type { BinaryFormat, BinaryReader, ReaderContext } from './reader';
import { LineIndex } from './text/line-index';
import { TextSource, type LineObserver } from './text/text-source';

/** Reads the bytes of a source's files, oldest first, into its datasets. A finished file is a tailed one that ended. */
export class SourceReader {
  readonly index = new LineIndex();
  /** By file; null for text. */
  readonly binaryFormats: (BinaryFormat | null)[] = [];
  private text: TextSource | null = null;
  private readonly binaryReaders = new Map<BinaryFormat, BinaryReader>();
  private file: BinaryReader | null = null;

  constructor(
    private readonly context: ReaderContext,
    private readonly observer: LineObserver | null = null,
  ) {}

  beginFile(name: string): void {
    this.endFile();
    const { source } = this.context;
    const fileIndex = source.files.push({ name, firstLine: source.lines + 1 }) - 1;
    this.index.beginFile(source.lines + 1);
    this.file = new FileRouter((format) => {
      this.binaryFormats[fileIndex] = format;
      if (format) return this.binaryReaderFor(format);
      this.text ??= new TextSource(this.context, this.index, this.observer);
      return this.text.beginFile();
    });
  }

  push(chunk: Uint8Array): void {
    if (!this.file) throw new Error('push before beginFile');
    this.file.push(chunk);
  }

  /** Reads a last line that has no ending. */
  endFile(): void {
    this.file?.endFile();
    this.file = null;
  }

  end(): void {
    this.endFile();
    this.text?.end();
  }

  private binaryReaderFor(format: BinaryFormat): BinaryReader {
    const { source } = this.context;
    source.isRecording = true;
    const reached = (offset: number): void => this.index.reached({ offset, line: source.lines + 1, encoding: null });
    const reader = this.binaryReaders.get(format) ?? format.createReader(this.context, reached);
    this.binaryReaders.set(format, reader);
    return reader;
  }
}
