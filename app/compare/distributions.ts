import type { Distribution, Sides } from '../api/comparing';
import type { EventTableName } from '../model/tables';
import { countInBins, edgesOf } from '../queries/duration-bins';
import { tallyByKind } from '../queries/figures/tally';
import { known } from '../queries/numbers';
import { percentilesOf } from '../queries/percentiles';
import { durationsOf } from './durations';
import type { Part } from './part';
import { bySide, SIDES } from './sides';

const PERCENTILES = [0, 10, 25, 50, 75, 90, 95, 99, 99.9, 100];

/** For the eye alone: pooled events are not independent, so nothing is tested on them. */
export function distributionsOf(sides: Sides<readonly Part[]>): Distribution[] {
  const kindsOf = (part: Part): string[] =>
    tallyByKind(part, 'pauses', part.slices('pauses'))
      .ranking()
      .map(({ name }) => name);
  const kinds = [...new Set(SIDES.flatMap((side) => sides[side].flatMap(kindsOf)))];
  const of = (name: string, table: EventTableName, kind: string | null = null): Distribution[] =>
    distributionOf(
      name,
      bySide((side) => pooled(sides[side].map((part) => durationsOf(part, table, kind)))),
    );
  return [
    ...of('All pauses', 'pauses'),
    ...(kinds.length > 1 ? kinds : []).flatMap((kind) => of(kind, 'pauses', kind)),
    ...of('Stalls of one thread', 'threadPauses'),
    ...of('Recorded waits', 'waits'),
  ];
}

function pooled(lists: readonly Float64Array[]): Float64Array {
  const all = new Float64Array(lists.reduce((length, list) => length + list.length, 0));
  let filled = 0;
  for (const list of lists) {
    all.set(list, filled);
    filled += list.length;
  }
  return all;
}

function distributionOf(name: string, durations: Sides<Float64Array>): Distribution[] {
  const counts = bySide((side) => durations[side].length);
  if (counts.baseline + counts.candidate === 0) return [];
  const binned = bySide((side) => countInBins(durations[side]));
  const bins = Array.from({ length: Math.max(binned.baseline.length, binned.candidate.length) }, (_, bin) => ({
    ...edgesOf(bin),
    ...bySide((side) => (binned[side][bin] ?? 0) / (counts[side] || 1)),
  }));
  const values = bySide((side) => percentilesOf(durations[side], PERCENTILES));
  const percentiles = PERCENTILES.map((percentile, index) => ({
    percentile,
    ...bySide((side) => known(values[side][index])),
  }));
  return [{ name, counts, bins: bins.slice(bins.findIndex((bin) => bin.baseline + bin.candidate > 0)), percentiles }];
}
