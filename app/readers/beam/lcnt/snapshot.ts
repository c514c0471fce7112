import { ALL_LOCKS } from '../../../model/lock-windows';
import type { Stamp } from '../../../model/time';
import {
  addTo,
  COUNTERS,
  keyOf,
  UNKNOWN_WINDOW,
  type LockCounts,
  type Printout,
  type Row,
  type Window,
} from './printout';

/** A window that is known less well than this is not shown. */
const USABLE_ERROR = 0.06;
/** Two windows that are known this well agree by chance too rarely to matter. */
const TELLING_ERROR = 1e-4;
/** lcnt rounds each time down to the microsecond before it adds them up. */
const SAME_WAIT = 1e-4;
/** Waiting that the best printout leaves out gets a row of its own from this share of its class on. */
const NOTABLE_REMAINDER = 0.01;

/** The sums of one call of lcnt. */
interface View {
  first: Printout;
  locks: Map<string, LockCounts>;
  /** Of the tables of single locks that were added up here. One that recurs begins another call. */
  tops: Set<string>;
}

/** One collection of the counters, however often and in whatever forms it was printed. */
export class Snapshot {
  stamp: Stamp;
  firstLine: number;
  lastLine = 0;
  window: Window = UNKNOWN_WINDOW;
  /** A lock that is not listed waited no longer than this. */
  cutoffMs = 0;
  private views: View[] = [];
  private merged: Map<string, LockCounts> | null = null;

  constructor(first: Printout) {
    this.stamp = first.stamp;
    this.firstLine = first.firstLine;
    this.add(first);
  }

  get windowMs(): number {
    return this.window.errorMs < this.window.ms * USABLE_ERROR ? this.window.ms : NaN;
  }

  /** When the counters were last cleared. */
  get clearedAt(): number {
    return this.stamp.wall - this.windowMs;
  }

  /** Each class of locks as the most telling printout has it. */
  get locks(): Map<string, LockCounts> {
    return (this.merged ??= this.views.length === 1 ? this.views[0].locks : merge(this.views));
  }

  add(printout: Printout): void {
    const { top } = printout;
    const topKey = printout.isOfOneLock && top && top.waitMs > 0 ? `${keyOf(top)} ${top.tries} ${top.waitMs}` : null;
    let view = this.views.at(-1);
    if (!view || !(printout.isOfOneLock && view.first.isOfOneLock) || (topKey && view.tops.has(topKey)))
      this.views.push((view = { first: printout, locks: new Map(), tops: new Set() }));
    for (const [key, lock] of printout.locks) addTo(view.locks, lock, key);
    if (topKey) view.tops.add(topKey);

    if (printout.window.errorMs < this.window.errorMs) this.window = printout.window;
    this.cutoffMs = Math.max(this.cutoffMs, printout.cutoffMs);
    this.lastLine = printout.lastLine;
    this.merged = null;
  }

  /** A copy with one more printout, which may yet turn out not to belong. */
  with(printout: Printout): Snapshot {
    const copy = Object.assign(new Snapshot(printout), this);
    copy.views = copiesOf(this.views);
    copy.add(printout);
    return copy;
  }

  /** Whether a printout that follows shows this collection again. Nothing says so, but its figures can. */
  isShownBy(printout: Printout): boolean {
    const [ours, theirs] = [this.window, printout.window];
    if (Math.abs(ours.ms - theirs.ms) > ours.errorMs + theirs.errorMs + 0.001) return false;
    const tables = this.views.map(({ first }) => first).filter((first) => !first.isOfOneLock);
    if (!printout.isOfOneLock && tables.some(({ top }) => contradict(top, printout.top))) return false;

    const isWindowTelling = [ours, theirs].every(({ ms, errorMs }) => errorMs < ms * TELLING_ERROR);
    if (printout.stamp.wall === this.stamp.wall) return true;
    // Under another stamp, only a print without a new `collect` repeats the last.
    if (!Number.isNaN(printout.stamp.wall)) return isWindowTelling && this.sharesClassWith(printout);
    const isNewForm = tables.every((table) => !mayShareForm(table, printout));
    return isWindowTelling || isNewForm || this.sharesClassWith(printout);
  }

