import { detach } from '../../model/strings';

/**
 * A log repeats a few hundred lines with other numbers in them. So a reader's patterns run once for
 * each such *shape*, and every later line costs one pass that hashes its text and parses its numbers.
 *
 * A number is digits with an optional fraction after a dot or a comma. It has no sign. An address
 * such as `0x7f3c` is one number too, and reads as 0.
 */
export class Shapes<Plan> {
  /** The numbers of the last line, in order. */
  readonly numbers = new Float64Array(MAX_NUMBERS);
  numberCount = 0;
  private readonly known = new Map<number, Shape<Plan>>();
  private shapeCount = 0;

  /** `plan` says what to do with lines like its sample. It must depend on nothing else. */
  constructor(private readonly plan: (sample: Sample) => Plan) {}

  planFor(text: string, start: number, end: number): Plan {
    const numbers = this.numbers;
    let count = 0;
    let hash = 0;
    let literals = 0;
    let at = start;
    while (at < end) {
      let code = text.charCodeAt(at++);
      if (code <= NINE && code >= ZERO) {
        let value = code - ZERO;
        let scale = 0;
        for (; at < end; at++) {
          code = text.charCodeAt(at);
          if (code <= NINE && code >= ZERO) {
            value = value * 10 + code - ZERO;
            scale *= 10;
          } else if (
            scale === 0 &&
            (code === DOT || code === COMMA) &&
            at + 1 < end &&
            isDigit(text.charCodeAt(at + 1))
          ) {
            scale = 1;
          } else break;
        }
        if (code === LETTER_X && value === 0 && scale === 0) at = skipHexDigits(text, at, end);
        numbers[count++] = scale === 0 ? value : value / scale;
        code = ZERO;
      }
      hash = (Math.imul(hash, HASH_FACTOR) + code) | 0;
      literals++;
    }
    this.numberCount = Math.min(count, MAX_NUMBERS);

    // Thirty bits keep the key a small integer, which V8 looks up without allocating.
    const key = hash >> 2;
    const first = this.known.get(key);
    for (let shape = first; shape; shape = shape.next) {
      if (shape.hash === hash && shape.literals === literals && this.holdsPins(shape.pins)) return shape.plan;
    }

    const sample = new Sample(detach(text.slice(start, end)));
    const plan = this.plan(sample);
    const pins = sample.pinnedSlots.flatMap((slot) => [slot, numbers[slot]]);
    if (++this.shapeCount > MAX_SHAPES) {
      this.known.clear();
      this.shapeCount = 0;
    } else this.known.set(key, { hash, literals, pins, plan, next: first });
    return plan;
  }

  private holdsPins(pins: readonly number[]): boolean {
    for (let index = 0; index < pins.length; index += 2) {
      if (this.numbers[pins[index]] !== pins[index + 1]) return false;
    }
    return true;
  }
}

/** The first line seen of a shape. */
export class Sample {
  /** Numbers that are part of a name ("Phase 1"), so that another value is another shape. */
  readonly pinnedSlots: number[] = [];

  constructor(readonly text: string) {}

  /** Matches a pattern with the `d` flag and named groups. */
  match(pattern: RegExp): Match | null {
    const result = pattern.exec(this.text);
    return result && new Match(this, result);
  }

  /** The index in `Shapes.numbers` of the first number at or after a character. */
  slotAt(index: number): number {
    return this.text.slice(0, index).match(NUMBER)?.length ?? 0;
  }
}

export class Match {
  constructor(
    private readonly sample: Sample,
    private readonly result: RegExpExecArray,
  ) {}

  /** The index in `Shapes.numbers` of the group's first number, or `NO_SLOT` if it did not match. */
  slot(group: string): number {
    const span = this.result.indices?.groups?.[group];
    return span ? this.sample.slotAt(span[0]) : NO_SLOT;
  }

  /** The group's text in the sample. In other lines of the shape, its numbers differ. */
  peek(group: string): string {
    return this.result.groups?.[group] ?? '';
  }

  /** The group's text, which is the same in every line that gets this plan; '' if it did not match. */
  text(group: string): string {
    const span = this.result.indices?.groups?.[group];
    if (!span) return '';
    for (let slot = this.sample.slotAt(span[0]); slot < this.sample.slotAt(span[1]); slot++) {
      this.sample.pinnedSlots.push(slot);
    }
    return this.sample.text.slice(span[0], span[1]);
  }
}

/** The number in a slot, or NaN for `NO_SLOT`. */
export function numberAt(numbers: Float64Array, slot: number): number {
  return slot === NO_SLOT ? NaN : numbers[slot];
}

export function isDigit(code: number): boolean {
  return code >= ZERO && code <= NINE;
}

/** `at` is the x of `0x`. */
function skipHexDigits(text: string, at: number, end: number): number {
  let next = at + 1;
  for (let code; next < end && (isDigit((code = text.charCodeAt(next))) || (code >= LETTER_A && code <= LETTER_F));)
    next++;
  return next > at + 1 ? next : at;
}

export const NO_SLOT = -1;

interface Shape<Plan> {
  hash: number;
  literals: number;
  /** Slot, value, slot, value... */
  pins: number[];
  plan: Plan;
  next: Shape<Plan> | undefined;
}

export const NUMBER = /0+x[\da-f]+|\d+(?:[.,]\d+)?/g;
const MAX_NUMBERS = 4096;
const MAX_SHAPES = 20_000;
const HASH_FACTOR = 0x01000193;
const ZERO = 48;
const NINE = 57;
const DOT = 46;
const COMMA = 44;
const LETTER_A = 97;
const LETTER_F = 102;
const LETTER_X = 120;
