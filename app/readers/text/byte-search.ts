import { isDigit } from './numbers';
import { bytes, words } from './utf8-view';

const NEWLINE = 10;
const EACH_BYTE = 0x01010101;
const NEWLINES = NEWLINE * EACH_BYTE;
const HIGH_BITS = (0x80 * EACH_BYTE) | 0;

/** The first line feed in `bytes` from `at` on, or `limit`. It looks at four bytes at a time. */
export function newlineFrom(at: number, limit: number): number {
  for (; at < limit; at += 4) {
    const zeroWhereFound = words.getInt32(at, true) ^ NEWLINES;
    const found = (zeroWhereFound - EACH_BYTE) & ~zeroWhereFound & HIGH_BITS;
    if (found !== 0) return Math.min(limit, at + 3 - (Math.clz32(found & -found) >> 3));
  }
  return limit;
}

/** Whether two stretches of `bytes` differ in nothing but the values of their digits. */
export function differOnlyInDigits(earlier: number, later: number, length: number): boolean {
  for (let end = length; end > 0; end -= 8) {
    const start = Math.max(0, end - 8);
    if (words.getFloat64(earlier + start, true) === words.getFloat64(later + start, true)) continue;
    for (let at = start; at < end; at++) {
      const was = bytes[earlier + at];
      const is = bytes[later + at];
      if (was !== is && !(isDigit(was) && isDigit(is))) return false;
    }
  }
  return true;
}
