import type { Stamp } from '../../model/time';

/** `2027-01-02T14:42:18.081+0000`, also with a blank for the T, any fraction, and any zone or none. */
export const ISO_DATE = String.raw`\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d)?`;

let cachedDay = 0;
let cachedMidnight = NaN;

/** Fills the stamp's wall clock from text at `at` that is known to match `ISO_DATE`. */
export function readIsoDate(text: string, at: number, stamp: Stamp): void {
  const year = pair(text, at) * 100 + pair(text, at + 2);
  const month = pair(text, at + 5);
  const date = pair(text, at + 8);
  const day = (year * 100 + month) * 100 + date;
  if (day !== cachedDay) {
    cachedDay = day;
    cachedMidnight = Date.UTC(year, month - 1, date);
  }
  let ms = ((pair(text, at + 11) * 60 + pair(text, at + 14)) * 60 + pair(text, at + 17)) * 1000;

  at += 19;
  if (text[at] === '.' || text[at] === ',') {
    let weight = 100;
    for (let digit; (digit = text.charCodeAt(++at) - 48) >= 0 && digit <= 9; weight /= 10) ms += digit * weight;
  }

  let zoneMinutes = text[at] === 'Z' ? 0 : NaN;
  if (text[at] === '+' || text[at] === '-') {
    const minutes = pair(text, at + 1) * 60 + pair(text, text[at + 3] === ':' ? at + 4 : at + 3);
    zoneMinutes = text[at] === '-' ? -minutes : minutes;
  }
  stamp.zoneMinutes = zoneMinutes;
  stamp.wall = cachedMidnight + ms - (zoneMinutes || 0) * 60_000;
}

function pair(text: string, at: number): number {
  return (text.charCodeAt(at) - 48) * 10 + text.charCodeAt(at + 1) - 48;
}
