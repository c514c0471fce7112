import { isDigit, readNumber } from './numbers';
import { bytes, words } from './utf8-view';

/** A stretch of one byte and a number of one digit take four cells, and the first stretch may be empty. */
const MOST_CELLS_PER_BYTE = 2;
const SHORT_STRETCH_CELLS = 4;

/**
 * All skeletons, in one constant array, which V8 reads with half the instructions of any other. A stretch begins with
 * its length. Under eight bytes, a mask, its first word and its last word follow. A longer one has a cell of padding
 * and then its bytes, eight to a number, of which the last overlaps the one before. UTF-8 never reads as NaN.
 */
const cells = new Int32Array(1 << 22);
const octets = new Float64Array(cells.buffer);
let usedCells = 0;
/** Counts how often the array was full and began again. A skeleton of an earlier round matches nothing. */
let currentRound = 0;

/** A line without its numbers: the stretches of text between them. */
export interface Skeleton {
  from: number;
  to: number;
  round: number;
}

/** Of the text from `start` to `end` in `bytes`. It parses the numbers too. */
export function skeletonOf(start: number, end: number): Skeleton {
  if (usedCells + (end - start) * MOST_CELLS_PER_BYTE + 2 * SHORT_STRETCH_CELLS > cells.length) {
    usedCells = 0;
    currentRound++;
  }
  const from = usedCells;
  for (let at = start, slot = 0; ; at = readNumber(at, slot++)) {
    let next = at;
    while (next < end && !isDigit(bytes[next])) next++;
    keepStretch(at, next);
    if ((at = next) >= end) break;
  }
  return { from, to: usedCells, round: currentRound };
}

function keepStretch(at: number, end: number): void {
  const length = (cells[usedCells] = end - at);
  if (length < 8) {
    cells[usedCells + 1] = length < 4 ? (1 << (length * 8)) - 1 : -1;
    cells[usedCells + 2] = words.getInt32(at, true);
    cells[usedCells + 3] = length > 4 ? words.getInt32(end - 4, true) : 0;
    usedCells += SHORT_STRETCH_CELLS;
    return;
  }
  let octet = usedCells / 2 + 1;
  for (; at + 8 < end; at += 8) octets[octet++] = words.getFloat64(at, true);
  octets[octet++] = words.getFloat64(end - 8, true);
  usedCells = octet * 2;
}

/** Where text with this skeleton that begins at `at` in `bytes` ends, or -1. It parses the numbers on the way. */
export function endOf({ from, to, round }: Skeleton, at: number, limit: number): number {
  if (round !== currentRound) return -1;
  // V8 forgets inside a loop that a module's constant is one, unless it has a local name.
  const view = words;
  const stretches = cells;
  const longStretches = octets;
  for (let cell = from, slot = 0; ; slot++) {
    const length = stretches[cell];
    const end = at + length;
    if (end > limit) return -1;
    if (length >= 8) {
      let octet = (cell >> 1) + 1;
      for (; at + 8 < end; at += 8) if (view.getFloat64(at, true) !== longStretches[octet++]) return -1;
      if (view.getFloat64(end - 8, true) !== longStretches[octet++]) return -1;
      cell = octet << 1;
    } else {
      if (((view.getInt32(at, true) ^ stretches[cell + 2]) & stretches[cell + 1]) !== 0) return -1;
      if (length > 4 && view.getInt32(end - 4, true) !== stretches[cell + 3]) return -1;
      cell += 4;
    }
    if (cell === to) return end;
    if (!isDigit(bytes[end])) return -1;
    at = readNumber(end, slot);
  }
}
