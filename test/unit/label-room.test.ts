import fc from 'fast-check';
import { expect, test } from 'vitest';
import { clearTop } from '../../app/chart/label-room';

const frame = { x: (x: number) => x, y: (y: number) => y, height: 120 };
const [ACROSS, HEIGHT] = [{ from: 100, to: 160 }, 14];
/** `.event-ring` is 17 px wide. */
const RING_RADIUS = 8.5;
const topAmong = (dots: number[][]) => clearTop([{ points: Float64Array.from(dots.flat()) }], frame, ACROSS, HEIGHT);

test('a label touches no dot, nor the ring around one', () => {
  const dot = fc.tuple(fc.integer({ min: 80, max: 180 }), fc.integer({ min: 0, max: frame.height }));
  fc.assert(
    fc.property(fc.array(dot, { maxLength: 12 }), (dots) => {
      const top = topAmong(dots);
      // Two dots cannot fill the plot.
      if (top === null) return void expect(dots.length).toBeGreaterThan(2);
      expect(top + HEIGHT).toBeLessThanOrEqual(frame.height);
      for (const [x, y] of dots) {
        const apart = [Math.max(ACROSS.from - x, 0, x - ACROSS.to), Math.max(top - y, 0, y - top - HEIGHT)];
        expect(Math.hypot(...apart)).toBeGreaterThan(RING_RADIUS);
      }
    }),
  );
});

test('a label stays at the top where no dot is in its way', () => {
  expect(
    topAmong([
      [20, 5],
      [130, 60],
    ]),
  ).toBe(0);
});
