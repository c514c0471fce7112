import { groupBy } from '../../maps';
import type { Slice } from '../../model/run';
import type { StringId, StringPool } from '../../model/strings';
import { firstAtLeast, inBlocks } from '../../model/table';
import type { Range } from '../../model/time';
import type { Found } from '../../queries/find-events';
import type { Rows } from '../episode';
import { Jvm } from './jvm';
import type { Survey } from './survey';

/** These collect the whole heap. */
const WHOLE = /^(?:Full|Garbage Collection|Major Collection|(?:Concurrent cleanup|Degenerated GC)(?: \(Global\))?)$/;
const [NOTHING, YOUNG, EVERYTHING] = [1, 2, 3];

/** The rules whose findings a heap that is too full brings about. */
export const OUT_OF_ROOM = [
  'full-gc-spiral',
  'fallback-full-gc',
  'evacuation-failure',
  'concurrent-mode-failure',
  'degenerated-gc',
  'allocation-stall',
];

/** What was left of one VM's heap each time that its old objects had been collected: the nearest to its live set. */
export interface Floors {
  slice: Slice;
  /** In `heap`. */
  rows: number[];
  bytes: number[];
  /** The most that the heap may hold, where the evidence says so. */
  maxBytes: number | undefined;
  /** That, or else the most that the heap is seen to have. */
  limitBytes: number;
}

export function heapFloors(gc: Survey): Floors[] {
  const { run, range } = gc;
  return run.memoForRange('floors', range, () => {
    const youngMark = run.strings.idOf('Final Mark (Young)');
    const [usual, generational] = [false, true].map((isGenerational) => new Reach(run.strings, isGenerational));
    let remarksByVm: Map<Slice['tables'], Rows[]> | undefined;
    return run.memoEach('floors', range, run.slices('heap', range), (slice) => {
      remarksByVm ??= groupBy(gc.rows('remark'), ({ slice }) => slice.tables);
      const own = remarksByVm.get(slice.tables) ?? [];
      const remarks = own.length === 1 ? own[0].rows : own.flatMap(({ rows }) => rows);
      const { pauses } = slice.tables;
      const isGenerational = pauses.columns.kind.lastIndexOf(youngMark, pauses.length - 1) >= 0;
      const rows = floorRows(slice, remarks, isGenerational ? generational : usual);
      const { before, after, capacity, allocatedDuring } = slice.tables.heap.columns;
      const maxBytes = Jvm.of(run, slice).facts.maxHeapBytes;
      return {
        slice,
        rows,
        bytes: rows.map((row) => Math.max(0, after[row] - (allocatedDuring[row] || 0))),
        maxBytes,
        limitBytes:
          maxBytes ?? rows.reduce((most, row) => Math.max(most, capacity[row] || before[row] || after[row]), 0),
      };
    });
  });
}

/** How much of the heap each kind of collection collects. */
class Reach {
  private readonly byKind: Uint8Array;

  constructor(
    private readonly strings: StringPool,
    private readonly isGenerational: boolean,
  ) {
    this.byKind = new Uint8Array(strings.size);
  }

  of(kind: StringId): number {
    return this.byKind[kind] || (this.byKind[kind] = this.ofName(this.strings.textOf(kind)));
  }

  private ofName(name: string): number {
    // A recording gives generational Shenandoah's young cycles the name of whole ones.
    const isYoung = name.includes('Young') || (this.isGenerational && name === 'Garbage Collection');
    return isYoung ? YOUNG : WHOLE.test(name) ? EVERYTHING : NOTHING;
  }
}

/** After a marking, old objects go over several young collections, so its floor is the least before the next one. */
function floorRows({ tables, from, to }: Slice, remarks: readonly number[], reach: Reach): number[] {
  const { end, kind, after, gcId } = tables.heap.columns;
  const rows: number[] = [];
  let isAfterMarking = false;
  let lowest = -1;

  function scan(first: number, last: number): void {
    let least = lowest < 0 ? Infinity : after[lowest];
    for (let row = first; row < last; row++) {
      const what = reach.of(kind[row]);
      if (what === EVERYTHING) {
        // Shenandoah cleans up twice in a cycle, and the second frees the rest.
        if (gcId[row] >= 0 && rows.length > 0 && gcId[rows[rows.length - 1]] === gcId[row]) rows.pop();
        rows.push(row);
        lowest = -1;
        isAfterMarking = false;
      } else if (isAfterMarking && after[row] < least && what === YOUNG) {
        lowest = row;
        least = after[row];
      }
    }
  }

  let scanned = from;
  for (const remark of remarks) {
    const next = Math.max(scanned, firstAtLeast(end, to, tables.pauses.columns.end[remark]));
    inBlocks({ from: scanned, to: next }, scan);
    if (lowest >= 0) rows.push(lowest);
    scanned = next;
    lowest = -1;
    isAfterMarking = true;
  }
  inBlocks({ from: scanned, to }, scan);
  return rows;
}

/** From one row of `heap` to another, with the pause of the last, if it had one. */
export function stretchOf(
  { tables, placement }: Slice,
  first: number,
  last: number,
): { range: Range | null; worst?: Found } {
  const { end, pause } = tables.heap.columns;
  const { shift } = placement;
  return {
    range: shift === null ? null : { from: end[first] + shift, to: end[last] + shift },
    worst: pause[last] < 0 ? undefined : { placement, table: 'pauses', row: pause[last] },
  };
}
