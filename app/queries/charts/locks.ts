import type { LockChart } from '../../api/charts';
import { lockName } from '../../format';
import type { Run, TimedSlice } from '../../model/run';
import { NO_STRING, type StringId } from '../../model/strings';
import { sweep } from '../../model/table';
import type { Range } from '../../model/time';
import { lockRanking } from '../figures/lock-ranking';
import { countsWaits, lockEvidence, sampleWaitMs } from '../figures/locks';
import { plus } from '../numbers';
import { PINNED, recordedSpans } from '../waits';
import type { Buckets } from './buckets';

const NAMED_LOCKS = 4;

interface Series {
  names: string[];
  indexOf(name: StringId, id: StringId): number;
}

/** Threads waiting in each bucket, for each series. */
type Threads = Float64Array[];

export function lockChart(run: Run, buckets: Buckets): LockChart {
  const series = run.memo('charted locks', () => seriesOf(run));
  const parts = { measured: [sampledThreads, recordedThreads], derived: [dumpedThreads], suspected: [] }[
    lockEvidence(run)
  ].map((part) => part(run, buckets, series));
  return {
    series: series.names.map((name, index) => ({
      name,
      values: buckets
        .unknownValues()
        .map((unknown, bucket) => parts.reduce((sum, part) => plus(sum, part[index][bucket]), unknown)),
    })),
  };
}

/** Chosen over the whole run, so that colours stay put as the range moves. */
function seriesOf(run: Run): Series {
  const evidence = lockEvidence(run);
  const slices = {
    range: null,
    samples: run.timedSlices('lockSamples', null),
    waits: run.timedSlices('waits', null),
    dumps: run.timedSlices('threadDumps', null),
  };
  const ranking = lockRanking(run, slices, false).filter((lock) => lock.evidence === evidence);
  const named = ranking
    .slice(0, NAMED_LOCKS)
    .map(({ name, id }) => [run.strings.idOf(name), run.strings.idOf(id ?? '')]);
  const names = ranking.slice(0, NAMED_LOCKS).map(lockName);
  if (ranking.length > NAMED_LOCKS || ranking.length === 0)
    names.push(ranking.length === 0 ? 'All locks' : 'Other locks');
  return {
    names,
    indexOf(name, id) {
      for (let index = 0; index < named.length; index++)
        if (named[index][0] === name && named[index][1] === id) return index;
      return names.length - 1;
    },
  };
}

/** Sums, for each bucket, its overlap with many stretches of time, at a constant cost a stretch. */
class Overlaps {
  private readonly partial: Float64Array;
  /** The change in weight of the stretches that cover a bucket whole. */
  private readonly steps: Float64Array;
  /** Stretches come in order, so most lie within the bucket where the one before ended. */
  private readonly latest: Range = { from: Infinity, to: -Infinity };
  private latestBucket = 0;

  constructor(private readonly buckets: Buckets) {
    this.partial = new Float64Array(buckets.count);
    this.steps = new Float64Array(buckets.count + 1);
  }

  add(start: number, stop: number, weight = 1): void {
    if (start >= this.latest.from && start < stop && stop <= this.latest.to)
      this.partial[this.latestBucket] += (stop - start) * weight;
    else this.spread(start, stop, weight);
  }

  addToBucket(bucket: number, ms: number): void {
    this.partial[bucket] += ms;
  }

  private spread(start: number, stop: number, weight: number): void {
    const { buckets } = this;
    const from = Math.max(start, buckets.range.from);
    const to = Math.min(stop, buckets.range.to);
    if (to <= from) return;
    const first = buckets.indexOf(from);
    const last = buckets.indexOf(to);
    this.latestBucket = last;
    this.latest.from = buckets.startOf(last);
    this.latest.to = buckets.startOf(last + 1);
    if (first === last) {
      this.partial[first] += (to - from) * weight;
      return;
    }
    this.partial[first] += (buckets.startOf(first + 1) - from) * weight;
    this.partial[last] += (to - buckets.startOf(last)) * weight;
    this.steps[first + 1] += weight;
    this.steps[last] -= weight;
  }

  totals(): Float64Array {
    const width = this.buckets.startOf(1) - this.buckets.startOf(0);
    let weight = 0;
    return this.partial.map((ms, bucket) => Math.max(0, ms + (weight += this.steps[bucket]) * width));
  }
}

