import type { Charts, Overview } from '../api/charts';
import type { Run } from '../model/run';
import type { Range } from '../model/time';
import type { PauseChartName } from '../session/manifest';
import { Buckets } from './charts/buckets';
import { lockChart } from './charts/locks';
import { pauseChart } from './charts/pauses';
import { queueChart } from './charts/queues';
import { schedulerCharts } from './charts/schedulers';
import { axisOf } from './describe';
import { knowsOnlyProcessPauses } from './missing';
import { larger, plus } from './numbers';
import { bySummary, workMeasureOf } from './work';

export function chartsOf(run: Run, range: Range, bucketCount: number, pauseChartName: PauseChartName): Charts {
  const buckets = new Buckets(range, bucketCount);
  return {
    range,
    locks: lockChart(run, buckets),
    pauses: pauseChart(run, buckets, pauseChartName),
    queues: queueChart(run, buckets),
    schedulers: schedulerCharts(run, buckets),
  };
}

export function overviewOf(run: Run, bucketCount: number): Overview | null {
  const axis = axisOf(run);
  if (!axis) return null;
  const buckets = new Buckets(axis.span, bucketCount);
  return {
    range: axis.span,
    locks: waitingThreads(run, buckets),
    pauses: longestPauses(run, buckets),
    queues: schedulerCharts(run, buckets)?.overview ?? unusedCapacity(run, buckets),
  };
}

function waitingThreads(run: Run, buckets: Buckets): Float32Array {
  const { series } = lockChart(run, buckets);
  return buckets
    .unknownValues()
    .map((unknown, bucket) => series.reduce((sum, { values }) => plus(sum, values[bucket]), unknown));
}

function longestPauses(run: Run, buckets: Buckets): Float32Array {
  const longest = buckets.unknownValues();
  const name = knowsOnlyProcessPauses(run) ? 'threadPauses' : 'pauses';
  for (const { tables, from, to, shift } of run.timedSlices(name, null)) {
    const { end, duration } = tables[name].columns;
    for (let row = from; row < to; row++) {
      const bucket = buckets.indexOf(end[row] + shift);
      longest[bucket] = larger(longest[bucket], duration[row]);
    }
  }
  return longest;
}

function unusedCapacity(run: Run, buckets: Buckets): Float32Array {
  const unused = buckets.unknownValues();
  const { lanes, times, load } = queueChart(run, buckets);
  const isSummary = workMeasureOf(run) === bySummary;
  times.forEach((time, column) => {
    const loads = load.subarray(column * lanes.length, (column + 1) * lanes.length).filter((share) => share >= 0);
    const mean = isSummary
      ? loads[lanes.indexOf('Average')]
      : loads.reduce((sum, share) => sum + share, 0) / loads.length;
    unused[buckets.indexOf(time)] = 1 - mean;
  });
  return unused;
}
