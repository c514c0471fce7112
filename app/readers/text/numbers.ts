import { bytes } from './utf8-view';

export const MAX_NUMBERS = 4096;
const COMMA = 44;
const DOT = 46;
const ZERO = 48;
const LETTER_X = 120;
/** A table, since no CPU can guess whether an address goes on with a digit or a letter. */
const HEX_DIGITS = new Uint8Array(256).fill(1, 48, 58).fill(1, 97, 103);

/** The numbers of the line that was last compared, in order. An address reads as 0. All readers share it. */
export const numbers = new Float64Array(MAX_NUMBERS);

export const NO_SLOT = -1;

/** The number in a slot, or NaN for `NO_SLOT`. */
export function numberAt(slot: number, firstSlot = 0): number {
  return slot === NO_SLOT ? NaN : numbers[firstSlot + slot];
}

/** Parses the number at `at` in `bytes` into a slot, and returns where it ends. No line ends inside a number. */
export function readNumber(at: number, slot: number): number {
  let value = bytes[at] - ZERO;
  let next: number;
  while (isDigit((next = bytes[++at]))) value = value * 10 + next - ZERO;
  if ((next === DOT || next === COMMA) && isDigit(bytes[at + 1])) {
    let scale = 1;
    for (; isDigit((next = bytes[++at])); scale *= 10) value = value * 10 + next - ZERO;
    numbers[slot] = value / scale;
    return at;
  }
  if (next === LETTER_X && value === 0 && isHexDigit(bytes[at + 1])) while (isHexDigit(bytes[++at]));
  numbers[slot] = value;
  return at;
}

export function isDigit(code: number): boolean {
  return (code - ZERO) >>> 0 < 10;
}

function isHexDigit(code: number): boolean {
  return HEX_DIGITS[code] === 1;
}
