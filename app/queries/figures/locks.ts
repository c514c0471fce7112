import type { Evidence, LockFigures, LockRow, NamedDurations } from '../../api/figures';
import { rowCount, type Run, type Slice } from '../../model/run';
import type { Tables } from '../../model/tables';
import { coveredLength, overlap, type Range } from '../../model/time';
import { lockThresholds } from '../lock-thresholds';
import { blindSpotsOf, missingLocks } from '../missing';
import { known, plus } from '../numbers';
import { lockWaitGroups, waitGroups } from '../wait-groups';
import { ALL_TIME, recordedSpans } from '../waits';
import { lockRanking, lockSlices, type LockSlices } from './lock-ranking';
import { hasUntimed, Tally } from './tally';

export function lockFigures(run: Run, range: Range | null): LockFigures {
  const slices = lockSlices(run, range);
  const { samples, waits, dumps } = slices;
  const ranking = lockRanking(run, slices);
  const evidence = lockEvidence(run);
  const sum = (column: 'waitMs' | 'pausedMs'): number =>
    ranking.reduce((ms, lock) => plus(ms, lock[column] ?? NaN), NaN);
  const isUntimedByColumns = ranking.some((lock) => lock.evidence === 'measured') && Number.isNaN(sum('waitMs'));
  return {
    missing: missingLocks(run),
    untimed: hasUntimed([...samples, ...waits, ...dumps]),
    blindSpots: blindSpotsOf(run, 'locks'),
    evidence,
    waitMs: evidence === 'measured' && !isUntimedByColumns ? sum('waitMs') || 0 : null,
    pausedMs: known(sum('pausedMs')),
    waitingThreads: waitingThreads(run, slices, ranking, evidence),
    samples: rowCount(samples),
    waits: lockWaitGroups(run, waits, range).reduce((waited, { count }) => waited + count, 0),
    dumps: rowCount(dumps),
    thresholdMs: lockThresholds(run)?.mostMs ?? null,
    leastThresholdMs: lockThresholds(run)?.leastMs ?? null,
    pinned: pinning(run, waits, range),
    ranking,
  };
}

/** Whether a slice of lock samples comes from a VM that counts waits. */
export function countsWaits({ placement }: Slice): boolean {
  return placement.dataset.facts.countsLocks !== false;
}

export function lockEvidence(run: Run): Evidence {
  const samples = run.slices('lockSamples', null);
  if (recordedSpans(run).length > 0 || run.has('waits') || samples.some(countsWaits)) return 'measured';
  return samples.length > 0 && !run.has('threadDumps') ? 'suspected' : 'derived';
}

/** The waiting in one sample, over all locks. */
export function sampleWaitMs({ lockSamples, lockWaits }: Tables, sample: number): number {
  const first = lockSamples.columns.firstDetail[sample];
  let ms = 0;
  for (let row = first; row < first + lockSamples.columns.detailCount[sample]; row++)
    ms += lockWaits.columns.waitMs[row];
  return ms;
}

function waitingThreads(
  run: Run,
  { range, samples, waits, dumps }: Required<LockSlices>,
  ranking: readonly LockRow[],
  evidence: Evidence,
): number | null {
  if (evidence === 'suspected') return null;
  if (evidence === 'derived')
    return known(
      ranking.reduce((threads, lock) => threads + (lock.evidence === 'derived' ? (lock.samples ?? 0) : 0), 0) /
        rowCount(dumps),
    );

  const recordedWaitMs = lockWaitGroups(run, waits, range).reduce((ms, { insideMs }) => ms + insideMs, 0);
  const recordedMs = coveredLength(recordedSpans(run), range ?? ALL_TIME);
  return known(
    plus(sampledThreads(samples.filter(countsWaits), range), recordedMs > 0 ? recordedWaitMs / recordedMs : NaN),
  );
}

function sampledThreads(samples: readonly Slice[], range: Range | null): number {
  let waitMs = 0;
  let sampledMs = 0;
  // lcnt tells how long it counted only through its rows, so an empty table is taken to be as long as the others.
  const counted = { timed: 0, timedMs: 0, empty: 0 };
  for (const { tables, from, to, placement } of samples) {
    const { end, duration, detailCount } = tables.lockSamples.columns;
    for (let sample = from; sample < to; sample++) {
      if (duration[sample] === 0) {
        if (detailCount[sample] === 0) counted.empty++;
        continue;
      }
      counted.timed++;
      counted.timedMs += duration[sample];
      const stop = end[sample] + (placement.shift ?? 0);
      const inRange =
        range && placement.shift !== null
          ? overlap({ from: stop - duration[sample], to: stop }, range)
          : duration[sample];
      waitMs += (sampleWaitMs(tables, sample) * inRange) / duration[sample];
      sampledMs += inRange;
    }
  }
  const emptyMs = range ? 0 : (counted.empty * counted.timedMs) / counted.timed;
  return waitMs / (sampledMs + emptyMs);
}

function pinning(run: Run, waits: readonly Slice[], range: Range | null): NamedDurations[] {
  const tally = new Tally(run.strings);
  for (const { isPinning, site, count, totalMs, longestMs } of waitGroups(run, waits, range))
    if (isPinning) tally.addSum(site, count, totalMs, longestMs);
  return tally.ranking('Unknown site');
}
