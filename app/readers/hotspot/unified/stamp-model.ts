import { differOnlyInDigits } from '../../text/byte-search';
import { utf8 } from '../../text/utf8-view';
import type { Decorators } from './decorators';

const LONGEST_DECORATORS = 400;

/** A line of the loaded piece that has been seen to have some decorators. Later lines need only be compared with it. */
export class StampModel {
  stampWidth = 0;
  private load = -1;
  private decorators: Decorators | null = null;
  private at = 0;

  /** Whether the line at `start` in `bytes` begins with the stamp of these decorators, whose width is then known. */
  fits(start: number, limit: number, decorators: Decorators): boolean {
    const isComparable = this.load === utf8.loads && this.decorators === decorators;
    if (isComparable && this.takes(start, limit)) return true;
    utf8.start = start;
    utf8.end = Math.min(limit, start + LONGEST_DECORATORS);
    if (!decorators.match(utf8.text, 0)) return false;
    this.load = utf8.loads;
    this.decorators = decorators;
    this.at = start;
    this.stampWidth = decorators.labelStart;
    return start + this.stampWidth < limit;
  }

  /** Whether the line at `start` has a stamp like the model's. It is then the model, as the next differs least from it. */
  takes(start: number, limit: number): boolean {
    if (start + this.stampWidth >= limit || !differOnlyInDigits(this.at, start, this.stampWidth)) return false;
    this.at = start;
    return true;
  }
}
