import type { Sides } from '../api/comparing';
import type { SideName } from '../session/manifest';

export const SIDES: SideName[] = ['baseline', 'candidate'];

export function otherSide(side: SideName): SideName {
  return side === 'baseline' ? 'candidate' : 'baseline';
}

export function bySide<Value>(valueOf: (side: SideName) => Value): Sides<Value> {
  return { baseline: valueOf('baseline'), candidate: valueOf('candidate') };
}
