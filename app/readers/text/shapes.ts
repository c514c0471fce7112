import { detach } from '../../model/strings';
import { Sample } from './sample';
import { bytes, utf8, words } from './utf8-view';

const MAX_NUMBERS = 4096;
const MAX_SHAPES = 20_000;
const HISTORY_BITS = 12;
const HISTORIES = 1 << HISTORY_BITS;
/** A line stays in the history for two more. */
const HISTORY_SHIFT = 4;
const HASH_FACTOR = 0x01000193;
const NEWLINE = 10;
const CARRIAGE_RETURN = 13;
const SPACE = 32;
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
  lineEnd = 0;
  nextLine = 0;
  private readonly byHash = new Map<number, Shape<Plan>>();
  private shapeCount = 0;
  /** A hash of the last few lines' wordings, and the last two shapes that followed each such history. */
  private history = 0;
  private readonly expected = new Array<Shape<Plan> | null>(HISTORIES).fill(null);
  private readonly expectedBefore = this.expected.slice();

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
    let shape = this.expected[this.history];
    if (!shape || !this.matches(shape)) {
      const plan = this.shortcut?.(text.slice(start, end));
      if (plan !== undefined) return plan;
      shape = this.find(text, start, end);
    }
    return this.advance(shape);
  }

  /**
   * For a line of the chunk that `utf8` holds, whose end is not known: its plan if it has a shape that
   * is likely here, or else null. `lineEnd` and `nextLine` are then set.
   */
  likelyPlanAt(start: number, chunkEnd: number): Plan | null {
    let shape = this.expected[this.history];
    if (shape && this.fillsLine(shape, start, chunkEnd)) return this.advance(shape);
    shape = this.expectedBefore[this.history];
    return shape && this.fillsLine(shape, start, chunkEnd) ? this.advance(shape) : null;
  }

  private advance(shape: Shape<Plan>): Plan {
    const { expected, history } = this;
    if (expected[history] !== shape) {
      this.expectedBefore[history] = expected[history];
      expected[history] = shape;
    }
    this.history = ((history << HISTORY_SHIFT) ^ shape.wording) & (HISTORIES - 1);
    return shape.plan;
  }

  private matches(shape: Shape<Plan>): boolean {
    return this.endOf(shape, utf8.start, utf8.end) === utf8.end;
  }

  private fillsLine(shape: Shape<Plan>, start: number, chunkEnd: number): boolean {
    let at = (this.lineEnd = this.endOf(shape, start, chunkEnd));
    if (at < 0) return false;
    while (bytes[at] === SPACE || bytes[at] === CARRIAGE_RETURN) at++;
    this.nextLine = at + 1;
    return bytes[at] === NEWLINE;
  }

  /** Where a stretch of this shape that begins at `at` ends, or -1. It parses the numbers on the way. */
  private endOf({ lengths, octets, pins }: Shape<Plan>, at: number, limit: number): number {
    const { numbers } = this;
    let count = 0;
    for (let index = 0, octet = 0; ;) {
      const length = lengths[index++];
      const next = at + length;
      if (next > limit) return -1;
      if (length >= 8) {
        for (; at + 8 < next; at += 8) if (words.getFloat64(at, true) !== octets[octet++]) return -1;
        if (words.getFloat64(next - 8, true) !== octets[octet++]) return -1;
      } else if (length >= 4) {
        if (words.getInt32(at, true) !== lengths[index++]) return -1;
        if (words.getInt32(next - 4, true) !== lengths[index++]) return -1;
      } else if ((words.getInt32(at, true) & ((1 << (length * 8)) - 1)) !== lengths[index++]) return -1;
      at = next;
      if (index === lengths.length) break;
      if (!isDigit(bytes[at])) return -1;
      at = readNumber(at, numbers, count++);
    }
    for (let index = 0; index < pins.length; index += 2) if (numbers[pins[index]] !== pins[index + 1]) return -1;
    this.numberCount = Math.min(count, MAX_NUMBERS);
    return at;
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
      withSameHash: first,
    };
    if (++this.shapeCount > MAX_SHAPES) {
      this.byHash.clear();
      this.shapeCount = 0;
      shape.withSameHash = null;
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
