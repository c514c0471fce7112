import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Canvas } from '../../app/chart/drawing';
import { fractionOn } from '../../app/chart/scales';
import { describeSwarm } from '../../app/chart/swarm';

const canvas = { width: 500, height: 300 } as Canvas;

test('every node has a dot inside the plot, and no dot covers another while there is room', () => {
  const values = fc.array(fc.integer({ min: 0, max: 400 }), { minLength: 1, maxLength: 32 });
  const holds = (all: number[]): void => {
    const dots = all.map((value) => ({ name: '', value }));
    const { x, series } = describeSwarm([{ name: '', colour: '', symbol: 'circle', dots }], 'ms', canvas);
    const { points } = series![0];
    const places = all.map((_, at) => [fractionOn(x, points[2 * at]) * canvas.width, points[2 * at + 1]]);
    expect(points).toHaveLength(2 * all.length);
    expect(
      places.every(([across, down]) => across >= 0 && across <= canvas.width && down > 0 && down < canvas.height),
    ).toBe(true);
    const distances = places.flatMap(([a, b], at) => places.slice(at + 1).map(([c, d]) => Math.hypot(a - c, b - d)));
    expect(Math.min(...distances)).toBeGreaterThan(7.99);
  };
  fc.assert(fc.property(values, holds), { seed: 1 });
});
