import type { Dots, PauseChart } from '../../api/charts';
import type { Run } from '../../model/run';
import { referenceTypes, type Tables } from '../../model/tables';
import type { PauseChartName } from '../../session/manifest';
import { countInBins, edgesOf } from '../duration-bins';
import { figuresOf } from '../figures';
import { referencesPerSecond } from '../figures/references';
import { missingHeap, missingPauses, missingRates, missingReferences, missingSafepoints } from '../missing';
import { pausePercentiles } from '../percentiles';
import { Peaks, type Buckets } from './buckets';
import { dotsByKind, visitDots } from './dots';
import { heapTraces, rateTraces } from './heap';

const PERCENTILES = [0, 10, 25, 50, 75, 90, 95, 99, 99.9, 99.99, 100];

type ChartOf<Name extends PauseChartName> = Extract<PauseChart, { name: Name }>;

const charts: { [Name in PauseChartName]: (run: Run, buckets: Buckets) => ChartOf<Name> } = {
  pauses: (run, buckets) => ({
    name: 'pauses',
    missing: missingPauses(run),
    kinds: dotsByKind(run, 'pauses', buckets),
    threadPauses: dotsByKind(run, 'threadPauses', buckets),
  }),
  heap: (run, buckets) => ({ name: 'heap', missing: missingHeap(run), traces: heapTraces(run, buckets) }),
  rates(run, buckets) {
    const hasRates = typeof figuresOf(run, null).pauses.heap?.allocatedBytesPerSecond === 'number';
    return {
      name: 'rates',
      missing: hasRates ? null : missingRates(run),
      traces: hasRates ? rateTraces(run, buckets) : [],
    };
  },
  histogram: (run, buckets) => ({ name: 'histogram', missing: missingPauses(run), bins: histogram(run, buckets) }),
  percentiles(run, { range }) {
    const durations = pausePercentiles(run.slices('pauses', range), PERCENTILES);
    const steps = PERCENTILES.map((percentile, index) => ({ percentile, ms: durations[index] }));
    return { name: 'percentiles', missing: missingPauses(run), steps: steps.filter(({ ms }) => ms >= 0) };
  },
  references: (run, buckets) => ({
    name: 'references',
    missing: missingReferences(run),
    types: referenceSeries(run, buckets),
  }),
  safepoints: (run, buckets) => ({
    name: 'safepoints',
    missing: missingSafepoints(run),
    dots: [
      safepointDots(run, buckets, 'Stopped', (tables) => tables.safepoints.columns.duration),
      safepointDots(run, buckets, 'Reaching the safepoint', (tables) => tables.safepoints.columns.reachMs),
    ],
  }),
};

export function pauseChart(run: Run, buckets: Buckets, name: PauseChartName): PauseChart {
  return charts[name](run, buckets);
}

/** From the shortest pause to the longest. */
function histogram(run: Run, { range }: Buckets): ChartOf<'histogram'>['bins'] {
  const counts: number[] = [];
  for (const { tables, from, to } of run.slices('pauses', range))
    countInBins(tables.pauses.columns.duration.subarray(from, to), counts);
  const bins = Array.from(counts, (count, bin) => ({ ...edgesOf(bin), count: count ?? 0 }));
  return bins.slice(bins.findIndex(({ count }) => count > 0));
}

function referenceSeries(run: Run, buckets: Buckets): ChartOf<'references'>['types'] {
  const peaks = referenceTypes.map(() => ({
    count: new Peaks(buckets),
    ms: new Peaks(buckets),
    perSecond: new Peaks(buckets),
  }));
  for (const { tables, from, to, shift } of run.timedSlices('references', buckets.range)) {
    const { end, type, count, ms } = tables.references.columns;
    for (let row = from; row < to; row++) {
      if (count[row] === 0) continue;
      const series = peaks[type[row]];
      series.count.add(end[row] + shift, count[row]);
      series.ms.add(end[row] + shift, ms[row]);
      series.perSecond.add(end[row] + shift, referencesPerSecond(count[row], ms[row]));
    }
  }
  return peaks.map(({ count, ms, perSecond }, index) => ({
    type: referenceTypes[index],
    count: Float64Array.from(count.points()),
    ms: Float64Array.from(ms.points()),
    perSecond: Float64Array.from(perSecond.points()),
  }));
}

function safepointDots(run: Run, buckets: Buckets, name: string, values: (tables: Tables) => ArrayLike<number>): Dots {
  const points: number[] = [];
  visitDots(run.timedSlices('safepoints', buckets.range), 'safepoints', values, buckets, (time, ms) =>
    points.push(time, ms),
  );
  return { name, points: Float64Array.from(points) };
}
