import type { LockFigures, LockRow } from '../../api/figures';
import { rowCount, type Run, type Slice } from '../../model/run';
import type { Tables } from '../../model/tables';
import { overlap, type Range } from '../../model/time';
import { missingLocks } from '../missing';
import { entryOf, known, plus } from '../numbers';
import { hasUntimed } from './tally';

export function lockFigures(run: Run, range: Range | null): LockFigures {
  const slices = run.slices('lockSamples', range);
  const ranking = lockRanking(run, slices);
  return {
    missing: missingLocks(run),
    untimed: hasUntimed(slices),
    waitMs: ranking.reduce((ms, lock) => ms + (lock.waitMs ?? 0), 0),
    waitingThreads: waitingThreads(slices, range),
    samples: rowCount(slices),
    ranking,
  };
}

/** Equal for the rows of one lock. */
export function lockKey({ columns }: Tables['lockWaits'], row: number, withSite: boolean): string {
  return `${columns.name[row]} ${columns.id[row]} ${withSite ? columns.site[row] : 0}`;
}

/** Most waiting first. Without `bySite`, the locks of one class and table are summed. */
export function lockRanking(run: Run, samples: readonly Slice[], bySite = true): LockRow[] {
  const text = (id: number): string | null => run.strings.textOf(id) || null;
  const sums = new Map<
    string,
    Pick<LockRow, 'name' | 'id' | 'site'> & { tries: number; collisions: number; waitMs: number }
  >();
  for (const { tables, from, to } of samples) {
    const { firstDetail, detailCount } = tables.lockSamples.columns;
    const { name, id, site, tries, collisions, waitMs } = tables.lockWaits.columns;
    for (let row = firstDetail[from]; row < firstDetail[to - 1] + detailCount[to - 1]; row++) {
      const sum = entryOf(sums, lockKey(tables.lockWaits, row, bySite), () => ({
        name: run.strings.textOf(name[row]),
        id: text(id[row]),
        site: bySite ? text(site[row]) : null,
        tries: NaN,
        collisions: NaN,
        waitMs: NaN,
      }));
      sum.tries = plus(sum.tries, tries[row]);
      sum.collisions = plus(sum.collisions, collisions[row]);
      sum.waitMs = plus(sum.waitMs, waitMs[row]);
    }
  }
  return [...sums.values()]
    .sort((a, b) => (b.waitMs || 0) - (a.waitMs || 0) || (b.collisions || 0) - (a.collisions || 0))
    .map((sum) => ({
      ...sum,
      tries: known(sum.tries),
      collisions: known(sum.collisions),
      waitMs: known(sum.waitMs),
      evidence: 'measured',
    }));
}

/** The waiting in one sample, over all locks. */
export function sampleWaitMs({ lockSamples, lockWaits }: Tables, sample: number): number {
  const first = lockSamples.columns.firstDetail[sample];
  let ms = 0;
  for (let row = first; row < first + lockSamples.columns.detailCount[sample]; row++)
    ms += lockWaits.columns.waitMs[row];
  return ms;
}

function waitingThreads(samples: readonly Slice[], range: Range | null): number | null {
  let waitMs = 0;
  let sampledMs = 0;
  for (const { tables, from, to, placement } of samples) {
    const { end, duration } = tables.lockSamples.columns;
    for (let sample = from; sample < to; sample++) {
      if (duration[sample] === 0) continue;
      const stop = end[sample] + (placement.shift ?? 0);
      const inRange =
        range && placement.shift !== null
          ? overlap({ from: stop - duration[sample], to: stop }, range)
          : duration[sample];
      waitMs += (sampleWaitMs(tables, sample) * inRange) / duration[sample];
      sampledMs += inRange;
    }
  }
  return known(waitMs / sampledMs);
}
