import { mean } from 'simple-statistics';
import type { LockRow } from '../../api/figures';
import { lockName } from '../../format';
import { entryOf } from '../../maps';
import { ALL_LOCKS } from '../../model/lock-windows';
import { rowCount, type Run, type Slice } from '../../model/run';
import { coveredLength } from '../../model/time';
import { lockRanking } from '../../queries/figures/lock-ranking';
import { countsWaits } from '../../queries/figures/locks';
import { lockThresholds } from '../../queries/lock-thresholds';
import { lockWaitGroups } from '../../queries/wait-groups';
import { ALL_TIME, recordedSpans } from '../../queries/waits';
import { durationsOf } from '../durations';
import { definitions, metricName } from '../metrics';
import type { Part } from '../part';
import { quotient, type Reading, type Recorder, type Subject } from './subject';

/** A lock's waiting: in milliseconds, or in threads that dumps saw. */
type Waiting = Pick<LockRow, 'name' | 'id'> & { amount: number };

/** Threads waiting on average, from an Erlang VM's lock counters or else a JVM's recorded waits. */
export const lockWaits: Subject = {
  covers: ({ tables, facts }) =>
    tables.lockSamples.length > 0 || tables.waits.length > 0 || facts.lockThresholdsMs !== undefined,
  read(part, record) {
    if (part.whole.slices('lockSamples', null).some(countsWaits)) readCounters(part, record);
    else readRecordedWaits(part, record);
  },
};

export const blockedThreads: Subject = {
  covers: ({ tables }) => tables.threadDumps.length > 0,
  read(part, record) {
    const dumps = part.slices('threadDumps');
    const locks = lockRanking(part, { range: null, dumps }, false);
    const waiting = locks.map(({ name, id, samples }) => ({ name, id, amount: samples ?? 0 }));
    recordByLock(record, 'blocked-threads', waiting, rowCount(dumps));
  },
};

function readCounters(part: Part, record: Recorder): void {
  const samples = part.slices('lockSamples').filter(countsWaits);
  const rankingOf = (slices: Slice[]): LockRow[] =>
    lockRanking(part, { range: null, samples: slices }, false).filter(({ evidence }) => evidence === 'measured');
  const sum = (locks: LockRow[], column: 'waitMs' | 'tries'): number =>
    locks.reduce((total, lock) => total + (lock[column] ?? NaN), 0);
  const printouts = samples.flatMap((slice) =>
    Array.from({ length: slice.to - slice.from }, (_, index) => {
      const row = slice.from + index;
      const { duration, detailCount } = slice.tables.lockSamples.columns;
      return { slice: { ...slice, from: row, to: row + 1 }, ms: duration[row], isEmpty: detailCount[row] === 0 };
    }),
  );
  // lcnt tells how long it counted only through its rows, so an empty table is taken to be as long as the others.
  const timed = printouts.filter(({ ms }) => ms > 0);
  const empty = printouts.filter(({ ms, isEmpty }) => isEmpty && !(ms > 0));
  const usualMs = timed.length > 0 ? mean(timed.map(({ ms }) => ms)) : usualSampleMs(part);
  const isKnown = timed.length > 0 || empty.length === printouts.length;
  const sampledMs = isKnown ? (timed.length + empty.length) * usualMs : NaN;
  const locks = rankingOf(timed.map(({ slice }) => slice));
  const waiting = locks.map(({ name, id, waitMs }) => ({ name, id, amount: waitMs ?? NaN }));
  recordByLock(record, 'lock-wait-share', waiting, sampledMs, 'lock counters');

  // It stands in for the share where a table was printed without its duration.
  const all = rankingOf(samples);
  record('lock-wait-per-try', null, { ...quotient(sum(all, 'waitMs'), sum(all, 'tries')), minor: isKnown });
}

/** Where no table has a length, none has waits, and any length gives zero. */
function usualSampleMs({ whole }: Part): number {
  const lengths = durationsOf(whole, 'lockSamples').filter((ms) => ms > 0);
  return lengths.length > 0 ? mean([...lengths]) : 1;
}

function readRecordedWaits({ whole, ranges }: Part, record: Recorder): void {
  const spans = recordedSpans(whole);
  const recordedMs = ranges.reduce((ms, range) => ms + coveredLength(spans, range ?? ALL_TIME), 0);
  const waiting = ranges
    .flatMap((range) => lockWaitGroups(whole, whole.timedSlices('waits', range), range))
    .map(({ lock, insideMs }) => ({ name: whole.strings.textOf(lock), id: null, amount: insideMs }));
  const { unseenWaits } = whole.facts;
  const method = `${thresholdsOf(whole)}${unseenWaits ? ` without ${unseenWaits}` : ''}`;
  recordByLock(record, 'lock-wait-share', waiting, recordedMs, method);
}

function thresholdsOf(run: Run): string {
  const thresholds = lockThresholds(run);
  if (!thresholds || thresholds.leastMs === thresholds.mostMs) return `waits over ${thresholds?.mostMs ?? 0} ms`;
  return Object.entries(thresholds.byEvent)
    .flatMap(([event, inForce]) => (inForce.length > 0 ? `${event} over ${inForce.join(' or ')} ms` : []))
    .join(', ');
}

function recordByLock(
  record: Recorder,
  base: 'lock-wait-share' | 'blocked-threads',
  waiting: readonly Waiting[],
  weight: number,
  method?: string,
): void {
  const total = waiting.reduce((sum, { amount }) => sum + amount, 0);
  const readingOf = (amount: number): Reading => ({
    ...quotient(amount, weight),
    method,
    minor: amount / weight < definitions[base].floor,
    zeroIfAbsent: true,
  });
  const isSummary = waiting.some(({ name }) => name === ALL_LOCKS);
  record(base, null, { ...quotient(total, weight), method, itemised: !isSummary });
  if (isSummary) return;

  const classes = new Map<string, { amount: number; itemised: boolean }>();
  for (const { name, id, amount } of waiting) {
    const sum = entryOf(classes, name, () => ({ amount: 0, itemised: true }));
    sum.amount += amount;
    sum.itemised &&= id !== null;
    if (id !== null)
      record(base, lockName({ name, id, site: null }), { ...readingOf(amount), within: metricName(base, name) });
  }
  for (const [name, { amount, itemised }] of classes) record(base, name, { ...readingOf(amount), itemised });
}
