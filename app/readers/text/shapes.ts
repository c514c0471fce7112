import { detach } from '../../model/strings';
import { newlineFrom } from './byte-search';
import { isDigit, numbers, readNumber } from './numbers';
import { Sample } from './sample';
import { endOf, skeletonOf, type Skeleton } from './skeleton';
import { bytes, utf8 } from './utf8-view';

const MAX_SHAPES = 20_000;
/** The history holds the wordings of the last three lines, and stays a small integer. */
const WORDING_BITS = 10;
const HISTORY_MASK = (1 << (3 * WORDING_BITS)) - 1;
const CONTEXT_BITS = 11;
/** So many shapes are remembered to have followed each history. */
const GUESSES = 6;
const GOLDEN_RATIO = 0x9e3779b1 | 0;
const HASH_FACTOR = 0x01000193;
const NEWLINE = 10;
const CARRIAGE_RETURN = 13;
const SPACE = 32;
const ZERO = 48;

interface Shape<Plan> extends Skeleton {
  plan: Plan;
  /** Whether it is only the beginning of a line, whose rest does not matter. */
  isOpen: boolean;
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
  nextLine = 0;
  private readonly byHash = new Map<number, Shape<Plan>>();
  private shapeCount = 0;
  private history = 0;
  /** The shapes that followed each history, latest first, and where those of the present one begin. */
  private readonly guesses = new Array<Shape<Plan> | null>(GUESSES << CONTEXT_BITS).fill(null);
  private firstGuess = 0;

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
    let shape = this.guesses[this.firstGuess];
    if (!shape || !this.matches(shape)) {
      const plan = this.shortcut?.(text.slice(start, end));
      if (plan !== undefined) return plan;
      shape = this.find(text, start, end, null);
    }
    return this.advance(shape);
  }

  /** Notes a line that has this plan whatever follows its beginning, which ends in a blank, as no whole line does. */
  noteBeginning(text: string, start: number, end: number, plan: Plan): void {
    utf8.select(text, start, end);
    const shape = this.guesses[this.firstGuess];
    this.advance(shape && this.matches(shape) ? shape : this.find(text, start, end, plan));
  }

  /**
   * For a line of the piece that `utf8` has loaded, whose end is not known: its plan if it has a shape that
   * is likely here, or else null. `utf8` has then selected it, and `nextLine` is set.
   */
  likelyPlanAt(start: number, limit: number): Plan | null {
    for (let guess = this.firstGuess, last = guess + GUESSES; guess < last; guess++) {
      const shape = this.guesses[guess];
      if (!shape) break;
      if (this.fillsLine(shape, start, limit)) return this.advance(shape);
    }
    return null;
  }

  private advance(shape: Shape<Plan>): Plan {
    if (this.guesses[this.firstGuess] !== shape) this.guessFirst(shape);
    this.history = ((this.history << WORDING_BITS) | shape.wording) & HISTORY_MASK;
    this.firstGuess = (Math.imul(this.history, GOLDEN_RATIO) >>> (32 - CONTEXT_BITS)) * GUESSES;
    return shape.plan;
  }

  private guessFirst(shape: Shape<Plan>): void {
    const { guesses, firstGuess } = this;
    let guess = firstGuess;
    while (guess < firstGuess + GUESSES - 1 && guesses[guess] !== shape) guess++;
    for (; guess > firstGuess; guess--) guesses[guess] = guesses[guess - 1];
    guesses[firstGuess] = shape;
  }

  private matches(shape: Shape<Plan>): boolean {
    return endOf(shape, utf8.start, utf8.end) === utf8.end && keepsPins(shape);
  }

  private fillsLine(shape: Shape<Plan>, start: number, limit: number): boolean {
    let at = endOf(shape, start, limit);
    if (at < 0 || !keepsPins(shape)) return false;
    utf8.start = start;
    utf8.end = at;
    if (shape.isOpen) at = newlineFrom(at, limit);
    while (bytes[at] === SPACE || bytes[at] === CARRIAGE_RETURN) at++;
    this.nextLine = at + 1;
    return bytes[at] === NEWLINE;
  }

  private find(text: string, start: number, end: number, planOfBeginning: Plan | null): Shape<Plan> {
    const hash = this.hash();
    const first = this.byHash.get(hash) ?? null;
    for (let shape = first; shape; shape = shape.withSameHash) if (this.matches(shape)) return shape;

    const { from, to, round } = skeletonOf(utf8.start, utf8.end);
    const sample = new Sample(detach(text.slice(start, end)));
    const plan = planOfBeginning ?? this.plan(sample);
    const isOpen = planOfBeginning !== null;
    const pins = sample.pinnedSlots.flatMap((slot) => [slot, numbers[slot]]);
    const shape = { from, to, round, plan, isOpen, wording: wordingOfLine(), pins, withSameHash: first };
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
      at = isNumber ? readNumber(at, 0) : at + 1;
    }
    // Thirty bits stay a small integer, which V8 looks up without allocating.
    return hash >> 2;
  }
}

function wordingOfLine(): number {
  let hash = 0;
  for (let at = utf8.start; at < utf8.end; at++)
    if (bytes[at] > ZERO + 9) hash = Math.imul(hash ^ bytes[at], HASH_FACTOR);
  return hash >>> (32 - WORDING_BITS);
}

function keepsPins({ pins }: Shape<unknown>): boolean {
  for (let index = 0; index < pins.length; index += 2) if (numbers[pins[index]] !== pins[index + 1]) return false;
  return true;
}
