import { median } from 'simple-statistics';
import type { ComparedMetric, ComparedRun, Comparison, Sides, Verdict } from '../api/comparing';
import { intersection } from '../model/time';
import { axisOf, describeRun } from '../queries/describe';
import type { ComparisonPlan, Member } from '../session/manifest';
import { sharedAxes } from './axes';
import { differencesBetween } from './differences';
import { distributionsOf } from './distributions';
import { judgeMetrics } from './judge';
import { Measurement, metricsIn, type NamedRun } from './measurement';
import { NO_ROWS } from './part';
import { bySide, SIDES } from './sides';
import { caveatsOf, headlineOf, isLargeAndOpen, mayBeWorse } from './summary';
import { longestWarmUpMs, settlingOf, withoutWarmUp } from './warm-up';

const DEFAULT_MARGIN = 0.1;

interface Entrant extends NamedRun {
  member: Member;
}

/** Null unless both sides have one of the runs. */
export function compare(plan: ComparisonPlan, runs: readonly NamedRun[]): Omit<Comparison, 'outdated'> | null {
  const entrants = bySide((side) =>
    plan[side].flatMap((member) => runs.filter(({ id }) => id === member.run).map((run) => ({ ...run, member }))),
  );
  if (SIDES.some((side) => entrants[side].length === 0)) return null;

  const warmUpMs = plan.warmUpMs ?? foundWarmUpMs(entrants);
  const measured = bySide((side) => entrants[side].map((entrant) => measure(entrant, warmUpMs)));
  const sides = bySide((side) => measured[side].map(({ run }) => run));
  const all = bySide((side) => measured[side].map(({ measurement }) => measurement));
  const counted = bySide((side) => withoutCopies(all[side]));
  const margin = plan.margin ?? DEFAULT_MARGIN;
  const metrics = judgeMetrics(metricsIn([...all.baseline, ...all.candidate]), all, counted, margin);
  const verdict = overallVerdict(metrics);
  const repeated = SIDES.every((side) => counted[side].length > 1);

  const comparison = {
    repeated,
    verdict,
    margin,
    warmUpMs: SIDES.some((side) => sides[side].some(({ warmUp }) => warmUp.length > 0)) ? warmUpMs : 0,
    sides,
    axes: sharedAxes(
      bySide((side) =>
        sides[side].map(({ span }, index) => {
          const { clock } = entrants[side][index].run.alignment;
          return clock && span && { clock, span };
        }),
      ),
    ),
    metrics,
    distributions: distributionsOf(bySide((side) => all[side].map(({ part }) => part))),
    differences: differencesBetween(all),
  };
  const counts = bySide((side) => counted[side].length);
  return {
    ...comparison,
    headline: headlineOf(comparison, counts),
    caveats: caveatsOf(comparison, counts, plan),
  };
}

/** One length for all, so that runs of one script are measured over the same steps of it. */
function foundWarmUpMs(entrants: Sides<Entrant[]>): number {
  const whole = SIDES.map((side) => entrants[side].filter(({ member }) => !member.range).map(({ run }) => run));
  const typical = whole.map((runs) => (runs.length > 0 ? median(runs.map((run) => settlingOf(run).warmUpMs)) : 0));
  return Math.min(Math.max(...typical), ...whole.flat().map(longestWarmUpMs));
}

/** A range is taken as it was chosen. Evidence with no place on the axis is in neither of two ranges. */
function measure({ name, run, member }: Entrant, warmUpMs: number): { run: ComparedRun; measurement: Measurement } {
  const whole = axisOf(run)?.span ?? null;
  const span = member.range ? ((whole && intersection(member.range, whole)) ?? member.range) : whole;
  const { extent, warmUp } = member.range
    ? { extent: { ranges: [span ?? member.range], untimed: NO_ROWS }, warmUp: [] }
    : withoutWarmUp(run, warmUpMs);
  const settles = member.range !== null || settlingOf(run).settles;
  return {
    run: { ...member, name, description: describeRun(run), span, warmUp, settles },
    measurement: Measurement.of(run, extent),
  };
}

/** Copies of one log agree perfectly, which would pass for certainty. */
function withoutCopies(measurements: readonly Measurement[]): Measurement[] {
  const fingerprintOf = ({ readings, part }: Measurement): string =>
    JSON.stringify([[...readings], axisOf(part.whole)?.span, part.extent]);
  return [...new Map(measurements.map((measurement) => [fingerprintOf(measurement), measurement])).values()];
}

function overallVerdict(metrics: readonly ComparedMetric[]): Verdict {
  const judged = metrics.filter(({ gated, verdict, low }) => gated && (low !== null || verdict !== 'inconclusive'));
  const verdicts = (['worse', 'better', 'inconclusive', 'equivalent'] as const).filter((verdict) =>
    judged.some((metric) => metric.verdict === verdict),
  );
  const verdict = verdicts.at(0) ?? 'inconclusive';
  // A large change that could not be tested is not equivalence, and one gain beside a likely loss is no improvement.
  if (verdict === 'equivalent' && metrics.some(isLargeAndOpen)) return 'inconclusive';
  return verdict === 'better' && metrics.some(mayBeWorse) ? 'inconclusive' : verdict;
}
