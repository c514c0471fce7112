import type { Distribution, Sides } from '../api/comparing';
import type { EventTableName } from '../model/tables';
import { tallyByKind } from '../queries/figures/tally';
import { known } from '../queries/numbers';
import { percentilesOf } from '../queries/percentiles';
import { durationsOf } from './durations';
import type { Part } from './part';
import { bySide, SIDES } from '../chart/sides';

const PERCENTILES = [0, 10, 25, 50, 75, 90, 95, 99, 99.9, 100];
const BINS_PER_DECADE = 10;
/** Logs round shorter durations to zero. */
const SHORTEST_MS = 0.001;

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
  const binOf = (ms: number): number => Math.floor(Math.log10(Math.max(1, ms / SHORTEST_MS)) * BINS_PER_DECADE + 1e-9);
  const edge = (bin: number): number => SHORTEST_MS * 10 ** (bin / BINS_PER_DECADE);
  const binned = bySide((side) => {
    const bins: number[] = [];
    for (const ms of durations[side]) bins[binOf(ms)] = (bins[binOf(ms)] ?? 0) + 1;
    return bins;
  });
  const bins = Array.from({ length: Math.max(binned.baseline.length, binned.candidate.length) }, (_, bin) => ({
    fromMs: edge(bin),
    toMs: edge(bin + 1),
    ...bySide((side) => (binned[side][bin] ?? 0) / (counts[side] || 1)),
  }));
  const values = bySide((side) => percentilesOf(durations[side], PERCENTILES));
  const percentiles = PERCENTILES.map((percentile, index) => ({
    percentile,
    ...bySide((side) => known(values[side][index])),
  }));
  return [{ name, counts, bins: bins.slice(bins.findIndex((bin) => bin.baseline + bin.candidate > 0)), percentiles }];
}