  private sharesClassWith(printout: Printout): boolean {
    const ours = byClass(this.locks);
    return [...byClass(printout.locks)].some(([name, locks]) => {
      const [our, their] = [totalOf(ours.get(name) ?? []), totalOf(locks)];
      return (their.waitMs > 0 || their.collisions > 0) && !differ(our, their, ['collisions', 'waitMs']);
    });
  }
}

function copiesOf(views: readonly View[]): View[] {
  return views.map(({ first, locks, tops }) => ({
    first,
    locks: new Map(Array.from(locks, ([key, lock]) => [key, { ...lock }])),
    tops: new Set(tops),
  }));
}

/** Combined and uncombined tables have the same columns, but only the second has names in them. An empty one could be either. */
function mayShareForm(a: Printout, b: Printout): boolean {
  const hasNames = ({ id, site }: Row): boolean => Boolean(id || site);
  return a.form === b.form && (!a.top || !b.top || hasNames(a.top) === hasNames(b.top));
}

/** Whether the longest waits of two tables are of one lock, and are not the same. */
function contradict(a: Row | null, b: Row | null): boolean {
  if (!a || !b || a.printedId === '' || a.printedId !== b.printedId) return false;
  return keyOf(a) === keyOf(b) && differ(a, b, COUNTERS);
}

type Totals = Pick<LockCounts, (typeof COUNTERS)[number]>;

function differ(a: Totals, b: Totals, counters: readonly (keyof Totals)[]): boolean {
  return counters.some((counter) => Math.abs(a[counter] - b[counter]) > 1e-6);
}

function totalOf(locks: readonly LockCounts[]): Totals {
  const total = { tries: 0, collisions: 0, waitMs: 0 };
  for (const lock of locks) for (const counter of COUNTERS) total[counter] += lock[counter];
  return total;
}

function byClass(locks: ReadonlyMap<string, LockCounts>): Map<string, LockCounts[]> {
  const classes = new Map<string, LockCounts[]>();
  for (const lock of locks.values()) {
    const known = classes.get(lock.name);
    if (known) known.push(lock);
    else classes.set(lock.name, [lock]);
  }
  return classes;
}

function merge(views: readonly View[]): Map<string, LockCounts> {
  const classesOfViews = views.map(({ locks }) => byClass(locks));
  const names = new Set(classesOfViews.flatMap((classes) => [...classes.keys()]));
  const merged = new Map<string, LockCounts>();
  for (const name of names) {
    // A row of several classes overlaps the rows that another printout has for one of them.
    const isCovered =
      name === ALL_LOCKS
        ? names.size > 1
        : classesOfViews.some((classes) => !classes.has(name) && name.split(',').some((part) => classes.has(part)));
    if (isCovered) continue;
    const candidates = classesOfViews.map((classes) => classes.get(name)).filter((locks) => locks !== undefined);
    for (const lock of mostTelling(name, candidates)) addTo(merged, lock);
  }
  return merged;
}

/** Times come first, then tables' names, then completeness, then places in the code. */
function mostTelling(name: string, candidates: readonly LockCounts[][]): LockCounts[] {
  const fullest = candidates.map(totalOf).reduce((a, b) => (b.waitMs > a.waitMs || Number.isNaN(a.waitMs) ? b : a));
  const rank = (locks: readonly LockCounts[]): number => {
    const { waitMs, collisions, tries } = totalOf(locks);
    const merits = [
      waitMs >= 0,
      locks.some(({ id }) => id !== ''),
      waitMs >= fullest.waitMs * (1 - SAME_WAIT),
      collisions >= 0,
      tries >= 0,
      locks.some(({ site }) => site !== ''),
    ];
    return merits.reduce((score, merit) => score * 2 + Number(merit), 0);
  };
  const best = candidates.reduce((a, b) => (rank(b) > rank(a) ? b : a));
  const listed = totalOf(best);
  if (!(fullest.waitMs - listed.waitMs > fullest.waitMs * NOTABLE_REMAINDER)) return best;
  const remainder = { name, id: '', site: '', ...fullest };
  for (const counter of COUNTERS) remainder[counter] = Math.max(0, fullest[counter] - listed[counter]);
  return [...best, remainder];
}
