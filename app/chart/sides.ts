import type { Sides } from '../api';
import type { SideName } from '../session/manifest';

export const SIDES: SideName[] = ['baseline', 'candidate'];

/** How each side looks, wherever it is drawn. `series` is its colour in the palette. */
export const SIDE_STYLES = {
  baseline: { label: 'Baseline', series: 5, dot: 'circle', line: 'dashes' },
  candidate: { label: 'Candidate', series: 1, dot: 'diamond', line: 'line' },
} as const;

export function otherSide(side: SideName): SideName {
  return side === 'baseline' ? 'candidate' : 'baseline';
}

export function bySide<Value>(valueOf: (side: SideName) => Value): Sides<Value> {
  return { baseline: valueOf('baseline'), candidate: valueOf('candidate') };
}
