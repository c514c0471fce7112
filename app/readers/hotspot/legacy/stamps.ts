import { emptyStamp, type Stamp } from '../../../model/time';
import { readIsoDateAt } from '../../text/iso-date';
import { isDigit, NO_SLOT, numbers } from '../../text/numbers';
import { NUMBER } from '../../text/sample';
import { bytes, utf8 } from '../../text/utf8-view';
import { anyOf, countOf } from './outline';
import type { Machine, Rule, Token } from './rule';

const DATE = '#-#-#T#:#:#[+-]#';
const DATE_T_INDEX = 'yyyy-mm-dd'.length;
const LETTER_T = 84;
const GC_ID = '§#:';

/** Two threads that stamp at once mix their pieces in any order: `737.775737.775: :`. */
const PIECE = anyOf(DATE, GC_ID, '#(?:[.,]#)?:', ':');
const STAMP_RUN = `${anyOf(`${DATE}:?`, `(?:: ){0,2}${anyOf(`${DATE}:?`, GC_ID, '#(?:[.,]#)?:')}`)}(?: ?${PIECE}){0,9}`;

export const stampRule: Rule = {
  pattern: STAMP_RUN,
  // The colon of `12:30`, or of a generation's sizes, is no stamp's.
  notBefore: /^#|^ #K->/,
  evidence: 'none',
  compile: stampReader,
};

export function stampReader(token: Token, { clock }: Machine): () => void {
  const place = new StampPlace(token);
  const stamp = emptyStamp();
  return () => {
    place.read(stamp);
    clock.set(stamp, place.gcId());
  };
}

/** Where the date, the uptime and the GC id lie in the lines of one shape. */
export class StampPlace {
  /** Numbers vary in width, but the date's `T` is always the same one of the line's. 0 without a date. */
  private readonly dateT: number;
  private readonly uptimeSlot: number;
  private readonly gcIdSlot: number;

  constructor({ groups: [outline], before, slot }: Token) {
    const slotOf = (pattern: RegExp): number => {
      const last = [...outline.matchAll(pattern)].at(-1);
      return last ? slot + countOf('#', outline.slice(0, last.index)) : NO_SLOT;
    };
    this.dateT = outline.includes('T') ? countOf('T', before + outline) : 0;
    this.uptimeSlot = slotOf(/(?<=^|: )#(?:[.,]#)?:(?!#:)/g);
    this.gcIdSlot = slotOf(/§#/g);
  }

  /** Of the line that `utf8` has selected. */
  read(stamp: Stamp): void {
    stamp.wall = stamp.uptime = stamp.zoneMinutes = NaN;
    if (this.dateT > 0) this.readDate(stamp);
    if (this.uptimeSlot === NO_SLOT) return;
    const seconds = numbers[this.uptimeSlot];
    // A fused stamp adds digits to the fraction; a number without one is no stamp, or a cut one.
    if (Number.isInteger(seconds) && !/[.,]/.test(this.uptimeText())) return;
    stamp.uptime = Math.floor(seconds * 1000 + 1e-4);
  }

  gcId(): number {
    return this.gcIdSlot === NO_SLOT ? -1 : numbers[this.gcIdSlot];
  }

  private uptimeText(): string {
    return utf8.text.match(NUMBER)?.[this.uptimeSlot] ?? '';
  }

  private readDate(stamp: Stamp): void {
    let t = utf8.start - 1;
    for (let seen = 0; seen < this.dateT && t < utf8.end;) if (bytes[++t] === LETTER_T) seen++;
    const at = t - DATE_T_INDEX;
    const isWhole = at >= utf8.start && isDigit(bytes[at]);
    if (isWhole) readIsoDateAt(at, stamp);
  }
}
