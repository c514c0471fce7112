import { spanOf, type Placement } from '../../model/alignment';
import type { Run, Slice } from '../../model/run';
import { coveredLength, overlap, type Range } from '../../model/time';
import { entryOf } from '../numbers';

const ALL_TIME: Range = { from: -Infinity, to: Infinity };

/** The time in pauses, over the time in which a pause would have been logged. */
export function stoppedShare(run: Run, pauses: readonly Slice[], range: Range | null): number | null {
  const windowOf = ({ shift }: Placement): Range => (range && shift !== null ? range : ALL_TIME);
  const observers = run.alignment.placements.filter(showsRunningTime);

  // Twins watch the same VM, so their spans count once; different VMs each count in full.
  const byVm = new Map<number, Placement[]>();
  for (const placement of observers) entryOf(byVm, placement.vm, () => []).push(placement);
  let observedMs = 0;
  for (const twins of byVm.values()) {
    const onAxis = twins.filter(({ shift }) => shift !== null);
    const counted = onAxis.length > 0 ? onAxis : twins.slice(0, 1);
    observedMs += coveredLength(counted.map(spanOf), windowOf(counted[0]));
  }

  const timeIn = (name: 'pauses' | 'gaps', slices: readonly Slice[]): number => {
    let ms = 0;
    for (const { placement, tables, from, to } of slices.filter((slice) => showsRunningTime(slice.placement))) {
      const { end, duration } = tables[name].columns;
      for (let row = from; row < to; row++) ms += duration[row];
      // Only the first and the last can reach outside the range.
      for (const row of new Set([from, to - 1])) {
        const stop = end[row] + (placement.shift ?? 0);
        ms -= duration[row] - overlap({ from: stop - duration[row], to: stop }, windowOf(placement));
      }
    }
    return ms;
  };
  observedMs -= timeIn('gaps', run.slices('gaps', range));
  return observedMs > 0 ? Math.max(0, Math.min(1, timeIn('pauses', pauses) / observedMs)) : null;
}

/** A fragment of a single pause would read as stopped all the time. */
function showsRunningTime({ dataset }: Placement): boolean {
  const { pauses } = dataset.tables;
  const isOnePause = pauses.length === 1 && dataset.to - dataset.from <= pauses.columns.duration[0] * 1.1 + 1;
  return dataset.clock !== 'order' && dataset.facts.logsPauses === true && !isOnePause;
}
