import type { Stamp } from '../../model/time';
import { bytes, utf8 } from './utf8-view';

/** `2027-01-02T14:42:18.081+0000`, also with a blank for the T, any fraction, and any zone or none. */
export const ISO_DATE = String.raw`\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d)?`;

const LONGEST_DATE = 64;
const PLUS = 43;
const COMMA = 44;
const MINUS = 45;
const DOT = 46;
const COLON = 58;
const LETTER_Z = 90;

let cachedDay = 0;
let cachedMidnight = NaN;

/** Fills the stamp's wall clock from text at `at` that is known to match `ISO_DATE`. */
export function readIsoDate(text: string, at: number, stamp: Stamp): void {
  utf8.select(text, at, Math.min(text.length, at + LONGEST_DATE));
  readIsoDateAt(utf8.start, stamp);
}

/** The same from `bytes`. */
export function readIsoDateAt(at: number, stamp: Stamp): void {
  const year = pair(at) * 100 + pair(at + 2);
  const month = pair(at + 5);
  const date = pair(at + 8);
  const day = (year * 100 + month) * 100 + date;
  if (day !== cachedDay) {
    cachedDay = day;
    cachedMidnight = Date.UTC(year, month - 1, date);
  }
  let ms = ((pair(at + 11) * 60 + pair(at + 14)) * 60 + pair(at + 17)) * 1000;

  at += 19;
  if (bytes[at] === DOT || bytes[at] === COMMA) {
    let weight = 100;
    for (let digit; (digit = bytes[++at] - 48) >= 0 && digit <= 9; weight /= 10) ms += digit * weight;
  }

  let zoneMinutes = bytes[at] === LETTER_Z ? 0 : NaN;
  if (bytes[at] === PLUS || bytes[at] === MINUS) {
    const minutes = pair(at + 1) * 60 + pair(bytes[at + 3] === COLON ? at + 4 : at + 3);
    zoneMinutes = bytes[at] === MINUS ? -minutes : minutes;
  }
  stamp.zoneMinutes = zoneMinutes;
  stamp.wall = cachedMidnight + ms - (zoneMinutes || 0) * 60_000;
}

function pair(at: number): number {
  return (bytes[at] - 48) * 10 + bytes[at + 1] - 48;
}
