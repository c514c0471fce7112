import { detach } from '../../model/strings';
import { Sample } from './sample';
import { bytes, utf8, words } from './utf8-view';

const MAX_NUMBERS = 4096;
const MAX_SHAPES = 20_000;
const HISTORY_BITS = 12;
/** A line stays in the history for three more. */
const HISTORY_SHIFT = 4;
const HASH_FACTOR = 0x01000193;
const COMMA = 44;
const DOT = 46;
const ZERO = 48;
const LETTER_A = 97;
const LETTER_X = 120;

/** The stretches between a line's numbers. The last word of a stretch overlaps the one before, so as to end with it. */
interface Literals {
  /** Each stretch's length in bytes, followed by its bytes if it has fewer than eight. */
  lengths: Int32Array;
  /** The longer stretches, eight bytes to a number. UTF-8 never reads as NaN. */
  octets: Float64Array;
}

interface Shape<Plan> extends Literals {
  plan: Plan;
  /** A hash of its letters, which padding does not change. */
  wording: number;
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
  /** A hash of the last few lines' wordings, and the shape that last followed each such history. */
  private history = 0;
  private readonly expected = new Array<Shape<Plan> | null>(1 << HISTORY_BITS).fill(null);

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
    const { expected, history, last } = this;
    let shape = expected[history];
    if (!shape || !this.matches(shape)) {
      const refuted = shape;
      shape = last && (last.successor === refuted ? last.otherSuccessor : last.successor);
      if (!shape || !this.matches(shape)) {
        const plan = this.shortcut?.(text.slice(start, end));
        if (plan !== undefined) return plan;
        shape = this.find(text, start, end);
      }
      if (last && last.successor !== shape) {
        last.otherSuccessor = last.successor;
        last.successor = shape;
      }
      expected[history] = shape;
    }
    this.last = shape;
    this.history = ((history << HISTORY_SHIFT) ^ shape.wording) & (expected.length - 1);
    return shape.plan;
  }

  private matches({ lengths, octets, pins }: Shape<Plan>): boolean {
    const { end } = utf8;
    const { numbers } = this;
    let at = utf8.start;
    let count = 0;
    for (let index = 0, octet = 0; ;) {
      const length = lengths[index++];
      const next = at + length;
      if (next > end) return false;
      if (length >= 8) {
        for (; at + 8 < next; at += 8) if (words.getFloat64(at, true) !== octets[octet++]) return false;
        if (words.getFloat64(next - 8, true) !== octets[octet++]) return false;
      } else if (length >= 4) {
        if (words.getInt32(at, true) !== lengths[index++] || words.getInt32(next - 4, true) !== lengths[index++])
          return false;
      } else if ((words.getInt32(at, true) & ((1 << (length * 8)) - 1)) !== lengths[index++]) return false;
      at = next;
      if (index === lengths.length) break;
      if (!isDigit(bytes[at])) return false;
      at = readNumber(at, numbers, count++);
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

    const { lengths, octets } = this.literals();
    const sample = new Sample(detach(text.slice(start, end)));
    const plan = this.plan(sample);
    const pins = sample.pinnedSlots.flatMap((slot) => [slot, this.numbers[slot]]);
    const shape = {
      plan,
      wording: wordingOfLine(),
      lengths,
      octets,
      pins,
      successor: null,
      otherSuccessor: null,
      withSameHash: first,
    };
    if (++this.shapeCount > MAX_SHAPES) {
      this.byHash.clear();
      this.shapeCount = 0;
      this.last = shape.withSameHash = null;
    }
    this.byHash.set(hash, shape);
    return shape;
  }

  private hash(): number {
    const { end } = utf8;
    let hash = 0;
    for (let at = utf8.start; at < end;) {
      const isNumber = isDigit(bytes[at]);
      hash = (Math.imul(hash, HASH_FACTOR) + (isNumber ? ZERO : bytes[at])) | 0;
      at = isNumber ? readNumber(at, this.numbers, 0) : at + 1;
    }
    // Thirty bits stay a small integer, which V8 looks up without allocating.
    return hash >> 2;
  }

  /** Parses the numbers too. */
  private literals(): Literals {
    const { end } = utf8;
    const lengths: number[] = [];
    const octets: number[] = [];
    let count = 0;
    for (let at = utf8.start; ; at = readNumber(at, this.numbers, count++)) {
      let next = at;
      while (next < end && !isDigit(bytes[next])) next++;
      const length = next - at;
      lengths.push(length);
      if (length >= 8) {
        for (; at + 8 < next; at += 8) octets.push(words.getFloat64(at, true));
        octets.push(words.getFloat64(next - 8, true));
      } else if (length >= 4) lengths.push(words.getInt32(at, true), words.getInt32(next - 4, true));
      else lengths.push(words.getInt32(at, true) & ((1 << (length * 8)) - 1));
      if ((at = next) >= end) break;
    }
    this.numberCount = Math.min(count, MAX_NUMBERS);
    return { lengths: Int32Array.from(lengths), octets: Float64Array.from(octets) };
  }
}

function wordingOfLine(): number {
  let hash = 0;
  for (let at = utf8.start; at < utf8.end; at++)
    if (bytes[at] > ZERO + 9) hash = Math.imul(hash ^ bytes[at], HASH_FACTOR);
  return hash >>> (32 - HISTORY_BITS);
}

/** Parses the number at `at` into a slot, and returns where it ends. No line ends inside a number. */
function readNumber(at: number, numbers: Float64Array, slot: number): number {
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
  return isDigit(code) || (code - LETTER_A) >>> 0 < 6;
}
