import { bytesPer } from '../../gc/sizes';
import { numbers } from '../../text/numbers';
import type { Token } from './rule';

export const SIZE = '#[BKMGT]';
/** Before, after, and capacity. */
export const CHANGE = String.raw`${SIZE}->${SIZE}\(${SIZE}\)`;

/** Reads a token's numbers by their order in it: in bytes where they have a unit. */
export function sizesOf({ groups: [outline], slot }: Token): (index: number) => number {
  const units = [...outline.matchAll(/# ?([BKMGT](?![a-z]))?/g)].map(([, unit]) => (unit ? bytesPer(unit) : 1));
  return (index) => numbers[slot + index] * units[index];
}
