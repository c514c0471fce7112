import type { Trace } from '../../api/charts';
import type { Run, TimedSlice } from '../../model/run';
import { visitHeapFlows } from '../heap-flows';
import { plus } from '../numbers';
import { Peaks, type Buckets } from './buckets';

const HEAP_TRACES = [
  ['Before GC', 'before'],
  ['After GC', 'after'],
  ['Capacity', 'capacity'],
  ['Young after GC', 'youngAfter'],
  ['Old after GC', 'oldAfter'],
  ['Metaspace', 'metaspace'],
] as const;

/** Each slice is at most one VM's life, so the line breaks between slices. */
export function traceOf(name: string, pieces: number[][]): Trace[] {
  const points = pieces
    .filter((piece) => piece.length > 0)
    .flatMap((piece) => [...piece, piece[piece.length - 2], NaN]);
  return points.length > 0 ? [{ name, points: Float64Array.from(points.slice(0, -2)) }] : [];
}

export function heapTraces(run: Run, buckets: Buckets): Trace[] {
  const slices = run.timedSlices('heap', buckets.range);
  return HEAP_TRACES.flatMap(([name, column]) => {
    const pieces = slices.map(({ tables, from, to, shift }) => {
      const peaks = new Peaks(buckets);
      const { end, [column]: bytes } = tables.heap.columns;
      for (let row = from; row < to; row++) peaks.add(end[row] + shift, bytes[row]);
      return peaks.points();
    });
    return traceOf(name, pieces);
  });
}

export function rateTraces(run: Run, buckets: Buckets): Trace[] {
  const rates = run.timedSlices('heap', buckets.range).map((slice) => ratesOf(run, slice, buckets));
  return [
    ...traceOf(
      'Allocation',
      rates.map(({ allocation }) => allocation),
    ),
    ...traceOf(
      'Promotion',
      rates.map(({ promotion }) => promotion),
    ),
  ];
}

function ratesOf(run: Run, slice: TimedSlice, buckets: Buckets): { allocation: number[]; promotion: number[] } {
  const sums = (): Float64Array => new Float64Array(buckets.count).fill(NaN);
  const [times, elapsed, allocated, promoted] = [sums(), sums(), sums(), sums()];
  visitHeapFlows(run, slice, (end, elapsedMs, allocatedBytes, promotedBytes) => {
    const bucket = buckets.indexOf(end + slice.shift);
    times[bucket] = end + slice.shift;
    elapsed[bucket] = plus(elapsed[bucket], elapsedMs);
    allocated[bucket] = plus(allocated[bucket], allocatedBytes);
    promoted[bucket] = plus(promoted[bucket], promotedBytes);
  });
  const perSecond = (bytes: Float64Array): number[] =>
    [...bytes].flatMap((sum, bucket) =>
      sum >= 0 && elapsed[bucket] > 0 ? [times[bucket], (sum * 1000) / elapsed[bucket]] : [],
    );
  return { allocation: perSecond(allocated), promotion: perSecond(promoted) };
}
