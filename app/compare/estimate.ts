import { mean, sampleVariance, sum } from 'simple-statistics';
import { resampledP99s } from './bootstrap';
import { durationsOf } from './durations';
import type { ListedMetric, Measurement } from './measurement';
import { floorOf } from './metrics';

const BATCHES = 8;
const LEAST_BATCHES = 3;

/** How uncertain the logarithm of a side's value is. */
export interface Noise {
  variance: number;
  degrees: number;
}

/** The geometric mean. With a value that is as good as zero it would be nearly zero, so then the plain mean. */
export function centreOf(values: readonly number[], floor: number): number {
  if (values.length === 1) return values[0];
  return values.every((value) => value > floor) ? Math.exp(mean(values.map(Math.log))) : mean([...values]);
}

/** Of the centre of several runs. */
export function noiseBetweenRuns(values: readonly number[], floor: number): Noise {
  const variance = values.every((value) => value > floor)
    ? sampleVariance(values.map(Math.log))
    : sampleVariance(values.map((value) => Math.max(value, floor) / Math.max(mean([...values]), floor)));
  return { variance: variance / values.length, degrees: values.length - 1 };
}

/** Of one run's value, from its batches. Null where too few of them tell. */
export function noiseWithinRun(measurement: Measurement, metric: ListedMetric): Noise | null {
  const logOf = (value: number): number => Math.log(Math.max(value, floorOf(metric)));
  if (metric.base === 'pause-p99') {
    const resampled = resampledP99s(durationsOf(measurement.part, 'pauses', metric.of));
    return { variance: sampleVariance(resampled.map(logOf)), degrees: BATCHES - 1 };
  }

  const batches = measurement.inBatches(metric, BATCHES).filter((reading) => reading !== null);
  const count = batches.length;
  if (count < LEAST_BATCHES) return null;
  if (batches.some(({ weight }) => weight === undefined)) {
    const logs = batches.map(({ value }) => logOf(value));
    return { variance: sampleVariance(logs) / count, degrees: count - 1 };
  }

  // A batch of a ratio of sums can be zero, or weigh next to nothing, so each is left out in turn (the jackknife).
  const without = batches.map((left) => {
    const rest = batches.filter((batch) => batch !== left);
    return logOf(sum(rest.map(({ value, weight = 0 }) => value * weight)) / sum(rest.map(({ weight = 0 }) => weight)));
  });
  return { variance: (sampleVariance(without) * (count - 1) ** 2) / count, degrees: count - 1 };
}