function ratios(waited: readonly Overlaps[], observedMs: Float64Array): Threads {
  return waited.map((overlaps) =>
    overlaps.totals().map((ms, bucket) => (observedMs[bucket] > 0 ? ms / observedMs[bucket] : NaN)),
  );
}

/** A sample says how long threads waited in its interval but not when, so it is spread evenly over it. */
function sampledThreads(run: Run, buckets: Buckets, series: Series): Threads {
  const sampled = new Overlaps(buckets);
  const waited = series.names.map(() => new Overlaps(buckets));
  for (const { tables, from, to, shift } of run.timedSlices('lockSamples', buckets.range).filter(countsWaits)) {
    const { end, duration, firstDetail, detailCount } = tables.lockSamples.columns;
    const { name, id, waitMs } = tables.lockWaits.columns;
    for (let sample = from; sample < to; sample++) {
      const [start, stop] = [end[sample] - duration[sample] + shift, end[sample] + shift];
      if (Number.isNaN(sampleWaitMs(tables, sample))) continue;
      sampled.add(start, stop);
      for (let row = firstDetail[sample]; row < firstDetail[sample] + detailCount[sample]; row++)
        waited[series.indexOf(name[row], id[row])].add(start, stop, waitMs[row] / duration[sample]);
    }
  }
  return ratios(waited, sampled.totals());
}

function recordedThreads(run: Run, buckets: Buckets, series: Series): Threads {
  const recorded = new Overlaps(buckets);
  let reached = -Infinity;
  for (const { from, to } of recordedSpans(run).sort((a, b) => a.from - b.from)) {
    recorded.add(Math.max(from, reached), to);
    reached = Math.max(reached, to);
  }
  const waited = series.names.map(() => new Overlaps(buckets));
  const seriesOfLock = Uint8Array.from({ length: run.strings.size }, (_, lock) => series.indexOf(lock, NO_STRING));
  const sums = new Float64Array(buckets.count * waited.length);
  for (const slice of run.timedSlices('waits', buckets.range)) {
    const { end, duration, kind, mechanism } = slice.tables.waits.columns;
    const addWithinBucket = (from: number, to: number): number => {
      const bucket = buckets.indexOf(end[from] + slice.shift);
      const bounds = { from: buckets.startOf(bucket), to: buckets.startOf(bucket + 1) };
      return sumWithin(slice, from, to, bounds, seriesOfLock, sums, bucket * waited.length);
    };
    sweep(slice, addWithinBucket, (row) => {
      const stop = end[row] + slice.shift;
      if (mechanism[row] !== PINNED) waited[seriesOfLock[kind[row]]].add(stop - duration[row], stop);
    });
  }
  sums.forEach((ms, cell) => waited[cell % waited.length].addToBucket(Math.floor(cell / waited.length), ms));
  return ratios(waited, recorded.totals());
}

/** Adds waits to their series' cells, which begin at `firstCell`, up to one that is not within the bounds. Returns that row. */
function sumWithin(
  { tables, shift }: TimedSlice,
  from: number,
  to: number,
  { from: earliest, to: latest }: Range,
  seriesOfLock: Uint8Array,
  sums: Float64Array,
  firstCell: number,
): number {
  const { end, duration, kind, mechanism } = tables.waits.columns;
  let row = from;
  for (; row < to; row++) {
    const stop = end[row] + shift;
    if (stop - duration[row] < earliest || stop > latest || mechanism[row] === PINNED) break;
    sums[firstCell + seriesOfLock[kind[row]]] += duration[row];
  }
  return row;
}

function dumpedThreads(run: Run, buckets: Buckets, series: Series): Threads {
  const dumps = new Float64Array(buckets.count);
  const blocked = series.names.map(() => new Float64Array(buckets.count));
  for (const { tables, from, to, shift } of run.timedSlices('threadDumps', buckets.range)) {
    const { end, firstDetail, detailCount } = tables.threadDumps.columns;
    for (let dump = from; dump < to; dump++) {
      const bucket = buckets.indexOf(end[dump] + shift);
      dumps[bucket]++;
      for (let row = firstDetail[dump]; row < firstDetail[dump] + detailCount[dump]; row++) {
        blocked[series.indexOf(tables.blockedThreads.columns.lock[row], NO_STRING)][bucket]++;
      }
    }
  }
  return blocked.map((threads) => threads.map((count, bucket) => count / dumps[bucket]));
}
