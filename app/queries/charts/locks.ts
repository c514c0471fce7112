import type { LockChart } from '../../api/charts';
import { lockName } from '../../format';
import type { Run } from '../../model/run';
import { overlap } from '../../model/time';
import { lockRanking } from '../figures/locks';
import type { Buckets } from './buckets';

const NAMED_LOCKS = 4;

/** A sample says how long threads waited in its interval but not when, so it is spread evenly over it. */
export function lockChart(run: Run, buckets: Buckets): LockChart {
  const ranking = run.memo('charted locks', () => lockRanking(run, run.timedSlices('lockSamples', null), false));
  const named = ranking
    .slice(0, NAMED_LOCKS)
    .map(({ name, id }) => [run.strings.idOf(name), run.strings.idOf(id ?? '')]);
  const names = ranking.slice(0, NAMED_LOCKS).map(lockName);
  if (ranking.length > NAMED_LOCKS || ranking.length === 0)
    names.push(ranking.length === 0 ? 'All locks' : 'Other locks');

  const sampledMs = new Float64Array(buckets.count);
  const waitedMs = names.map(() => new Float64Array(buckets.count));
  const threads = new Float64Array(names.length);
  for (const { tables, from, to, shift } of run.timedSlices('lockSamples', buckets.range)) {
    const { end, duration, firstDetail, detailCount } = tables.lockSamples.columns;
    const { name, id, waitMs } = tables.lockWaits.columns;
    for (let sample = from; sample < to; sample++) {
      if (duration[sample] === 0) continue;
      threads.fill(0);
      for (let row = firstDetail[sample]; row < firstDetail[sample] + detailCount[sample]; row++) {
        const series = named.findIndex((lock) => lock[0] === name[row] && lock[1] === id[row]);
        threads[series < 0 ? names.length - 1 : series] += waitMs[row] / duration[sample];
      }

      const interval = { from: end[sample] - duration[sample] + shift, to: end[sample] + shift };
      for (let bucket = buckets.indexOf(interval.from); bucket <= buckets.indexOf(interval.to); bucket++) {
        const ms = overlap(interval, { from: buckets.startOf(bucket), to: buckets.startOf(bucket + 1) });
        sampledMs[bucket] += ms;
        for (let series = 0; series < names.length; series++) waitedMs[series][bucket] += threads[series] * ms;
      }
    }
  }
  return {
    series: names.map((name, series) => ({
      name,
      values: Float32Array.from(waitedMs[series], (ms, bucket) => ms / sampledMs[bucket]),
    })),
  };
}
