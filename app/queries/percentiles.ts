import quickselect from 'quickselect';
import { rowCount, type Slice } from '../model/run';

/** Exact percentiles of the pauses' durations, by nearest rank. `percentiles` must ascend. */
export function pausePercentiles(slices: readonly Slice[], percentiles: readonly number[]): number[] {
  const durations = new Float64Array(rowCount(slices));
  let filled = 0;
  for (const { tables, from, to } of slices) {
    durations.set(tables.pauses.columns.duration.subarray(from, to), filled);
    filled += to - from;
  }
  return percentilesOf(durations, percentiles);
}

const ascending = (a: number, b: number): number => a - b;

/** The same of any durations, which it reorders. */
export function percentilesOf(durations: Float64Array, percentiles: readonly number[]): number[] {
  let settled = 0;
  return percentiles.map((percentile) => {
    if (durations.length === 0) return NaN;
    // Without the epsilon, 99.9% of 1,000 rounds up to the 1,000th.
    const rank = Math.max(0, Math.ceil((percentile * durations.length) / 100 - 1e-9) - 1);
    // The library's types know only arrays, but it only indexes.
    quickselect(durations as unknown as number[], rank, settled, durations.length - 1, ascending);
    settled = rank;
    return durations[rank];
  });
}
