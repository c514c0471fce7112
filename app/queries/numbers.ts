/** Tables hold NaN for what is unknown, and answers hold null. */
export function known(value: number): number | null {
  return Number.isFinite(value) ? value : null;
}

/** A sum that stays unknown until one term is known. Start it at NaN. */
export function plus(sum: number, term: number): number {
  if (Number.isNaN(term)) return sum;
  return Number.isNaN(sum) ? term : sum + term;
}

/** A maximum that stays unknown until one value is known. Start it at NaN. */
export function larger(max: number, value: number): number {
  return value > max || Number.isNaN(max) ? value : max;
}
