import { groupBy } from '../../maps';
import { spanOf, type Placement } from '../../model/alignment';
import type { Run, Slice } from '../../model/run';
import { merged, overlap, type Range } from '../../model/time';
import { windowOf } from '../waits';

/** The time in pauses, over the time in which a pause would have been logged. */
export function stoppedShare(run: Run, pauses: readonly Slice[], range: Range | null): number | null {
  const ms = observedMs(run, range);
  return ms > 0 ? Math.min(1, timeIn('pauses', whileObserved(pauses), range) / ms) : null;
}

/** The time in which a pause would have been logged. */
export function observedMs(run: Run, range: Range | null): number {
  let ms = 0;
  for (const { placement, spans } of run.memo('observed spans', () => observedSpans(run)))
    for (const span of spans) ms += overlap(span, windowOf({ placement }, range));
  return ms - timeIn('gaps', whileObserved(run.slices('gaps', range)), range);
}

/** Twins watch the same VM, so their spans count once; different VMs each count in full. */
function observedSpans(run: Run): { placement: Placement; spans: Range[] }[] {
  const byVm = groupBy(run.alignment.placements.filter(showsRunningTime), ({ vm }) => vm);
  return [...byVm.values()].map((twins) => {
    const onAxis = twins.filter(({ shift }) => shift !== null);
    const counted = onAxis.length > 0 ? onAxis : twins.slice(0, 1);
    return { placement: counted[0], spans: merged(counted.map(spanOf)) };
  });
}

function whileObserved(slices: readonly Slice[]): Slice[] {
  return slices.filter(({ placement }) => showsRunningTime(placement));
}

/** The part of some events, which do not overlap, that lies in a range. */
export function timeIn(name: 'pauses' | 'safepoints' | 'gaps', slices: readonly Slice[], range: Range | null): number {
  let ms = 0;
  for (const slice of slices) {
    const { placement, tables, from, to } = slice;
    const { end, duration } = tables[name].columns;
    ms += sumOf(duration, from, to);
    if (!range || placement.dataset.clock === 'order') continue;
    // Only the first and the last can reach outside the range.
    for (const row of to - from === 1 ? [from] : [from, to - 1]) {
      const stop = end[row] + (placement.shift ?? 0);
      ms -= duration[row] - overlap({ from: stop - duration[row], to: stop }, windowOf(slice, range));
    }
  }
  return Math.max(0, ms);
}

export function sumOf(cells: Float64Array, from: number, to: number): number {
  let sum = 0;
  for (let row = from; row < to; row++) sum += cells[row];
  return sum;
}

/** A fragment of a single pause would read as stopped all the time. */
export function showsRunningTime({ dataset }: Placement): boolean {
  const { pauses } = dataset.tables;
  const isOnePause = pauses.length === 1 && dataset.to - dataset.from <= pauses.columns.duration[0] * 1.1 + 1;
  return dataset.clock !== 'order' && dataset.facts.logsPauses === true && !isOnePause;
}
