import type { NamedDurations } from '../../api/figures';
import type { Run, Slice } from '../../model/run';
import { NO_STRING, type StringId, type StringPool } from '../../model/strings';
import { inBlocks } from '../../model/table';
import type { EventTable, EventTableName } from '../../model/tables';

/** Counts and sums durations by name. */
export class Tally {
  private readonly counts: Float64Array;
  private readonly totals: Float64Array;
  private readonly maxima: Float64Array;

  constructor(private readonly strings: StringPool) {
    this.counts = new Float64Array(strings.size);
    this.totals = new Float64Array(strings.size);
    this.maxima = new Float64Array(strings.size);
  }

  add(name: StringId, ms: number): void {
    this.counts[name]++;
    this.totals[name] += ms;
    if (ms > this.maxima[name]) this.maxima[name] = ms;
  }

  addRows(names: Uint32Array, durations: Float64Array, from: number, to: number): void {
    const { counts, totals, maxima } = this;
    for (let row = from; row < to; row++) {
      const name = names[row];
      counts[name]++;
      totals[name] += durations[row];
      if (durations[row] > maxima[name]) maxima[name] = durations[row];
    }
  }

  /** For events that a log has already summed. */
  addSum(name: StringId, count: number, totalMs: number, maxMs: number): void {
    this.counts[name] += count;
    this.totals[name] += totalMs;
    this.maxima[name] = Math.max(this.maxima[name], maxMs);
  }

  /** Most time first. What has no name is listed as `unnamed`, or left out. */
  ranking(unnamed?: string): NamedDurations[] {
    const rows: NamedDurations[] = [];
    this.counts.forEach((count, id) => {
      const name = id === NO_STRING ? unnamed : this.strings.textOf(id);
      if (count > 0 && name) rows.push({ name, count, totalMs: this.totals[id], maxMs: this.maxima[id] });
    });
    return rows.sort((a, b) => b.totalMs - a.totalMs);
  }
}

export function tallyByKind(run: Run, name: EventTableName, slices: readonly Slice[]): Tally {
  const tally = new Tally(run.strings);
  for (const { tables, from, to } of slices) {
    const { kind, duration } = (tables[name] as EventTable).columns;
    inBlocks({ from, to }, (first, last) => tally.addRows(kind, duration, first, last));
  }
  return tally;
}

export function hasUntimed(slices: readonly Slice[]): boolean {
  return slices.some(({ placement }) => placement.shift === null);
}
