import { readdirSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { compare } from '../../app/compare/comparison';
import type { NamedRun } from '../../app/compare/measurement';
import { seededRandom } from '../../app/compare/random';
import type { ComparisonPlan } from '../../app/session/manifest';
import { planOf } from '../../main/engine/load-runs';
import { readTexts } from './read-run';
import { fixturePath } from './report';

let runs = 0;

export function runOf(...texts: string[]): NamedRun {
  runs++;
  return { id: `run-${runs}`, name: `run ${runs}`, run: readTexts(...texts).run };
}

export function compared(baseline: NamedRun[], candidate: NamedRun[], settings: Partial<ComparisonPlan> = {}) {
  const all = [...new Set([...baseline, ...candidate])];
  const comparison = compare({ ...planOf({ baseline, candidate }), ...settings }, all)!;
  return { ...comparison, metric: (name: string) => comparison.metrics.find((metric) => metric.name === name)! };
}

/** The recordings of test/fixtures/repeated whose names begin so. */
export function repeatedRuns(prefix: string): NamedRun[] {
  return readdirSync(fixturePath('repeated'))
    .filter((name) => name.startsWith(prefix))
    .map((name) => runOf(gunzipSync(readFileSync(fixturePath(`repeated/${name}`))).toString()));
}

/**
 * The share of comparisons that `counts`, between sides drawn at random from two pools.
 * From one pool, no run is drawn twice.
 */
export function shareOfTrials(
  [baselines, candidates]: [NamedRun[], NamedRun[]],
  [baselineRuns, candidateRuns]: [number, number],
  trials: number,
  counts: (comparison: ReturnType<typeof compared>) => boolean,
): number {
  const random = seededRandom(7);
  const draw = (pool: NamedRun[], count: number) => {
    const left = [...pool];
    return Array.from({ length: count }, () => left.splice(Math.floor(random() * left.length), 1)[0]);
  };
  let counted = 0;
  for (let trial = 0; trial < trials; trial++) {
    const baseline = draw(baselines, baselineRuns);
    const others = candidates.filter((run) => !baseline.includes(run));
    counted += Number(counts(compared(baseline, draw(others, candidateRuns))));
  }
  return counted / trials;
}

/** In any metric, gated or not. */
export function claimsAChange({ metrics }: ReturnType<typeof compared>): boolean {
  return metrics.some(({ verdict }) => verdict === 'worse' || verdict === 'better');
}

export function findsLongerPauses(comparison: ReturnType<typeof compared>): boolean {
  return comparison.verdict === 'worse' && comparison.metric('pause-p50').verdict === 'worse';
}
