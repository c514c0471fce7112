import type { Encoding } from './lines';

/** A place in a file from which its lines can be counted again. */
export interface Checkpoint {
  offset: number;
  /** The number of the line that the byte at `offset` belongs to. */
  line: number;
  /** Null at the start of the file. */
  encoding: Encoding | null;
}

const CHECKPOINT_BYTES = 128 * 1024;
/** Runs of unread lines beyond these are counted but not listed. */
const MAX_UNREAD_RUNS = 200_000;

/** Finds a source's lines again without keeping them. */
export class LineIndex {
  private readonly checkpoints: Checkpoint[][] = [];
  /** First line, last line, first line, last line... */
  private readonly unreadRuns: number[] = [];

  beginFile(firstLine: number): void {
    this.checkpoints.push([{ offset: 0, line: firstLine, encoding: null }]);
  }

  reached(checkpoint: Checkpoint): void {
    const ofFile = this.checkpoints[this.checkpoints.length - 1];
    if (checkpoint.offset - ofFile[ofFile.length - 1].offset >= CHECKPOINT_BYTES) ofFile.push(checkpoint);
  }

  /** The last checkpoint of a file that lies before the start of a line. */
  before(file: number, line: number): Checkpoint {
    const ofFile = this.checkpoints[file];
    return ofFile.findLast((checkpoint) => checkpoint.line < line) ?? ofFile[0];
  }

  markUnread(line: number): void {
    const runs = this.unreadRuns;
    if (runs[runs.length - 1] === line - 1) runs[runs.length - 1] = line;
    else if (runs.length < MAX_UNREAD_RUNS * 2) runs.push(line, line);
  }

  /** Up to `count` unread lines, from line `from` on. */
  unread(from: number, count: number): number[] {
    const lines: number[] = [];
    const runs = this.unreadRuns;
    for (let run = 0; run < runs.length && lines.length < count; run += 2) {
      for (let line = Math.max(from, runs[run]); line <= runs[run + 1] && lines.length < count; line++)
        lines.push(line);
    }
    return lines;
  }
}
