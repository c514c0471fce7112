import { ATOM, bracketsOpened, continuesTerm, inErlangSpelling, unquote } from '../syntax';
import { namesOf, type Row } from './printout';

/** One lock as the VM reports it, summed over the places that take it. */
export interface RawLock {
  name: string;
  id: string;
  tries: number;
  collisions: number;
  waitUs: number;
}

/** The VM reports every lock that it has. These are the ones that waited, with the other stripes of their tables. */
export function waitedLocks(locks: readonly RawLock[]): RawLock[] {
  const group = ({ name, id }: RawLock): string => Object.values(namesOf(name, id)).join('\n');
  const waited = new Set(locks.filter(({ collisions, waitUs }) => collisions > 0 || waitUs > 0).map(group));
  return locks.filter((lock) => waited.has(group(lock)));
}

export function rowOf({ name, id, tries, collisions, waitUs }: RawLock, windowUs: number): Row {
  const window = { ms: windowUs / 1000, errorMs: 0 };
  return { ...namesOf(name, id), printedId: '', tries, collisions, waitMs: waitUs / 1000, window };
}

const START = /^\s*\[(?:\{:?duration,|duration:)\s*\{(\d+),\s*(\d+)\}\}?,/;
const LOCK = String.raw`\{(${ATOM}),\s*(${ATOM}|[^\s,]+),\s*(?:mutex|rw_mutex|spinlock|rw_spinlock|proclock),`;
const PLACE = String.raw`\{(\d+),\s*(\d+),\s*\{(\d+),\s*(\d+),\s*\d+\}\}`;
const LOCK_OR_PLACE = new RegExp(`${LOCK}|${PLACE}`, 'g');

/** The term that `lcnt:rt_collect` returns, as it is printed over thousands of lines. */
export class CollectedTerm {
  private readonly pieces: string[] = [];
  private depth = 0;

  private constructor(readonly windowUs: number) {}

  static startingWith(text: string): CollectedTerm | null {
    const start = START.exec(text);
    if (!start) return null;
    const term = new CollectedTerm(microseconds(start[1], start[2]));
    return term.accept(` ${text}`) ? term : null;
  }

  get isComplete(): boolean {
    return this.depth <= 0;
  }

  /** False for a line that is no part of the term. */
  accept(text: string): boolean {
    const piece = inErlangSpelling(text);
    if (!continuesTerm(piece)) return false;
    this.pieces.push(piece);
    this.depth += bracketsOpened(piece);
    return true;
  }

  /** Null if the shell left some out. */
  locks(): RawLock[] | null {
    const text = this.pieces.join('');
    if (text.includes('...')) return null;
    const locks: RawLock[] = [];
    for (const [, name, id, tries, collisions, seconds, nanoseconds] of text.matchAll(LOCK_OR_PLACE)) {
      const lock = locks.at(-1);
      if (name) locks.push({ name: unquote(name), id: unquote(id), tries: 0, collisions: 0, waitUs: 0 });
      else if (lock) {
        lock.tries += Number(tries);
        lock.collisions += Number(collisions);
        lock.waitUs += microseconds(seconds, nanoseconds);
      }
    }
    return locks.length > 0 ? locks : null;
  }
}

/** Rounded down as lcnt does, so that its tables of the same collection agree. */
function microseconds(seconds: string, nanoseconds: string): number {
  return Number(seconds) * 1e6 + Math.floor(Number(nanoseconds) / 1000);
}
