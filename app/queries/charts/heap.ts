import type { Trace } from '../../api/charts';
import type { Run, TimedSlice } from '../../model/run';
import { pauseFigures } from '../figures/pauses';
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

/** What one unbroken line is drawn through. */
interface Piece {
  slices: TimedSlice[];
  buckets: Buckets;
}

/** A line breaks between the lives of VMs, except for those that follow each other within one bucket. */
function piecesOf(run: Run, buckets: Buckets): Piece[] {
  const pieces: Piece[] = [];
  let lastBucket = NaN;
  for (const slice of run.timedSlices('heap', buckets.range)) {
    const { end } = slice.tables.heap.columns;
    const span = { from: end[slice.from] + slice.shift, to: end[slice.to - 1] + slice.shift };
    const [first, last] = [buckets.indexOf(span.from), buckets.indexOf(span.to)];
    const onlyBucket = first === last ? first : NaN;
    if (onlyBucket === lastBucket) pieces[pieces.length - 1].slices.push(slice);
    else pieces.push({ slices: [slice], buckets: buckets.covering(span) });
    lastBucket = onlyBucket;
  }
  return pieces;
}

/** The line breaks between pieces. */
export function traceOf(name: string, pieces: number[][]): Trace[] {
  const points = pieces
    .filter((piece) => piece.length > 0)
    .flatMap((piece) => [...piece, piece[piece.length - 2], NaN]);
  return points.length > 0 ? [{ name, points: Float64Array.from(points.slice(0, -2)) }] : [];
}

export function heapTraces(run: Run, buckets: Buckets): Trace[] {
  const pieces = piecesOf(run, buckets);
  return HEAP_TRACES.flatMap(([name, column]) =>
    traceOf(
      name,
      pieces.map((piece) => peaksOf(piece, column)),
    ),
  );
}

function peaksOf({ slices, buckets }: Piece, column: (typeof HEAP_TRACES)[number][1]): number[] {
  const peaks = new Peaks(buckets);
  for (const { tables, from, to, shift } of slices) {
    const { end, [column]: bytes } = tables.heap.columns;
    for (let row = from; row < to; row++) peaks.add(end[row] + shift, bytes[row]);
  }
  return peaks.points();
}

export function rateTraces(run: Run, buckets: Buckets): Trace[] {
  const rates = piecesOf(run, buckets).map((piece) => ratesOf(run, piece));
  return [
    ...traceOf(
      pauseFigures(run, null).heap?.allocatedInWholePages ? 'Allocation in whole pages' : 'Allocation',
      rates.map(({ allocation }) => allocation),
    ),
    ...traceOf(
      'Promotion',
      rates.map(({ promotion }) => promotion),
    ),
  ];
}

function ratesOf(run: Run, { slices, buckets }: Piece): { allocation: number[]; promotion: number[] } {
  const sums = (): Float64Array => new Float64Array(buckets.count).fill(NaN);
  const [times, elapsed, allocated, promoted] = [sums(), sums(), sums(), sums()];
  for (const slice of slices)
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
