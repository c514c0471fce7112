import type { ComparedMetric, ComparedRun, Comparison, Sides, Verdict } from '../api/comparing';
import { formatDuration } from '../format';
import { overlap } from '../model/time';
import type { ComparisonPlan } from '../session/manifest';
import { LOAD_METRICS } from './differences';
import { ADVISED_RUNS } from './judge';
import { definitions } from './metrics';
import { SIDES } from './sides';
import { formatMetric, formatRatio, listOf, lowered } from './wording';

function isOneRun({ baseline, candidate }: Sides<ComparedRun[]>): boolean {
  return [...baseline, ...candidate].every(({ run, range }) => run === baseline[0].run && range !== null);
}

type Judged = Omit<Comparison, 'outdated' | 'headline' | 'caveats'>;

/** A change by this factor deserves a mention even where it is not proven. */
const LARGE = Math.log(2);

function distanceOf({ baseline, candidate, ratio }: ComparedMetric): number {
  return baseline === candidate ? 0 : Math.abs(Math.log(ratio ?? Infinity));
}

function isOpen({ main, gated, verdict }: ComparedMetric): boolean {
  return main && gated && verdict === 'inconclusive';
}

/** A rate of references gets no verdict where there are few, and then says nothing. */
export function isLargeAndOpen(metric: ComparedMetric): boolean {
  return isOpen(metric) && metric.topic !== 'references' && distanceOf(metric) >= LARGE;
}

/** Not proven worse, but by far on the bad side, or with all of its interval there. */
export function mayBeWorse(metric: ComparedMetric): boolean {
  const { better, ratio, low, high } = metric;
  const isLowerBetter = better === 'lower';
  if (!isOpen(metric) || (ratio ?? Infinity) > 1 !== isLowerBetter) return false;
  return isLargeAndOpen(metric) || (isLowerBetter ? (low ?? 0) > 1 : (high ?? Infinity) < 1);
}

function fromTo({ baseline, candidate, unit }: ComparedMetric): string {
  return `${formatMetric(baseline, unit)} to ${formatMetric(candidate, unit)}`;
}

/** A lone metric leaves room for its figures. */
function withRatios(metrics: readonly ComparedMetric[]): string {
  const figures = metrics.length === 1 ? `${fromTo(metrics[0])}, ` : '';
  return listOf(metrics.map((metric) => `${lowered(metric.label)} (${figures}${formatRatio(metric)})`));
}

/** `counts` are the runs of each side that count. */
export function headlineOf({ verdict, metrics, margin, sides }: Judged, counts: Sides<number>): string {
  const changes = (wanted: Verdict): string => {
    const changed = metrics.filter(({ gated, verdict }) => gated && verdict === wanted);
    return withRatios(changed.some(({ main }) => main) ? changed.filter(({ main }) => main) : changed);
  };
  const alone = counts.baseline === 1 && counts.candidate === 1;
  const pair = `these two ${isOneRun(sides) ? 'ranges' : 'runs'}`;
  const subject = alone ? `Of ${pair}, the candidate` : 'The candidate';
  const gains = changes('better');
  if (verdict === 'worse') return `${subject} is worse in ${changes('worse')}${gains && `, and better in ${gains}`}.`;
  if (gains) {
    const doubts = withRatios(metrics.filter(mayBeWorse));
    return `${subject} is better in ${gains}${doubts && `, but may be worse in ${doubts}`}.`;
  }
  if (verdict === 'equivalent')
    return `${alone ? `T${pair.slice(1)}` : 'The sides'} are equivalent, to within ${Number((margin * 100).toFixed(1))}%.`;
  const shared = metrics.filter(({ gated }) => gated);
  if (shared.length === 0) return 'The two sides have no main figure in common.';
  const open = shared.filter(({ verdict }) => verdict === 'inconclusive');
  const telling = open.filter(
    (metric) => metric.low !== null || (isLargeAndOpen(metric) && metric.name !== 'pause-p99'),
  );
  const largest = (telling.length > 0 ? telling : open).sort((a, b) => distanceOf(b) - distanceOf(a)).at(0);
  if (!largest) return 'No difference is proven.';
  return `${largest.label} goes from ${fromTo(largest)}, which may be noise. ${largest.advice ?? ''}`.trim();
}

export function caveatsOf(
  { sides, warmUpMs, differences }: Judged,
  counts: Sides<number>,
  plan: ComparisonPlan,
): string[] {
  const caveats: string[] = [];
  const [few, many] = SIDES.toSorted((a, b) => counts[a] - counts[b]);
  const runs = [...sides.baseline, ...sides.candidate];
  if (isOneRun(sides)) caveats.push('Verdicts speak of these two ranges alone.');
  else if (counts[many] === 1)
    caveats.push(
      `Verdicts speak of these two runs alone: equal runs differ too. To judge a change, record ${ADVISED_RUNS} a side, taking turns.`,
    );
  else if (counts[few] === 1) caveats.push(`The ${few} is one run, and is taken to vary as the ${many}’s runs do.`);
  if (SIDES.some((side) => counts[side] < sides[side].length))
    caveats.push('Runs of one side that are copies of each other count once.');
  const shares = (a: ComparedRun, b: ComparedRun): boolean =>
    a.run === b.run && (!a.span || !b.span || overlap(a.span, b.span) > 0);
  if (sides.baseline.some((a) => sides.candidate.some((b) => shares(a, b))))
    caveats.push('Some events are on both sides.');
  if (plan.pickedBy !== null)
    caveats.push('These sides were picked for differing, so verdicts describe the groups and do not prove the split.');
  if (warmUpMs > 0) caveats.push(`The first ${formatDuration(warmUpMs)} of each VM is left out as warm-up.`);
  const unsettled = runs.filter(({ settles }) => !settles).map(({ name }) => name);
  if (unsettled.length > 0)
    caveats.push(`Pauses never settle in ${listOf(unsettled)}, so the figures depend on the length of the run.`);
  const load = differences.find(({ label }) => LOAD_METRICS.some((name) => definitions[name].label === label));
  if (load) caveats.push(`The load may differ (${lowered(load.label)}: ${load.baseline} against ${load.candidate}).`);
  return caveats;
}
