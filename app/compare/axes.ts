import type { Comparison, SharedAxis, Sides } from '../api/comparing';
import { hull, type Clock, type Range } from '../model/time';
import { bySide, SIDES } from './sides';

type Placed = { clock: Clock; span: Range } | null;

export function sharedAxes(sides: Sides<Placed[]>): Comparison['axes'] {
  const axis = (clock: SharedAxis['clock'], fits: readonly Clock[]): SharedAxis | null => {
    const origins = bySide((side) =>
      sides[side].map((run) => (run && fits.includes(run.clock) ? (clock === 'wall' ? 0 : run.span.from) : null)),
    );
    const spans = bySide((side) =>
      sides[side].flatMap((run, index) => {
        const origin = origins[side][index];
        return run && origin !== null ? { from: run.span.from - origin, to: run.span.to - origin } : [];
      }),
    );
    const span = hull([...spans.baseline, ...spans.candidate]);
    return span && SIDES.every((side) => spans[side].length > 0) ? { clock, span, origins } : null;
  };
  return { start: axis('elapsed', ['wall', 'uptime']) ?? axis('order', ['order']), clock: axis('wall', ['wall']) };
}
