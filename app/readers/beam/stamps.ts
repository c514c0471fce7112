import { emptyStamp, type Stamp } from '../../model/time';
import type { Line, Position } from '../reader';
import { stampOf } from '../text/stamp-line';

/** Dates printouts that have no time of their own. A stamp line dates only the first one after it. */
export class StampLines {
  private used: Line['lastStamp'];

  /** The stamp of a printout that begins at `line`, and the line from which it is to be shown. */
  take(line: Line): { stamp: Stamp; line: number } {
    const fresh = line.lastStamp === this.used ? undefined : line.lastStamp;
    this.used = line.lastStamp;
    return fresh ?? { stamp: emptyStamp(), line: line.number };
  }
}

export function positionOfStampLine(text: string): Position | null {
  const stamp = stampOf(text);
  return stamp && { ...stamp, gcId: NaN, startsVm: false };
}
