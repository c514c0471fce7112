import type { RegionMap } from '../api/panels';
import { entryOf } from '../maps';
import { spanOf } from '../model/alignment';
import type { Run, TimedSlice } from '../model/run';
import { NO_STRING, type StringId } from '../model/strings';
import { firstAtLeast, inBlocks } from '../model/table';
import { coveredLength, type Range } from '../model/time';
import type { Buckets } from './charts/buckets';
import { known } from './numbers';
import { ALL_TIME } from './waits';

const MAX_ROWS = 256;

export type RegionFigures = Pick<RegionMap, 'transitions' | 'perSecond' | 'byPause' | 'byChange'>;

export function regionMap(run: Run, buckets: Buckets, range: Range | null): RegionMap {
  const { states, regions, slices } = run.memo('region states', () => survey(run));
  const stride = Math.max(1, Math.ceil(regions / MAX_ROWS));
  const rows = Math.ceil(regions / stride);
  const cells = new Uint8Array(buckets.count * rows);
  const codes = new Uint8Array(run.strings.size);
  states.forEach((state, index) => (codes[state] = index + 1));

  const rowOfRegion = Int32Array.from({ length: regions }, (_, index) =>
    index % stride === 0 ? index / stride : rows,
  );

  for (const { slice, firstStates } of slices) {
    const { tables, from, to, shift, placement } = slice;
    const { end, index, kind } = tables.regions.columns;
    // The spare cell at the end takes the regions that are not shown.
    const current = new Uint8Array(rows + 1);
    firstStates.forEach((state, region) => (current[rowOfRegion[region]] = codes[state]));
    const apply = (first: number, until: number): void => {
      for (let row = first; row < until; row++) current[rowOfRegion[index[row]]] = codes[kind[row]];
    };

    const span = spanOf(placement);
    let reached = from;
    for (let bucket = 0; bucket < buckets.count; bucket++) {
      const bucketEnd = buckets.startOf(bucket + 1);
      const until = Math.max(reached, firstAfter(end, to, bucketEnd - shift));
      inBlocks({ from: reached, to: until }, apply);
      reached = until;
      if (bucketEnd >= span.from && buckets.startOf(bucket) <= span.to)
        cells.set(current.subarray(0, rows), bucket * rows);
    }
  }
  return {
    range: buckets.range,
    states: states.map((state) => run.strings.textOf(state)),
    regions,
    stride,
    rows,
    cells,
    ...regionFigures(run, range),
  };
}

export function regionFigures(run: Run, range: Range | null): RegionFigures {
  const changes = new Map<number, number>();
  const stateCount = run.strings.size;
  for (const slice of run.slices('regions', range)) {
    const { kind, previous } = slice.tables.regions.columns;
    inBlocks(slice, (from, to) => countChanges(kind, previous, from, to, stateCount, changes));
  }
  const transitions = [...changes.values()].reduce((sum, count) => sum + count, 0);
  const spans = run.timedSlices('regions', null).map(({ placement }) => spanOf(placement));
  const byChange = [...changes].map(([change, count]) => ({
    from: run.strings.textOf(Math.floor(change / stateCount)),
    to: run.strings.textOf(change % stateCount),
    count,
  }));
  return {
    transitions,
    perSecond: known((transitions * 1000) / coveredLength(spans, range ?? ALL_TIME)),
    byPause: transitionsByPause(run, range, spans),
    byChange: byChange.sort((a, b) => b.count - a.count),
  };
}

/** A collector changes many regions alike, one after another, so the map is asked once for each streak. */
function countChanges(
  kind: Uint32Array,
  previous: Uint32Array,
  from: number,
  to: number,
  stateCount: number,
  changes: Map<number, number>,
): void {
  for (let row = from; row < to;) {
    const first = row++;
    if (previous[first] === NO_STRING) continue;
    while (row < to && previous[row] === previous[first] && kind[row] === kind[first]) row++;
    const change = previous[first] * stateCount + kind[first];
    changes.set(change, (changes.get(change) ?? 0) + row - first);
  }
}

/** The transitions during a pause that lies at `during` on the axis. */
function transitionsIn(run: Run, during: Range): number {
  let count = 0;
  for (const { tables, from, to, shift } of run.memo('timed regions', () => run.timedSlices('regions', null))) {
    const { end, previous } = tables.regions.columns;
    for (
      let row = Math.max(from, firstAtLeast(end, to, during.from - shift));
      row < to && end[row] + shift <= during.to;
      row++
    ) {
      if (previous[row] !== NO_STRING) count++;
    }
  }
  return count;
}

function transitionsByPause(run: Run, range: Range | null, recorded: readonly Range[]): RegionFigures['byPause'] {
  const byKind = new Map<StringId, RegionFigures['byPause'][number]>();
  // A recording times its pauses and its regions on one clock, to the nanosecond, which a log beside it cannot.
  for (const { dataset, source, shift } of run.alignment.placements) {
    if (!source.isRecording || shift === null) continue;
    const { columns, length } = dataset.tables.pauses;
    for (let row = 0; row < length; row++) {
      const during = { from: columns.end[row] - columns.duration[row] + shift, to: columns.end[row] + shift };
      const touches = ({ from, to }: Range): boolean => during.to >= from && during.from <= to;
      if ((range && !touches(range)) || !recorded.some(touches)) continue;
      const count = transitionsIn(run, during);
      const sums = entryOf(byKind, columns.kind[row], () => ({
        kind: run.strings.textOf(columns.kind[row]),
        pauses: 0,
        transitions: 0,
        most: 0,
      }));
      sums.pauses++;
      sums.transitions += count;
      sums.most = Math.max(sums.most, count);
    }
  }
  return [...byKind.values()].sort((a, b) => b.transitions - a.transitions);
}

interface Survey {
  states: StringId[];
  regions: number;
  /** With the state of each region, by its index, before the slice's first row. */
  slices: { slice: TimedSlice; firstStates: StringId[] }[];
}

function survey(run: Run): Survey {
  const seen = new Uint8Array(run.strings.size);
  const slices = run.timedSlices('regions', null).map((slice) => {
    const { index, kind, previous } = slice.tables.regions.columns;
    const firstStates: StringId[] = [];
    inBlocks(slice, (from, to) => {
      for (let row = from; row < to; row++) {
        seen[kind[row]] = seen[previous[row]] = 1;
        while (firstStates.length <= index[row]) firstStates.push(NO_STRING);
        // Until its first change, a region is in the state that the change leaves.
        firstStates[index[row]] ||= previous[row] || kind[row];
      }
    });
    return { slice, firstStates };
  });
  return {
    // By name, so that a state has the same colour in like recordings.
    states: [...seen.keys()]
      .filter((state) => seen[state] && state !== NO_STRING)
      .sort((a, b) => run.strings.textOf(a).localeCompare(run.strings.textOf(b), 'en')),
    regions: Math.max(0, ...slices.map(({ firstStates }) => firstStates.length)),
    slices,
  };
}

function firstAfter(ends: Float64Array, length: number, time: number): number {
  let row = firstAtLeast(ends, length, time);
  while (row < length && ends[row] === time) row++;
  return row;
}
