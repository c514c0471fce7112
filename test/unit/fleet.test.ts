import { describe, expect, test } from 'vitest';
import { judgeFleet } from '../../app/compare/fleet';
import { seededRandom } from '../../app/compare/random';
import { cutOffFor, splitOf } from '../../app/compare/split';
import { runOf } from '../support/verdicts';
import { gaussian, madeUpCounters, madeUpLog, type MadeUpRun } from '../support/made-up-runs';

const FAST = [3, 11, 18, 30];
const fleetOf = (nodes: number, textOf: (node: number) => string) => {
  const fleet = judgeFleet(Array.from({ length: nodes }, (_, node) => runOf(textOf(node))));
  return { ...fleet, metric: (name: string) => fleet.metrics.find((metric) => metric.name === name)! };
};
const logs = (runOf: (node: number) => Partial<MadeUpRun>) => (seed: number) =>
  madeUpLog({ seed, pauses: 200, runSpread: 0.03, correlation: 0.3, ...runOf(seed) });

describe('the test for two groups', () => {
  const shareOf = (
    nodes: number,
    draw: (random: () => number, node: number) => number,
    counts: (split: ReturnType<typeof splitOf>) => boolean,
  ) => {
    const random = seededRandom(3);
    const fleets = Array.from({ length: 400 }, () =>
      Array.from({ length: nodes }, (_, node) => ({ node, log: draw(random, node) })),
    );
    return fleets.map(splitOf).filter(counts).length / fleets.length;
  };

  test('has the cut-offs of an independent simulation', () => {
    for (const [nodes, cutOff] of [
      [8, 0.044],
      [16, 0.092],
      [32, 0.142],
      [64, 0.172],
    ])
      expect(Math.abs(cutOffFor(nodes) - cutOff)).toBeLessThan(0.012);
  });

  describe.each([8, 32, 200])('on %i nodes', (nodes) => {
    test.each<[string, (random: () => number) => number]>([
      ['Gaussian', gaussian],
      ['even', (random) => random()],
      ['exponential', (random) => -Math.log(1 - random())],
    ])('rarely splits one %s group, or finds an outlier in it', (_shape, draw) => {
      expect(shareOf(nodes, draw, ({ groups }) => groups !== null)).toBeLessThanOrEqual(0.03);
      expect(shareOf(nodes, draw, ({ outliers }) => outliers.length > 0)).toBeLessThanOrEqual(0.1);
    });
  });

  test('finds 4 of 32 that lie 12 deviations away, and only them', () => {
    const draw = (random: () => number, node: number) => 0.05 * (gaussian(random) - (FAST.includes(node) ? 12 : 0));
    expect(shareOf(32, draw, ({ groups }) => groups?.[0].length === 4)).toBeGreaterThanOrEqual(0.97);
  });
});

describe('a fleet', () => {
  test('with 4 fast nodes of 32 splits, the better group first', () => {
    const { metric, headline } = fleetOf(
      32,
      logs((node) => ({ medianMs: FAST.includes(node) ? 4 : 10 })),
    );
    for (const name of ['pause-p50', 'stopped-share'])
      expect(metric(name)).toMatchObject({ groups: [FAST, { length: 28 }], outliers: [] });
    expect(metric('pause-rate').groups).toBeNull();
    expect(headline).toContain('4 nodes do better than 28');
  });

  test('splits on cycles per instruction, beside an outlier', () => {
    const value = (node: number) => (node === 7 ? 6 : (FAST.includes(node) ? 1 : 3) * (1 + node / 400));
    expect(fleetOf(32, (node) => madeUpCounters(value(node))).metric('cycles-per-instruction')).toMatchObject({
      groups: [FAST, { length: 27 }],
      outliers: [7],
    });
  });

  test('with one slow node has an outlier and no groups', () => {
    const { metric } = fleetOf(
      12,
      logs((node) => ({ medianMs: node === 5 ? 30 : 10 })),
    );
    expect(metric('pause-p50')).toMatchObject({ groups: null, outliers: [5] });
  });

  test('gets no verdict under 8 nodes, or for groups less than a fifth apart', () => {
    const split = (nodes: number, factor: number) =>
      fleetOf(nodes, (node) => madeUpCounters((node % 2 ? factor : 1) + node / 1e4)).metric('cycles-per-instruction')
        .groups;
    expect([split(7, 3), split(16, 1.15), split(8, 3)?.[0]]).toEqual([null, null, [0, 2, 4, 6]]);
  });

  test('does not split on what happened in half of the time', () => {
    const { metric } = fleetOf(
      16,
      logs((node) => ({ factor: (at) => (node < 5 && at > 0.6 ? 8 : 1) })),
    );
    expect(metric('stopped-share')).toMatchObject({ groups: null, summary: expect.stringContaining('both halves') });
  });

  test('is measured over the time that all logs cover', () => {
    const now = Date.UTC(2027, 0, 1);
    // Four logs reach further back, to a time when pauses were long.
    const early = { startedAt: now - 200_000, pauses: 600, factor: (at: number) => (at < 0.66 ? 4 : 1) };
    const { metric, window } = fleetOf(
      16,
      logs((node) => (node < 4 ? early : { startedAt: now })),
    );
    expect([metric('pause-p50').groups, window]).toEqual([null, { from: now + 5, to: now + 100_000 }]);
  });
});
