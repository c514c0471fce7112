import tQuantile from '@stdlib/stats-base-dists-t-quantile';
import { median, sum } from 'simple-statistics';
import type { ComparedMetric, Sides, Verdict } from '../api/comparing';
import { formatCount } from '../format';
import { known } from '../queries/numbers';
import { busyMachineSign } from './busy-machine';
import { centreOf, noiseBetweenRuns, noiseWithinRun, type Noise } from './estimate';
import type { ListedMetric, Measurement } from './measurement';
import { describeMetric, floorOf } from './metrics';
import { bySide, SIDES } from './sides';
import type { Reading } from './subjects/subject';

/** Shared among the gated metrics, and again among the others (Bonferroni). */
const ALPHA = 0.05;
export const ADVISED_RUNS = 5;
const RECORD_MORE = `Record ${ADVISED_RUNS} runs a side, taking turns.`;
const MOST_RUNS = 40;
/** Batches cannot see what differs from one start of a VM to the next, so one run a side must also differ by this factor. */
const LEAST_LONE_RATIO = { gated: 1.3, detail: 2 };

interface Side {
  /** Those that have the metric. */
  measurements: Measurement[];
  readings: Reading[];
  value: number;
}

/** A ratio with all that its interval needs but the level of confidence. */
interface Test extends Noise {
  logRatio: number;
  /** The variance with one run a side, where it comes from repeated runs. */
  runVariance: number | null;
  runs: number;
  /** Where a side has one run: that, and the other's middle one. */
  pair?: Sides<Measurement>;
}

type Outcome = Pick<ComparedMetric, 'low' | 'high' | 'verdict' | 'advice'>;

/** `shown` has every run, and `sides` those that count. */
export function judgeMetrics(
  metrics: readonly ListedMetric[],
  shown: Sides<Measurement[]>,
  sides: Sides<Measurement[]>,
  margin: number,
): ComparedMetric[] {
  const rows = metrics
    .map((metric) => ({ metric, both: bySide((side) => sideOf(sides[side], metric)) }))
    .filter(({ metric, both }) => metric.main || isWorthListing(metric, both))
    .map(({ metric, both }) => ({ metric, both, test: testOf(metric, both, sides) }));
  const testCount = (gated: boolean): number =>
    rows.filter(({ metric, test }) => metric.gated === gated && 'logRatio' in test).length;

  return rows.map(({ metric, both: { baseline, candidate }, test }) => {
    const outcome = 'logRatio' in test ? outcomeOf(metric, test, ALPHA / testCount(metric.gated), margin) : test;
    // The test took the floor for what lies below it, so the interval is open on that side.
    if (outcome.low !== null && candidate && candidate.value <= floorOf(metric)) outcome.low = 0;
    if (baseline && baseline.value <= floorOf(metric)) outcome.high = null;
    return {
      ...describeMetric(metric),
      baseline: baseline?.value ?? null,
      candidate: candidate?.value ?? null,
      runs: bySide((side) => shown[side].map((measurement) => measurement.readingOf(metric)?.value ?? null)),
      ratio: baseline && candidate && baseline.value > 0 ? candidate.value / baseline.value : null,
      gated: metric.gated && baseline !== null && candidate !== null,
      ...outcome,
    };
  });
}

function sideOf(all: readonly Measurement[], metric: ListedMetric): Side | null {
  const measurements = all.filter((measurement) => measurement.readingOf(metric));
  const readings = measurements.flatMap((measurement) => measurement.readingOf(metric) ?? []);
  if (readings.length === 0) return null;
  const values = readings.map(({ value }) => value);
  const value =
    metric.base === 'pause-max' ? Math.max(...values) : centreOf(values, metric.better ? floorOf(metric) : 0);
  return { measurements, readings, value };
}

function isWorthListing(metric: ListedMetric, { baseline, candidate }: Sides<Side | null>): boolean {
  if (!baseline || !candidate) return false;
  // Two collectors give one name to parts of unlike pauses, such as G1's remark and Parallel's scavenge.
  if (metric.topic === 'phases' && methodsOf({ baseline, candidate }).size > 1) return false;
  return Math.max(baseline.value, candidate.value) > floorOf(metric);
}

function methodsOf(sides: Sides<Side>): Set<string> {
  return new Set(SIDES.flatMap((side) => sides[side].readings.flatMap(({ method }) => method ?? [])));
}

function untested(verdict: Verdict | null, advice: string | null = null): Outcome {
  return { low: null, high: null, verdict, advice };
}

