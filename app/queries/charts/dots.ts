import type { Dots } from '../../api/charts';
import { rowCount, type Run, type TimedSlice } from '../../model/run';
import type { StringId } from '../../model/strings';
import type { EventTable, EventTableName, Tables } from '../../model/tables';
import { Buckets } from './buckets';

/** Up to here every event is drawn. Beyond it, one for each cell of a grid about a dot in size. */
const MAX_PLAIN_DOTS = 1500;
const PIXELS_PER_COLUMN = 4;
const MAX_COLUMNS = 160;

/** More than this no longer draws in one frame. */
const MAX_CROWDED_DOTS = 4000;

// The top bits of a float are its logarithm: sixteen rows for each doubling, from 2^-14 ms to 2^22 ms.
const float = new Float32Array(1);
const floatBits = new Int32Array(float.buffer);
const LOWEST_ROW = (127 - 14) * 16;
const ROWS = 36 * 16;

function gridRowOf(ms: number): number {
  float[0] = ms;
  return Math.max(0, Math.min(ROWS - 1, (floatBits[0] >> 19) - LOWEST_ROW));
}

/** The occupied cells. Where they are too many, neighbouring rows merge and the highest stays. */
function cellsToDraw(largest: Float64Array): number[] {
  let cells: number[] = [];
  for (let cell = 0; cell < largest.length; cell++) if (largest[cell] >= 0) cells.push(cell);
  for (let merged = 1; cells.length > MAX_CROWDED_DOTS && merged <= 4; merged++) {
    cells = cells.filter((cell, index, all) => cell >> merged !== (all[index + 1] ?? -1) >> merged);
  }
  return cells;
}

type DotVisitor = (time: number, ms: number, kind: StringId) => void;

/** Visits the events that are worth a dot. `values` picks the column that a dot's height shows. */
export function visitDots(
  slices: readonly TimedSlice[],
  name: EventTableName,
  values: (tables: Tables) => ArrayLike<number>,
  { range, count }: Buckets,
  visit: DotVisitor,
): void {
  const isCrowded = rowCount(slices) > MAX_PLAIN_DOTS;
  const columns = new Buckets(range, Math.min(MAX_COLUMNS, Math.ceil(count / PIXELS_PER_COLUMN)));
  const cells = isCrowded ? columns.count * ROWS : 0;
  const [times, largest, kinds] = [new Float64Array(cells), new Float64Array(cells).fill(-1), new Uint32Array(cells)];

  for (const { tables, from, to, shift } of slices) {
    const { end, kind } = (tables[name] as EventTable).columns;
    const heights = values(tables);
    for (let row = from; row < to; row++) {
      const ms = heights[row];
      if (!isCrowded) {
        if (ms >= 0) visit(end[row] + shift, ms, kind[row]);
        continue;
      }
      const cell = columns.indexOf(end[row] + shift) * ROWS + gridRowOf(ms);
      if (!(ms > largest[cell])) continue;
      largest[cell] = ms;
      times[cell] = end[row] + shift;
      kinds[cell] = kind[row];
    }
  }
  for (const cell of cellsToDraw(largest)) visit(times[cell], largest[cell], kinds[cell]);
}

/** Durations, with a series for each kind in the run, so that colours stay put as the range moves. */
export function dotsByKind(run: Run, name: 'pauses' | 'threadPauses', buckets: Buckets): Dots[] {
  const series = new Map<StringId, number[]>(kindsOf(run, name).map((kind) => [kind, []]));
  const slices = run.timedSlices(name, buckets.range);
  visitDots(
    slices,
    name,
    (tables) => tables[name].columns.duration,
    buckets,
    (time, ms, kind) => series.get(kind)?.push(time, ms),
  );
  return [...series].map(([kind, points]) => ({ name: run.strings.textOf(kind), points: Float64Array.from(points) }));
}

function kindsOf(run: Run, name: EventTableName): StringId[] {
  return run.memo(`kinds of ${name}`, () => {
    const seen = new Uint8Array(run.strings.size);
    for (const { tables, from, to } of run.timedSlices(name, null)) {
      const { kind } = (tables[name] as EventTable).columns;
      for (let row = from; row < to; row++) seen[kind[row]] = 1;
    }
    return [...seen.keys()].filter((kind) => seen[kind]);
  });
}
