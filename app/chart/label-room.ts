import type { Range } from '../model/time';
import type { Frame, Series } from './drawing';

/** The radius of the ring around a selected dot. */
const CLEARANCE_PX = 10;

/** The highest top at which a label between two x pixels covers no dot. Null where the dots leave no room. */
export function clearTop(
  dots: readonly Pick<Series, 'points'>[],
  frame: Pick<Frame, 'x' | 'y' | 'height'>,
  across: Range,
  labelHeight: number,
): number | null {
  const ys: number[] = [];
  for (const { points } of dots) {
    for (let at = 0; at < points.length; at += 2) {
      const x = frame.x(points[at]);
      if (x > across.from - CLEARANCE_PX && x < across.to + CLEARANCE_PX) ys.push(frame.y(points[at + 1]));
    }
  }
  let top = 0;
  for (const y of ys.sort((a, b) => a - b)) if (y < top + labelHeight + CLEARANCE_PX) top = y + CLEARANCE_PX;
  return top + labelHeight <= frame.height ? top : null;
}