function testOf(metric: ListedMetric, both: Sides<Side | null>, all: Sides<Measurement[]>): Test | Outcome {
  const { baseline, candidate } = both;
  if (metric.better === null) return untested(null);
  if (!baseline || !candidate) {
    const side = baseline ? 'candidate' : 'baseline';
    return untested('inconclusive', `The ${side} has no figure for this. Record both sides in the same way.`);
  }
  const sides = { baseline, candidate };
  const obstacle = obstacleTo(metric, sides);
  if (obstacle) return untested('inconclusive', obstacle);
  const floor = floorOf(metric);
  if (baseline.value <= floor && candidate.value <= floor) return untested('equivalent');

  const logRatio = Math.log(Math.max(candidate.value, floor) / Math.max(baseline.value, floor));
  const runs = Math.min(baseline.readings.length, candidate.readings.length);
  const repeated = SIDES.map((side) => sides[side].readings.map(({ value }) => value))
    .filter((values) => values.length > 1)
    .map((values) => noiseBetweenRuns(values, floor));
  const perRun = repeated.map(({ variance, degrees }) => variance * (degrees + 1));
  if (repeated.length === 2) return { ...welch(repeated), logRatio, runs, runVariance: sum(perRun) };

  if (SIDES.some((side) => all[side].length > 1 && sides[side].readings.length === 1))
    return untested('inconclusive', 'Only one run of a side has this. Record longer runs, so that all do.');
  const within = SIDES.filter((side) => sides[side].readings.length === 1).map((side) =>
    noiseWithinRun(sides[side].measurements[0], metric),
  );
  const pair = bySide((side) => middleRunOf(sides[side]));
  if (repeated.length === 1) {
    // The lone run is taken to vary as those of the other side do, or as it does within itself if that is more.
    const [{ variance, degrees }] = repeated;
    const loneVariance = Math.max(perRun[0], within[0]?.variance ?? 0);
    return { variance: variance + loneVariance, degrees, logRatio, runs, runVariance: 2 * perRun[0], pair };
  }
  const [first, second] = within;
  if (!first || !second) {
    const advice = `One figure a side cannot tell a change from noise. Record ${ADVISED_RUNS} runs a side, or longer runs.`;
    return untested('inconclusive', advice);
  }
  const degrees = Math.min(first.degrees, second.degrees);
  return { variance: first.variance + second.variance, degrees, logRatio, runs, runVariance: null, pair };
}

function middleRunOf({ measurements, readings }: Side): Measurement {
  const order = [...readings.keys()].sort((a, b) => readings[a].value - readings[b].value);
  return measurements[order[order.length >> 1]];
}

function obstacleTo({ needs }: ListedMetric, sides: Sides<Side>): string | null {
  const methods = methodsOf(sides);
  if (methods.size > 1)
    return `The runs measure this differently (${[...methods].join('; ')}). Record all in the same way.`;
  const events = Math.min(...SIDES.map((side) => median(sides[side].readings.map(({ events = 0 }) => events))));
  if (!needs || events >= needs.events) return null;
  return `A verdict needs about ${formatCount(needs.events)} ${needs.of}, and a run here has ${formatCount(events)}.`;
}

function welch(noises: readonly Noise[]): Noise {
  const variance = sum(noises.map((noise) => noise.variance));
  const degrees = variance ** 2 / sum(noises.map((noise) => noise.variance ** 2 / noise.degrees));
  return { variance, degrees: variance > 0 ? degrees : sum(noises.map((noise) => noise.degrees)) };
}

function halfWidth({ variance, degrees }: Noise, alpha: number): number {
  return tQuantile(1 - alpha / 2, degrees) * Math.sqrt(variance);
}

function verdictOf({ better }: ListedMetric, logRatio: number, width: number, margin: number): Verdict {
  const limit = Math.log(1 + margin);
  if (Math.abs(logRatio) - width > limit) return logRatio < 0 === (better === 'lower') ? 'better' : 'worse';
  return Math.abs(logRatio) + width <= limit ? 'equivalent' : 'inconclusive';
}

function outcomeOf(metric: ListedMetric, test: Test, alpha: number, margin: number): Outcome {
  const width = halfWidth(test, alpha);
  const interval = { low: Math.exp(test.logRatio - width), high: known(Math.exp(test.logRatio + width)) };
  const verdict = verdictOf(metric, test.logRatio, width, margin);
  if (verdict === 'inconclusive') return { ...interval, verdict, advice: adviceOn(metric, test, alpha, margin) };

  const doubt = verdict !== 'equivalent' && doubtAbout(metric, test);
  if (doubt) return { ...interval, verdict: 'inconclusive', advice: `${doubt} ${RECORD_MORE}` };
  return { ...interval, verdict, advice: null };
}

/** Why a lone run's difference may be no change. */
function doubtAbout(metric: ListedMetric, { logRatio, runVariance, pair }: Test): string | null {
  if (!pair) return null;
  if (runVariance === null && Math.abs(logRatio) < Math.log(LEAST_LONE_RATIO[metric.gated ? 'gated' : 'detail']))
    return 'Equal runs can differ this much.';
  return busyMachineSign(metric, logRatio, pair);
}

/** How many runs would give a verdict, if the ratio and the noise stayed as they are. */
function adviceOn(metric: ListedMetric, { logRatio, runVariance, runs }: Test, alpha: number, margin: number): string {
  if (runVariance === null) return `It varies too much within these runs. ${RECORD_MORE}`;
  for (let needed = Math.max(ADVISED_RUNS, runs + 1); needed <= MOST_RUNS; needed++) {
    const width = halfWidth({ variance: runVariance / needed, degrees: 2 * needed - 2 }, alpha);
    if (verdictOf(metric, logRatio, width, margin) !== 'inconclusive')
      return `About ${needed} runs a side would settle it.`;
  }
  return `Even ${MOST_RUNS} runs a side would not settle it. Record longer runs on a calmer machine, or widen the margin.`;
}
