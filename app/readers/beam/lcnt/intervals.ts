import { COUNTERS, type LockCounts } from './printout';
import type { Snapshot } from './snapshot';

/** Nobody collects more often than this, so a window that grew by less began again. */
const SHORTEST_INTERVAL_MS = 100;
/** Counters that add up fall only when a table or process dies. Cleared ones fall about half the time. */
const MOST_FALLS_WHEN_CUMULATIVE = 0.2;
/** More than these cannot change the verdict, and a live series would have to be kept whole for them. */
const ENOUGH_COMPARISONS = 5000;

/** Turns a series of snapshots into the waiting that happened between them. */
export class Intervals {
  private baseline = new Map<string, LockCounts>();
  private previousStamp = NaN;
  private previousWindowMs = NaN;
  private clearedAt = NaN;
  private cumulative = false;

  /** `assumeCumulative` decides where stamps and windows cannot. */
  constructor(readonly assumeCumulative: boolean) {}

  copy(): Intervals {
    const copy = Object.assign(new Intervals(this.assumeCumulative), this);
    copy.baseline = new Map(this.baseline);
    return copy;
  }

  /** What happened since the last `advance`, and for how long; the length is NaN if nothing tells it. */
  measure(snapshot: Snapshot): { durationMs: number; locks: LockCounts[] } {
    const cumulative = this.isCumulative(snapshot);
    const windowGrowth = cumulative ? snapshot.windowMs - this.previousWindowMs : NaN;
    const sinceLast = snapshot.stamp.wall - this.previousStamp || windowGrowth;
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
    this.previousWindowMs = snapshot.windowMs;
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

  get isSettled(): boolean {
    return this.comparisons >= ENOUGH_COMPARISONS;
  }

  with(before: Snapshot | undefined, after: Snapshot): Trend {
    const trend = Object.assign(new Trend(), this);
    if (!before || this.isSettled) return trend;
    const mostGrowthMs = after.window.ms - before.window.ms + after.window.errorMs + before.window.errorMs;
    for (const [key, earlier] of before.locks) {
      const later = after.locks.get(key);
      if (!later) continue;
      trend.comparisons++;
      if (later.waitMs < earlier.waitMs || later.collisions < earlier.collisions || mostGrowthMs < SHORTEST_INTERVAL_MS)
        trend.falls++;
    }
    return trend;
  }
}
