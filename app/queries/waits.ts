import type { Run, Slice } from '../model/run';
import { firstAtLeast } from '../model/table';
import { waitMechanisms } from '../model/tables';
import type { Range } from '../model/time';

const PINNED = waitMechanisms.indexOf('pinned');

/** Calls `visit` for each lock wait, or each pinning, of a slice that touches the range. Times are on the axis. */
export function visitWaits(
  { tables, from, to, placement }: Slice,
  range: Range | null,
  which: 'locks' | 'pinning',
  visit: (row: number, start: number, stop: number) => void,
): void {
  const { end, duration, mechanism } = tables.waits.columns;
  const shift = placement.shift ?? 0;
  const latestStart = range && placement.shift !== null ? range.to : Infinity;
  const wantsPinning = which === 'pinning';
  for (let row = from; row < to; row++) {
    const stop = end[row] + shift;
    if (stop - duration[row] <= latestStart && (mechanism[row] === PINNED) === wantsPinning)
      visit(row, stop - duration[row], stop);
  }
}

/** The stretches of the axis in which a wait over the threshold would have been recorded, by VM. */
export function recordedSpans(run: Run): Range[] {
  return run.alignment.placements
    .filter(
      ({ dataset, shift }) =>
        shift !== null && (dataset.facts.lockThresholdMs !== undefined || dataset.tables.waits.length > 0),
    )
    .map(({ dataset, shift }) => ({ from: dataset.from + (shift ?? 0), to: dataset.to + (shift ?? 0) }));
}

/** How much of any stretch of the axis lay in stop-the-world pauses. */
export class StoppedTime {
  private readonly ends: Float64Array;
  /** The time in all pauses before each, and after the last. */
  private readonly sums: Float64Array;
  private cursor = 0;

  private constructor(run: Run) {
    const pauses: [end: number, duration: number][] = [];
    for (const { tables, from, to, shift, placement } of run.timedSlices('pauses', null)) {
      const { end, duration } = tables.pauses.columns;
      for (let row = from; row < to && placement.dataset.clock !== 'order'; row++)
        pauses.push([end[row] + shift, duration[row]]);
    }
    pauses.sort((a, b) => a[0] - b[0]);
    this.ends = Float64Array.from(pauses, ([end]) => end);
    this.sums = new Float64Array(pauses.length + 1);
    pauses.forEach(([, duration], index) => (this.sums[index + 1] = this.sums[index] + duration));
  }

  /** Null where the run cannot tell. */
  static of(run: Run): StoppedTime | null {
    const knowsPauses = run.alignment.placements.some(
      ({ dataset, shift }) => shift !== null && dataset.facts.logsPauses,
    );
    return knowsPauses ? run.memo('stopped time', () => new StoppedTime(run)) : null;
  }

  between(start: number, stop: number): number {
    return Math.max(0, Math.min(stop - start, this.until(stop) - this.until(start)));
  }

  private until(time: number): number {
    const { ends, sums } = this;
    // Waits come in order, so the pause found last time is mostly the right one again.
    if (!(time <= (ends[this.cursor] ?? Infinity) && time > (ends[this.cursor - 1] ?? -Infinity)))
      this.cursor = firstAtLeast(ends, ends.length, time);
    const next = this.cursor;
    return next === ends.length ? sums[next] : Math.max(sums[next], sums[next + 1] - (ends[next] - time));
  }
}
