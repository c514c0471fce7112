import type { Stamp } from '../../../model/time';

/** One lock, or several that share all three names. What was not printed is NaN or ''. */
export interface LockCounts {
  name: string;
  /** The ETS table, for the locks that carry one. */
  id: string;
  site: string;
  tries: number;
  collisions: number;
  waitMs: number;
}

/** The time since the counters were cleared. A table tells it only through a rounded percentage. */
export interface Window {
  ms: number;
  /** How far off `ms` can be. */
  errorMs: number;
}

export interface Row extends LockCounts {
  /** Also where it is no name: in combined output it is the number of locks in the class. */
  printedId: string;
  window: Window;
}

export const UNKNOWN_WINDOW: Window = { ms: NaN, errorMs: Infinity };
export const COUNTERS = ['tries', 'collisions', 'waitMs'] as const;

const TABLE_LOCK = /^(?:db_tab|db_tab_fix|db_hash_slot)$/;

/** What names a lock of the class `name` whose id prints as `id`. */
export function namesOf(name: string, id: string, location = ''): Pick<LockCounts, 'name' | 'id' | 'site'> {
  const label = /^(?:\d+|\[\]|undefined)$/.test(id) ? '' : id;
  return TABLE_LOCK.test(name) ? { name, id: label, site: location } : { name, id: '', site: location || label };
}

export function keyOf({ name, id, site }: LockCounts): string {
  return `${name}\n${id}\n${site}`;
}

/** Adds a lock to the sums, in which the stripes of one table fall together. */
export function addTo(sums: Map<string, LockCounts>, lock: LockCounts, key = keyOf(lock)): void {
  const { name, id, site, tries, collisions, waitMs } = lock;
  const sum = sums.get(key);
  if (sum) for (const counter of COUNTERS) sum[counter] += lock[counter];
  else sums.set(key, { name, id, site, tries, collisions, waitMs });
}

/** One table, or whatever else one call of lcnt prints. */
export class Printout {
  readonly locks = new Map<string, LockCounts>();
  window = UNKNOWN_WINDOW;
  /** The row that waited longest. */
  top: Row | null = null;
  /** The least time among the rows. A lock that is not listed waited no longer than this. */
  cutoffMs = 0;
  lastLine: number;

  /**
   * `form` is equal for printouts with the same columns. One that `isOfOneLock` is one of the many tables
   * that `inspect` prints with `locations`.
   */
  constructor(
    readonly form: string,
    readonly stamp: Stamp,
    readonly firstLine: number,
    readonly isOfOneLock = false,
  ) {
    this.lastLine = firstLine;
  }

  add(row: Row): void {
    this.cutoffMs = this.top ? Math.min(this.cutoffMs, row.waitMs) : row.waitMs;
    if (!this.top || row.waitMs > this.top.waitMs) this.top = row;
    if (row.window.errorMs < this.window.errorMs) this.window = row.window;
    addTo(this.locks, row);
  }
}
