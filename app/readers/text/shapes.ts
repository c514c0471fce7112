import { detach } from '../../model/strings';
import { Sample } from './sample';
import { utf8 } from './utf8-view';

const MAX_NUMBERS = 4096;
const MAX_SHAPES = 20_000;
const HASH_FACTOR = 0x01000193;
const COMMA = 44;
const DOT = 46;
const ZERO = 48;
const LETTER_A = 97;
const LETTER_X = 120;

interface Shape<Plan> {
  plan: Plan;
  /** For each stretch between numbers: its length in bytes, and then its bytes as little-endian words. */
  literals: Int32Array;
  /** Slot, value, slot, value... */
  pins: number[];
  /** The last two shapes that came after this one, the latest first. */
  successor: Shape<Plan> | null;
  otherSuccessor: Shape<Plan> | null;
  withSameHash: Shape<Plan> | null;
}

/**
 * A log repeats a few hundred lines with other numbers in them, mostly in the same order. So a reader's
 * patterns run once for each such *shape*, and a later line costs one comparison with the shape that
 * is expected next, which also parses its numbers. `NUMBER` in sample.ts says what a number is.
 */
export class Shapes<Plan> {
  /** The numbers of the last line, in order. An address reads as 0. */
  readonly numbers = new Float64Array(MAX_NUMBERS);
  numberCount = 0;
  private readonly byHash = new Map<number, Shape<Plan>>();
  private shapeCount = 0;
  private last: Shape<Plan> | null = null;

  /**
   * `plan` says what to do with lines like its sample. It must depend on nothing else.
   * A service's own lines have no end of shapes, so `shortcut` may answer for those that it is sure of.
   */
  constructor(
    private readonly plan: (sample: Sample) => Plan,
    private readonly shortcut?: (text: string) => Plan | undefined,
  ) {}

  planFor(text: string, start: number, end: number): Plan {
    utf8.select(text, start, end);
    const { last } = this;
    let shape = last && last.successor;
    if (!shape || !this.matches(shape)) {
      shape = last && last.otherSuccessor;
      if (!shape || !this.matches(shape)) {
        const plan = this.shortcut?.(text.slice(start, end));
        if (plan !== undefined) return plan;
        shape = this.find(text, start, end);
      }
      if (last) {
        last.otherSuccessor = last.successor;
        last.successor = shape;
      }
    }
    this.last = shape;
    return shape.plan;
  }

  private matches({ literals, pins }: Shape<Plan>): boolean {
    const { bytes, words, end } = utf8;
    const { numbers } = this;
    let at = utf8.start;
    let count = 0;
    for (let index = 0; ;) {
      let length = literals[index++];
      if (at + length > end) return false;
      for (; length >= 4; length -= 4, at += 4) if (words.getInt32(at, true) !== literals[index++]) return false;
      if (length > 0 && (words.getInt32(at, true) & ((1 << (length * 8)) - 1)) !== literals[index++]) return false;
      at += length;
      if (index === literals.length) break;
      if (at === end || !isDigit(bytes[at])) return false;
      at = readNumber(bytes, at, end, numbers, count++);
    }
    if (at !== end) return false;
    for (let index = 0; index < pins.length; index += 2) if (numbers[pins[index]] !== pins[index + 1]) return false;
    this.numberCount = Math.min(count, MAX_NUMBERS);
    return true;
  }

  private find(text: string, start: number, end: number): Shape<Plan> {
    const hash = this.hash();
    const first = this.byHash.get(hash) ?? null;
    for (let shape = first; shape; shape = shape.withSameHash) if (this.matches(shape)) return shape;

    const literals = this.literals();
    const sample = new Sample(detach(text.slice(start, end)));
    const plan = this.plan(sample);
    const pins = sample.pinnedSlots.flatMap((slot) => [slot, this.numbers[slot]]);
    const shape = { plan, literals, pins, successor: null, otherSuccessor: null, withSameHash: first };
    if (++this.shapeCount > MAX_SHAPES) {
      this.byHash.clear();
      this.shapeCount = 0;
      this.last = shape.withSameHash = null;
    }
    this.byHash.set(hash, shape);
    return shape;
  }

  private hash(): number {
    const { bytes, end } = utf8;
    let hash = 0;
    for (let at = utf8.start; at < end;) {
      const isNumber = isDigit(bytes[at]);
      hash = (Math.imul(hash, HASH_FACTOR) + (isNumber ? ZERO : bytes[at])) | 0;
      at = isNumber ? readNumber(bytes, at, end, this.numbers, 0) : at + 1;
    }
    // Thirty bits stay a small integer, which V8 looks up without allocating.
    return hash >> 2;
  }

  /** Parses the numbers too. */
  private literals(): Int32Array {
    const { bytes, end } = utf8;
    const literals: number[] = [];
    let count = 0;
    for (let at = utf8.start; ; at = readNumber(bytes, at, end, this.numbers, count++)) {
      const lengthIndex = literals.push(0) - 1;
      for (let length = 0; at < end && !isDigit(bytes[at]); literals[lengthIndex] = ++length) {
        if (length % 4 === 0) literals.push(0);
        literals[literals.length - 1] |= bytes[at++] << ((length % 4) * 8);
      }
      if (at === end) break;
    }
    this.numberCount = Math.min(count, MAX_NUMBERS);
    return Int32Array.from(literals);
  }
}

/** Parses the number at `at` into a slot, and returns where it ends. */
function readNumber(bytes: Uint8Array, at: number, end: number, numbers: Float64Array, slot: number): number {
  let value = 0;
  while (at < end && isDigit(bytes[at])) value = value * 10 + bytes[at++] - ZERO;
  if (at + 1 < end) {
    const next = bytes[at];
    if ((next === DOT || next === COMMA) && isDigit(bytes[at + 1])) {
      let scale = 1;
      for (at++; at < end && isDigit(bytes[at]); scale *= 10) value = value * 10 + bytes[at++] - ZERO;
      value /= scale;
    } else if (next === LETTER_X && value === 0 && isHexDigit(bytes[at + 1])) {
      for (at++; at < end && isHexDigit(bytes[at]);) at++;
    }
  }
  numbers[slot] = value;
  return at;
}

export function isDigit(code: number): boolean {
  return (code - ZERO) >>> 0 < 10;
}

function isHexDigit(code: number): boolean {
  return isDigit(code) || (code - LETTER_A) >>> 0 < 6;
}
