import type { Placement } from '../model/alignment';
import { instanceOf, instancesOf } from '../model/instances';
import { rowCount, type Run, type Slice } from '../model/run';
import { firstAtLeast } from '../model/table';
import type { Range } from '../model/time';

/** In `waitMechanisms`. The build copies a literal into other chunks, whose loops would otherwise call a getter for each row. */
export const PINNED = 2;
const NEAR_PAUSES = 8;
export const ALL_TIME: Range = { from: -Infinity, to: Infinity };

/** Starting, dumping or stopping a recording holds it, and what waits is the recorder's periodic thread. */
export function isRecorderLock(className: string): boolean {
  return className.startsWith('jdk.jfr.internal.PlatformRecord');
}

/** Waits with no place on the axis are in every range. */
export function windowOf({ placement }: Pick<Slice, 'placement'>, range: Range | null): Range {
  return range && placement.shift !== null ? range : ALL_TIME;
}

/** The stretches of the axis in which a wait over the threshold would have been recorded, by VM. */
export function recordedSpans(run: Run): Range[] {
  return run
    .memo('recorders of waits', () =>
      run.alignment.placements.filter(
        ({ dataset, shift }) =>
          shift !== null && (dataset.facts.lockThresholdsMs !== undefined || dataset.tables.waits.length > 0),
      ),
    )
    .map(({ dataset, shift }) => ({ from: dataset.from + (shift ?? 0), to: dataset.to + (shift ?? 0) }));
}

/** How much of any stretch of the axis lay in stop-the-world pauses. */
export class StoppedTime {
  private readonly ends: Float64Array;
  /** The time in all pauses before each, and after the last. */
  private readonly sums: Float64Array;
  /** The time without pauses that was looked at last. */
  readonly running: Range = { from: Infinity, to: -Infinity };

  /** The first pause that did not end before the time that was looked at last. */
  private next = 0;

  private constructor(run: Run) {
    const slices = run.timedSlices('pauses', null).filter(({ placement }) => placement.dataset.clock !== 'order');
    const ends = new Float64Array(rowCount(slices));
    const durations = new Float64Array(ends.length);
    let count = 0;
    for (const { tables, from, to, shift } of slices) {
      const { end, duration } = tables.pauses.columns;
      durations.set(duration.subarray(from, to), count);
      for (let row = from; row < to; row++) ends[count++] = end[row] + shift;
    }
    const order = Array.from(ends.keys()).sort((a, b) => ends[a] - ends[b]);
    this.ends = new Float64Array(count);
    this.sums = new Float64Array(count + 1);
    for (let rank = 0; rank < count; rank++) {
      this.ends[rank] = ends[order[rank]];
      this.sums[rank + 1] = this.sums[rank] + durations[order[rank]];
    }
  }

  /** For the VM of some evidence. Null where the run cannot tell. */
  static of(whole: Run, placement: Placement): StoppedTime | null {
    const run = instanceOf(whole, placement);
    if (instancesOf(run).length > 0) return null;
    const knowsPauses = run.alignment.placements.some(
      ({ dataset, shift }) => shift !== null && dataset.facts.logsPauses,
    );
    return knowsPauses ? run.memo('stopped time', () => new StoppedTime(run)) : null;
  }

  between(start: number, stop: number): number {
    // Waits come in order, so most lie between the same two pauses as the one before.
    if (start >= this.running.from && stop <= this.running.to) return 0;
    const before = this.until(start);
    return Math.max(0, Math.min(stop - start, this.until(stop) - before));
  }

  private until(time: number): number {
    const { ends, sums } = this;
    // The last answer is mostly a step or two away.
    let { next } = this;
    if (
      (next + NEAR_PAUSES < ends.length && ends[next + NEAR_PAUSES] < time) ||
      (next >= NEAR_PAUSES && ends[next - NEAR_PAUSES] >= time)
    )
      next = firstAtLeast(ends, ends.length, time);
    while (next > 0 && ends[next - 1] >= time) next--;
    while (next < ends.length && ends[next] < time) next++;
    this.next = next;
    this.running.from = next > 0 ? ends[next - 1] : -Infinity;
    this.running.to = next < ends.length ? ends[next] - (sums[next + 1] - sums[next]) : Infinity;
    return next === ends.length ? sums[next] : Math.max(sums[next], sums[next + 1] - (ends[next] - time));
  }
}
