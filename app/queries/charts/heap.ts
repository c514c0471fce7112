import type { Trace } from '../../api/charts';
import type { Run, TimedSlice } from '../../model/run';
import type { Range } from '../../model/time';
import { countsWholePages, visitHeapFlows } from '../heap-flows';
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

/** A shorter life is too narrow to draw as a line of its own. */
const LEAST_BUCKETS = 4;

/** What one unbroken line is drawn through. */
interface Piece {
  slices: TimedSlice[];
  buckets: Buckets;
}

/** A line breaks between the lives of VMs, except for narrow ones that follow each other closely. */
function piecesOf(run: Run, buckets: Buckets): Piece[] {
  const narrow = buckets.startOf(LEAST_BUCKETS) - buckets.startOf(0);
  const pieces: { slices: TimedSlice[]; span: Range }[] = [];
  let lastStart = NaN;
  for (const slice of run.timedSlices('heap', buckets.range)) {
    const { end } = slice.tables.heap.columns;
    const [from, to] = [end[slice.from] + slice.shift, end[slice.to - 1] + slice.shift];
    const last = pieces.at(-1);
    if (last && from >= last.span.to && to - lastStart < narrow) {
      last.slices.push(slice);
      last.span.to = to;
    } else pieces.push({ slices: [slice], span: { from, to } });
    lastStart = from;
  }
  return pieces.map(({ slices, span }) => ({ slices, buckets: buckets.covering(span) }));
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
      run.slices('heap', null).some(countsWholePages) ? 'Allocated pages' : 'Allocation',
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
