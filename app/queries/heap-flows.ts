import type { Run, Slice } from '../model/run';
import { firstAtLeast } from '../model/table';

/** `end` is on the dataset's clock. A figure that the log does not give is NaN. */
export type FlowVisitor = (end: number, elapsedMs: number, allocated: number, promoted: number) => void;

/** Visits each stretch from one collection to the next with the bytes allocated and promoted in it. */
export function visitHeapFlows(run: Run, { tables, placement, from, to }: Slice, visit: FlowVisitor): void {
  if (placement.dataset.clock === 'order') return;
  const { end, kind, before, after, youngBefore, youngAfter, oldBefore, oldAfter, allocatedDuring } =
    tables.heap.columns;
  // Other collections also free old objects, which hides what they promote.
  const onlyPromotes = Array.from({ length: run.strings.size }, (_, id) =>
    /^Young(?! \(Mixed| Generation)/.test(run.strings.textOf(id)),
  );
  const gaps = tables.gaps;

  for (let row = Math.max(from, 1); row < to; row++) {
    if (gaps.length > 0) {
      const nextGap = firstAtLeast(gaps.columns.line, gaps.length, tables.heap.columns.line[row - 1]);
      if (nextGap < gaps.length && gaps.columns.line[nextGap] <= tables.heap.columns.line[row]) continue;
    }
    const allocated = Math.max(0, before[row] - after[row - 1]) + allocatedDuring[row];
    let promoted = NaN;
    if (onlyPromotes[kind[row]]) {
      promoted = oldAfter[row] - oldBefore[row];
      if (Number.isNaN(promoted)) promoted = youngBefore[row] - youngAfter[row] - (before[row] - after[row]);
    }
    visit(end[row], end[row] - end[row - 1], allocated, Math.max(0, promoted));
  }
}
