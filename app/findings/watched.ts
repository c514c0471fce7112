import { spanOf } from '../model/alignment';
import type { Dataset } from '../model/dataset';
import type { Run } from '../model/run';
import type { Range } from '../model/time';

/** Whether some evidence that would have shown a fault reaches into the range. Sources can cover different times. */
export function isWatched(run: Run, range: Range | null, wouldShow: (dataset: Dataset) => boolean): boolean {
  if (!range) return run.sources.some(({ datasets }) => datasets.some(wouldShow));
  return run.alignment.placements.some((placement) => {
    if (!wouldShow(placement.dataset)) return false;
    const { from, to } = spanOf(placement);
    return placement.shift === null || (from <= range.to && to >= range.from);
  });
}
