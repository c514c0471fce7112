import type { Run, Slice } from '../model/run';
import { firstAtLeast } from '../model/table';
import type { Tables } from '../model/tables';

/** `end` is on the dataset's clock. A figure that the log does not give is NaN. */
export type FlowVisitor = (end: number, elapsedMs: number, allocated: number, promoted: number) => void;

/** Visits each stretch from one collection to the next with the bytes allocated and promoted in it. */
export function visitHeapFlows(run: Run, slice: Slice, visit: FlowVisitor): void {
  const flows = new HeapFlows(run, slice);
  const { end } = slice.tables.heap.columns;
  for (let row = slice.from; row < slice.to; row++)
    if (flows.followsAnother(row)) visit(end[row], end[row] - end[row - 1], flows.allocated(row), flows.promoted(row));
}

const [PROMOTES, ALSO_FREES] = [1, 2];

/** What moved between a row of `heap` and the one before it. */
export class HeapFlows {
  private readonly columns: Tables['heap']['columns'];
  private readonly gaps: Tables['gaps'];
  private readonly isTimed: boolean;
  /** By the string id of a kind, once it has been met. */
  private readonly roles: Uint8Array;

  constructor(
    private readonly run: Run,
    { tables, placement }: Slice,
  ) {
    this.columns = tables.heap.columns;
    this.gaps = tables.gaps;
    this.isTimed = placement.dataset.clock !== 'order';
    this.roles = new Uint8Array(run.strings.size);
  }

  /** Whether the row before is known to be the collection before. */
  followsAnother(row: number): boolean {
    return row > 0 && this.isTimed && (this.gaps.length === 0 || !this.followsGap(row));
  }

  allocated(row: number): number {
    const { before, after, allocatedDuring } = this.columns;
    return Math.max(0, before[row] - after[row - 1]) + allocatedDuring[row];
  }

  promoted(row: number): number {
    const { kind, before, after, youngBefore, youngAfter, oldBefore, oldAfter } = this.columns;
    if ((this.roles[kind[row]] || this.roleOf(kind[row])) !== PROMOTES) return NaN;
    const grown = oldAfter[row] - oldBefore[row];
    return Math.max(0, Number.isNaN(grown) ? youngBefore[row] - youngAfter[row] - (before[row] - after[row]) : grown);
  }

  private followsGap(row: number): boolean {
    const { gaps, columns } = this;
    const next = firstAtLeast(gaps.columns.line, gaps.length, columns.line[row - 1]);
    return next < gaps.length && gaps.columns.line[next] <= columns.line[row];
  }

  /** Other collections also free old objects, which hides what they promote. */
  private roleOf(kind: number): number {
    const onlyPromotes = /^Young(?! \(Mixed| Generation)/.test(this.run.strings.textOf(kind));
    return (this.roles[kind] = onlyPromotes ? PROMOTES : ALSO_FREES);
  }
}
