import type { HeapFigures } from '../../api/figures';
import type { Run, Slice } from '../../model/run';
import { visitHeapFlows } from '../heap-flows';
import { known, larger, plus } from '../numbers';

export function heapFigures(run: Run, slices: readonly Slice[]): HeapFigures | null {
  if (slices.length === 0) return null;
  const largest = (column: 'before' | 'after' | 'capacity' | 'metaspace'): number => {
    let max = NaN;
    for (const { tables, from, to } of slices) {
      const cells = tables.heap.columns[column];
      for (let row = from; row < to; row++) max = larger(max, cells[row]);
    }
    return max;
  };

  const flow = { allocated: 0, allocatingMs: 0, promoted: NaN, elapsedMs: 0 };
  for (const slice of slices) {
    visitHeapFlows(run, slice, (_end, elapsedMs, allocated, promoted) => {
      flow.elapsedMs += elapsedMs;
      flow.promoted = plus(flow.promoted, promoted);
      if (Number.isNaN(allocated)) return;
      flow.allocated += allocated;
      flow.allocatingMs += elapsedMs;
    });
  }

  const maxAfterBytes = largest('after');
  // A rate from a few stretches, such as Shenandoah's fallback pauses, is not the range's.
  const isRepresentative = flow.allocatingMs > flow.elapsedMs / 2;
  return {
    maxUsedBytes: larger(largest('before'), maxAfterBytes),
    maxAfterBytes,
    maxCapacityBytes: known(largest('capacity')),
    maxMetaspaceBytes: known(largest('metaspace')),
    allocatedBytesPerSecond: isRepresentative ? known((flow.allocated * 1000) / flow.allocatingMs) : null,
    promotedBytesPerSecond: known((flow.promoted * 1000) / flow.elapsedMs),
  };
}
