import type { Stamp } from '../../../model/time';
import type { LockCounts, Row } from './columns';

/** One printed table. */
export class Snapshot {
  /** By lock, with the stripes of one table summed. */
  readonly locks = new Map<string, LockCounts>();
  windowMs = NaN;
  /** The least time among the rows. A lock that is not listed waited no longer than this. */
  cutoffMs = 0;
  lastLine: number;
  private longestWaitMs = -1;

  constructor(
    readonly stamp: Stamp,
    readonly firstLine: number,
  ) {
    this.lastLine = firstLine;
  }

  /** When the counters were last cleared. */
  get clearedAt(): number {
    return this.stamp.wall - this.windowMs;
  }

  add({ windowMs, ...row }: Row): void {
    this.cutoffMs = this.locks.size === 0 ? row.waitMs : Math.min(this.cutoffMs, row.waitMs);
    // The longest wait has the most digits, and so gives the best window.
    if (row.waitMs > this.longestWaitMs) [this.longestWaitMs, this.windowMs] = [row.waitMs, windowMs];

    const key = [row.name, row.id, row.site].join('\n');
    const sum = this.locks.get(key);
    if (!sum) this.locks.set(key, row);
    else for (const counter of COUNTERS) sum[counter] += row[counter];
  }

  /** Whether both print the same collection, as `conflicts()` and then `conflicts([{combine, false}])` do. */
  repeats(other: Snapshot): boolean {
    if (!Number.isNaN(this.stamp.wall)) return this.stamp.wall === other.stamp.wall;
    return Math.abs(this.windowMs / other.windowMs - 1) < SAME_WINDOW;
  }
}

const COUNTERS = ['tries', 'collisions', 'waitMs'] as const;
const SAME_WINDOW = 1e-5;
/** Counters that add up fall only when a table or process dies. Cleared ones fall about half the time. */
const MOST_FALLS_WHEN_CUMULATIVE = 0.2;

/** Turns a series of snapshots into the waiting that happened between them. */
export class Intervals {
  private baseline = new Map<string, LockCounts>();
  private previousStamp = NaN;
  private clearedAt = NaN;
  private cumulative = false;

  /** `assumeCumulative` decides where stamps and windows cannot. */
  constructor(readonly assumeCumulative: boolean) {}

  /** What happened since the last `advance`, and for how long; the length is NaN if nothing tells it. */
  measure(snapshot: Snapshot): { durationMs: number; locks: LockCounts[] } {
    const sinceLast = snapshot.stamp.wall - this.previousStamp;
    const cumulative = this.isCumulative(snapshot);
    const locks = [...snapshot.locks].map(([key, counts]) => {
      const before = cumulative ? this.baseline.get(key) : undefined;
      const grown = { ...counts };
      // A counter falls when one of the locks behind it dies, which hides what the others gained.
      if (before) for (const counter of COUNTERS) grown[counter] = Math.max(0, counts[counter] - before[counter]);
      return grown;
    });
    const lengths = [sinceLast, snapshot.windowMs].filter((ms) => ms > 0);
    return {
      durationMs: lengths.length > 0 ? Math.min(...lengths) : NaN,
      locks: locks.filter((lock) => COUNTERS.some((counter) => lock[counter] > 0)),
    };
  }

  advance(snapshot: Snapshot): void {
    this.cumulative = this.isCumulative(snapshot);
    if (!this.cumulative) this.baseline.clear();
    for (const [key, counts] of this.baseline) {
      // It would have been listed, so it has died. One of the same name starts from nothing.
      if (!snapshot.locks.has(key) && counts.waitMs > snapshot.cutoffMs) this.baseline.delete(key);
    }
    for (const [key, counts] of snapshot.locks) this.baseline.set(key, counts);
    if (!Number.isNaN(snapshot.clearedAt)) this.clearedAt = snapshot.clearedAt;
    this.previousStamp = snapshot.stamp.wall;
  }

  private isCumulative({ clearedAt }: Snapshot): boolean {
    if (Number.isNaN(this.clearedAt)) return this.assumeCumulative;
    if (Number.isNaN(clearedAt)) return this.cumulative;
    return (
      Math.abs(clearedAt - this.clearedAt) < Math.abs(clearedAt - this.previousStamp) && clearedAt < this.previousStamp
    );
  }
}

/** Judges by its counters alone whether a series was cleared between tables. */
export class Trend {
  private comparisons = 0;
  private falls = 0;

  get cumulative(): boolean {
    return this.falls <= this.comparisons * MOST_FALLS_WHEN_CUMULATIVE;
  }

  with(before: Snapshot | undefined, after: Snapshot): Trend {
    const trend = Object.assign(new Trend(), this);
    for (const [key, earlier] of before?.locks ?? []) {
      const later = after.locks.get(key);
      if (!later) continue;
      trend.comparisons++;
      if (
        later.waitMs < earlier.waitMs ||
        later.collisions < earlier.collisions ||
        after.windowMs < (before?.windowMs ?? 0) * 0.9
      )
        trend.falls++;
    }
    return trend;
  }
}
