import type { Source } from '../model/source';
import type { StringPool } from '../model/strings';
import type { Stamp } from '../model/time';

/** One line without its ending or wrappers: `text` from `start` to `end`. The object is reused. */
export interface Line {
  text: string;
  start: number;
  end: number;
  /** In the source, from 1. */
  number: number;
  /** The latest line that held nothing but a time. It dates output that has no stamps of its own. */
  lastStamp?: { stamp: Stamp; line: number };
}

export type LineNumber = Pick<Line, 'number'>;

export function textOf(line: Line): string {
  return line.text.slice(line.start, line.end);
}

/**
 * - `known`: understood, or knowingly skipped. It goes into shared session files.
 * - `private`: knowingly skipped, and may hold the service's data, so it stays out of them.
 * - `unread`: not this reader's. Its state must be as if the line had never come, because in a
 *   shared file the line is blank, and readers are never shown blank lines.
 */
export type Verdict = 'known' | 'private' | 'unread';

export interface TextReader {
  read(line: Line): Verdict;
  /**
   * A shortcut through the piece that `utf8` has loaded: reads whole lines from `start` on as `read` would, for as
   * long as they are `known` and as expected. It counts them in the source, and returns where the next begins.
   */
  readOn?(start: number, limit: number): number;
  /**
   * What of the last `known` line may be shared, for formats whose lines can mix evidence with the
   * service's data. Reading the result must give the same rows. By default, the whole line.
   */
  shareable?(line: Line): string;
  /** The next line is the first of another file of the same source. */
  beginFile?(): void;
  /** No more lines for now: publish what can be shown. More may follow. */
  settle?(): void;
  /** No more lines, ever. */
  end?(): void;
}

export interface ReaderContext {
  source: Source;
  strings: StringPool;
}

/** Where a line lies in its log. It orders the files of a rotated set. */
export interface Position extends Stamp {
  /** NaN where the line has none. */
  gcId: number;
  /** Whether this is a line that a VM prints once, as it starts. */
  startsVm: boolean;
}

export interface TextFormat {
  /** As `report --json` shows it. */
  name: string;
  /** For people: "HotSpot GC logs of JDK 9 and later". */
  description: string;
  /**
   * For a format that is read behind a service's words too: a pattern that finds something in every such line.
   * It runs on each line of the service, and is fastest if every alternative begins with two plain characters.
   */
  clue?: string;
  createReader(context: ReaderContext): TextReader;
  /** Null for a line that is not of this format or tells nothing about its place. */
  positionOf(text: string): Position | null;
}

/** Reads one file's records, and counts each that it uses as a line of the source. */
export interface BinaryReader {
  /** The chunk is valid during this call only. */
  push(chunk: Uint8Array): void;
  /** The file ended. Any next `push` begins another file of the same source. */
  endFile(): void;
}

/** A format that is known by its first bytes. */
export interface BinaryFormat {
  name: string;
  description: string;
  magic: readonly number[];
  /** Whether the files of this format in one folder are parts of one source. */
  spansFiles?: boolean;
  /** `reached` says that the bytes from `offset` on can be read by themselves, and begin with the source's next line. */
  createReader(context: ReaderContext, reached: (offset: number) => void): BinaryReader;
  /** Visits each record in the order in which a reader counts them. `textOf` gives it as a line, during that call only. */
  createPrinter(visit: (textOf: () => string) => void): BinaryReader;
  /** Gives a file of this format that holds only what we use, and reads to the same rows. */
  createRedactor(write: (bytes: Uint8Array) => void): BinaryReader;
  /** When the file begins, in epoch milliseconds, from its first bytes. It orders a set of files. */
  startOf(head: Uint8Array): number;
}
