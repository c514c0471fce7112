import type { HeapFigures } from '../../api/figures';
import type { Run, Slice } from '../../model/run';
import { inBlocks } from '../../model/table';
import { countsWholePages, HeapFlows } from '../heap-flows';
import { known } from '../numbers';

export function heapFigures(run: Run, slices: readonly Slice[]): HeapFigures | null {
  if (slices.length === 0) return null;
  const sums = new HeapSums();
  for (const slice of slices) {
    const flows = new HeapFlows(run, slice);
    inBlocks(slice, (from, to) => sums.add(slice, flows, from, to));
  }
  // A rate from a few stretches, such as Shenandoah's fallback pauses, is not the range's.
  const isRepresentative = sums.allocatingMs > sums.elapsedMs / 2;
  return {
    maxUsedBytes: Math.max(sums.before, sums.after),
    maxAfterBytes: sums.after,
    maxCapacityBytes: known(sums.capacity),
    maxMetaspaceBytes: known(sums.metaspace),
    allocatedBytesPerSecond: isRepresentative ? known((sums.allocated * 1000) / sums.allocatingMs) : null,
    allocatedInWholePages: slices.some(countsWholePages),
    promotedBytesPerSecond: sums.promotions > 0 ? known((sums.promoted * 1000) / sums.elapsedMs) : null,
  };
}

class HeapSums {
  // The largest of each column.
  before = -Infinity;
  after = -Infinity;
  capacity = -Infinity;
  metaspace = -Infinity;

  allocated = 0;
  allocatingMs = 0;
  promoted = 0;
  promotions = 0;
  elapsedMs = 0;

  add({ tables }: Slice, flows: HeapFlows, from: number, to: number): void {
    const { before, after, capacity, metaspace } = tables.heap.columns;
    for (let row = from; row < to; row++) {
      if (before[row] > this.before) this.before = before[row];
      if (after[row] > this.after) this.after = after[row];
      if (capacity[row] > this.capacity) this.capacity = capacity[row];
      if (metaspace[row] > this.metaspace) this.metaspace = metaspace[row];
      if (!flows.followsAnother(row)) continue;
      const elapsedMs = flows.elapsedMs(row);
      const allocated = flows.allocated(row);
      const promoted = flows.promoted(row);
      this.elapsedMs += elapsedMs;
      if (allocated >= 0) {
        this.allocated += allocated;
        this.allocatingMs += elapsedMs;
      }
      if (promoted >= 0) {
        this.promoted += promoted;
        this.promotions++;
      }
    }
  }
}
