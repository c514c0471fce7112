import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLI } from '../support/cli';
import { claimsAChange, findsLongerPauses, repeatedRuns, runOf, shareOfTrials } from '../support/verdicts';
import { madeUpLog, type MadeUpRun } from '../support/made-up-runs';
import { medianSeconds } from './timing';

const TRIALS = 500;
const SIZES: [number, number][] = [
  [1, 1],
  [5, 1],
  [3, 3],
  [5, 5],
];

/** How often equal runs are called different, and how often a real change is found. */
export function measureVerdicts(): void {
  const madeUp = (first: number, run: Partial<MadeUpRun>) =>
    Array.from({ length: 60 }, (_, index) => runOf(madeUpLog({ ...run, seed: first + index })));
  const [equal, busy, sharedCore] = ['equal', 'busy', 'shared-core'].map(repeatedRuns);
  const [steady, unsteady] = [madeUp(0, { runSpread: 0.05 }), madeUp(100, { runSpread: 0.15 })];
  const cases: [string, Parameters<typeof shareOfTrials>[0], typeof claimsAChange][] = [
    ['real, equal', [equal, equal], claimsAChange],
    ['real, equal, busy machine', [busy, busy], claimsAChange],
    ['real, equal, shared core', [sharedCore, sharedCore], claimsAChange],
    ['real, twice the live set, shared core', [sharedCore, repeatedRuns('twice-shared-core')], findsLongerPauses],
    ['real, twice the live set', [equal, repeatedRuns('double')], findsLongerPauses],
    ['made up, equal, runs vary by 5%', [steady, steady], claimsAChange],
    ['made up, equal, runs vary by 15%', [unsteady, unsteady], claimsAChange],
    ['made up, +50%, runs vary by 5%', [steady, madeUp(200, { runSpread: 0.05, medianMs: 15 })], findsLongerPauses],
  ];
  const rows = cases.map(([name, pools, counts]) => {
    const shares = SIZES.map(
      (sizes) => [sizes.join(' v '), 100 * shareOfTrials(pools, sizes, TRIALS, counts)] as const,
    );
    return [name, Object.fromEntries(shares.map(([sizes, share]) => [sizes, `${share.toFixed(1)}%`]))] as const;
  });
  console.table(Object.fromEntries(rows));
}

/** Each against one `report` for each of its logs. */
export function measureCompareSpeed(folder: string): void {
  const logs = (name: string, count: number, pauses: number): string[] => {
    mkdirSync(join(folder, name), { recursive: true });
    return Array.from({ length: count }, (_, seed) => {
      const path = join(folder, name, `n${seed}.log`);
      writeFileSync(path, madeUpLog({ seed, pauses, runSpread: 0.03, medianMs: seed % 8 === 7 ? 5 : 10 }));
      return path;
    });
  };
  const seconds = (...args: string[]): number => medianSeconds([CLI, ...args, '--json']);
  const rowOf = (paths: string[], args: string[]) => {
    const [own, reading] = [seconds(...args), paths.length * seconds('report', paths[0])];
    return { seconds: own.toFixed(2), 'report on each': reading.toFixed(2), ratio: (own / reading).toFixed(2) };
  };
  const sides = (paths: string[]): string[] => {
    const half = paths.length / 2;
    return ['compare', '--baseline', ...paths.slice(0, half), '--candidate', ...paths.slice(half)];
  };
  const [pair, ten, nodes] = [logs('pair', 2, 200_000), logs('ten', 10, 20_000), logs('fleet', 200, 2000)];
  console.table({
    'compare, 1 v 1, 200,000 pauses each': rowOf(pair, sides(pair)),
    'compare, 5 v 5, 20,000 pauses each': rowOf(ten, sides(ten)),
    'fleet, 200 nodes, 2,000 pauses each': rowOf(nodes, ['fleet', ...nodes]),
  });
}
