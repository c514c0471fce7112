import { MAX_NUMBERS } from '../../text/numbers';
import { endOf, skeletonOf, type Skeleton } from '../../text/skeleton';
import type { Detail } from './detail';
import type { Pause } from './pause';

/** A block gives way to another after so many misses in a row. One miss may be a rare line, or a piece's end. */
const PATIENCE = 8;

/** A line that is read by `Detail`s alone, if by anything. */
export interface DetailLine {
  details: readonly Detail[];
  numberCount: number;
  /** As in `Rule`. */
  then: RegExp | null;
}

/** The detail lines that follow some line. A JVM prints the same ones each time, so they are compared as one text. */
export class DetailBlock {
  lineCount = 0;
  /** The `then` of its last line. */
  expected: RegExp | null = null;
  private skeleton: Skeleton | null = null;
  private parts: { detail: Detail; firstSlot: number; lineIndex: number }[] = [];
  private missesInARow = PATIENCE;

  /** Takes the lines from `start` to `end` in `bytes`, which were read one by one, as a pattern if it needs one. */
  learn(lines: readonly DetailLine[], start: number, end: number): void {
    if (this.missesInARow < PATIENCE) return;
    let slots = 0;
    const parts = lines.flatMap(({ details, numberCount }, lineIndex) => {
      const firstSlot = slots;
      slots += numberCount;
      return details.map((detail) => ({ detail, firstSlot, lineIndex }));
    });
    this.missesInARow = 0;
    if (slots > MAX_NUMBERS) return;
    this.parts = parts;
    this.lineCount = lines.length;
    this.expected = lines[lines.length - 1].then;
    this.skeleton = skeletonOf(start, end);
  }

  /** Reads the block if it lies at `start` in `bytes`. Returns where it ends, or -1. */
  read(start: number, limit: number, pause: Pause | null, firstLine: number): number {
    const end = this.skeleton === null ? -1 : endOf(this.skeleton, start, limit);
    this.missesInARow = end < 0 ? this.missesInARow + 1 : 0;
    if (end < 0 || pause === null) return end;
    const { parts } = this;
    for (let index = 0; index < parts.length; index++) {
      const { detail, firstSlot, lineIndex } = parts[index];
      detail.addTo(pause, firstLine + lineIndex, firstSlot);
    }
    return end;
  }
}
