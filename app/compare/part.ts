import { spanOf } from '../model/alignment';
import type { Dataset } from '../model/dataset';
import { rowCount, Run, type Slice } from '../model/run';
import type { Source } from '../model/source';
import type { StringPool } from '../model/strings';
import { firstAtLeast } from '../model/table';
import type { EventTable, EventTableName } from '../model/tables';
import { intersection, merged, type Range } from '../model/time';

/** Ranges include both ends, so this keeps neighbours from sharing an event. */
export const INSTANT_MS = 0.001;

/** What of a run is measured. */
export interface Extent {
  /** In order and apart. Null is the whole axis. */
  ranges: Range[] | null;
  /** Which of the rows that have no place on the axis, from 0 to 1. */
  untimed: Range;
}

export const ALL_ROWS: Range = { from: 0, to: 1 };
export const NO_ROWS: Range = { from: 0, to: 0 };

/** A run with only the events that end within an extent, so that no event is in two batches. */
export class Part extends Run {
  override readonly strings: StringPool;
  override readonly sources: Source[];

  constructor(
    readonly whole: Run,
    readonly extent: Extent,
  ) {
    super();
    this.strings = whole.strings;
    this.sources = whole.sources;
  }

  override get alignment(): Run['alignment'] {
    return this.whole.alignment;
  }

  /** To ask the whole run about this part's time. */
  get ranges(): (Range | null)[] {
    return this.extent.ranges ?? [null];
  }

  override slices(name: EventTableName): Slice[] {
    const all = this.whole.slices(name, null);
    const { ranges, untimed } = this.extent;
    const timed = all.filter(({ placement }) => placement.shift !== null);
    return [
      ...(ranges ? ranges.flatMap((range) => timed.map((slice) => endingIn(slice, name, range))) : timed),
      ...shareOfRows(
        all.filter(({ placement }) => placement.shift === null),
        untimed,
      ),
    ].filter(({ from, to }) => from < to);
  }

  /** Consecutive batches, equal in the time that the chosen datasets cover. Untimed rows are dealt out in order. */
  batches(count: number, covers: (dataset: Dataset) => boolean): Part[] {
    const { ranges, untimed } = this.extent;
    const spans = merged(
      this.alignment.placements.filter(({ shift, dataset }) => shift !== null && covers(dataset)).map(spanOf),
    );
    const covered = ranges
      ? ranges.flatMap((range) => spans.flatMap((span) => intersection(span, range) ?? []))
      : spans;
    const length = covered.reduce((sum, { from, to }) => sum + to - from, 0);
    const rowsAt = (batch: number): number => untimed.from + ((untimed.to - untimed.from) * batch) / count;
    return Array.from({ length: count }, (_, batch) => {
      const from = (length * batch) / count + (batch > 0 ? INSTANT_MS : 0);
      return new Part(this.whole, {
        ranges: stretchOf(covered, { from, to: batch === count - 1 ? Infinity : (length * (batch + 1)) / count }),
        untimed: { from: rowsAt(batch), to: rowsAt(batch + 1) },
      });
    });
  }
}

/** What lies between two distances along the ranges, laid end to end. */
function stretchOf(ranges: readonly Range[], along: Range): Range[] {
  let passed = 0;
  return ranges.flatMap((range) => {
    const origin = range.from - passed;
    passed += range.to - range.from;
    return intersection(range, { from: origin + along.from, to: origin + along.to }) ?? [];
  });
}

function endingIn(slice: Slice, name: EventTableName, range: Range): Slice {
  const { columns, length }: EventTable = slice.tables[name];
  const rowAt = (time: number): number => firstAtLeast(columns.end, length, time - (slice.placement.shift ?? 0));
  return {
    ...slice,
    from: Math.max(slice.from, rowAt(range.from - INSTANT_MS / 2)),
    to: Math.min(slice.to, rowAt(range.to + INSTANT_MS / 2)),
  };
}

function shareOfRows(slices: readonly Slice[], share: Range): Slice[] {
  const [first, last] = [share.from, share.to].map((at) => Math.round(at * rowCount(slices)));
  let passed = 0;
  return slices.map((slice) => {
    const origin = slice.from - passed;
    passed += slice.to - slice.from;
    return { ...slice, from: Math.max(slice.from, origin + first), to: Math.min(slice.to, origin + last) };
  });
}
