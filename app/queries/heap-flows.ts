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
    if (flows.followsAnother(row)) visit(end[row], flows.elapsedMs(row), flows.allocated(row), flows.promoted(row));
}

const [PROMOTES, ALSO_FREES] = [1, 2];
/** The kinds of generational ZGC, whose heap also grows by the half-empty pages that it moves each age of survivors to. */
const [YOUNG_CYCLE, WHOLE_CYCLE] = [3, 4];

/** ZGC counts the pages that the service took, and not its objects. */
export function countsWholePages({ placement }: Pick<Slice, 'placement'>): boolean {
  return placement.dataset.facts.collector === 'ZGC';
}

/** What moved between a row of `heap` and the one before it. */
export class HeapFlows {
  private readonly columns: Tables['heap']['columns'];
  private readonly gaps: Tables['gaps'];
  private readonly isTimed: boolean;
  /** Spares other collectors' rows the look at their kind. */
  private readonly isZgc: boolean;
  /** By the string id of a kind, once it has been met. */
  private readonly roles: Uint8Array;

  constructor(
    private readonly run: Run,
    { tables, placement }: Slice,
  ) {
    this.columns = tables.heap.columns;
    this.gaps = tables.gaps;
    this.isTimed = placement.dataset.clock !== 'order';
    this.isZgc = countsWholePages({ placement });
    this.roles = new Uint8Array(run.strings.size);
  }

  /** Whether the row before is known to be the collection before. */
  followsAnother(row: number): boolean {
    return row > 0 && this.isTimed && (this.gaps.length === 0 || !this.followsGap(row));
  }

  elapsedMs(row: number): number {
    const { end, duration } = this.columns;
    const ms = end[row] - end[row - 1];
    // Eden fills from one start to the next.
    return this.isZgc && this.roleAt(row) === YOUNG_CYCLE ? Math.max(0, ms - duration[row] + duration[row - 1]) : ms;
  }

  allocated(row: number): number {
    const { before, after, allocatedDuring, eden } = this.columns;
    if (this.isZgc && this.roleAt(row) >= YOUNG_CYCLE) return eden[row];
    return Math.max(0, before[row] - after[row - 1]) + allocatedDuring[row];
  }

  promoted(row: number): number {
    const { before, after, youngBefore, youngAfter, oldBefore, oldAfter } = this.columns;
    if (this.roleAt(row) !== PROMOTES) return NaN;
    const grown = oldAfter[row] - oldBefore[row];
    return Math.max(0, Number.isNaN(grown) ? youngBefore[row] - youngAfter[row] - (before[row] - after[row]) : grown);
  }

  private followsGap(row: number): boolean {
    const { gaps, columns } = this;
    const next = firstAtLeast(gaps.columns.line, gaps.length, columns.line[row - 1]);
    return next < gaps.length && gaps.columns.line[next] <= columns.line[row];
  }

  private roleAt(row: number): number {
    const kind = this.columns.kind[row];
    return this.roles[kind] || (this.roles[kind] = roleOf(this.run.strings.textOf(kind)));
  }
}

function roleOf(kind: string): number {
  if (kind === 'Young Generation') return YOUNG_CYCLE;
  if (kind === 'Minor Collection' || kind === 'Major Collection') return WHOLE_CYCLE;
  // Other collections also free old objects, which hides what they promote.
  return /^Young(?! \(Mixed)/.test(kind) ? PROMOTES : ALSO_FREES;
}
