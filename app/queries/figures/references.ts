import type { ReferenceRow } from '../../api/figures';
import type { Run, Slice } from '../../model/run';
import { referenceTypes } from '../../model/tables';
import { known, plus } from '../numbers';

export function referencesPerSecond(count: number, ms: number): number {
  return count > 0 && ms > 0 ? (count * 1000) / ms : NaN;
}

/** By pause kind and type; the most time first, and then the most references. */
export function referenceRows(run: Run, slices: readonly Slice[]): ReferenceRow[] {
  const sums = new Map<number, { kind: number; type: number; count: number; timedCount: number; ms: number }>();
  for (const { tables, from, to } of slices) {
    const { kind, type, count, ms } = tables.references.columns;
    for (let row = from; row < to; row++) {
      const key = kind[row] * referenceTypes.length + type[row];
      let sum = sums.get(key);
      if (!sum) sums.set(key, (sum = { kind: kind[row], type: type[row], count: 0, timedCount: 0, ms: NaN }));
      sum.count += count[row];
      sum.ms = plus(sum.ms, ms[row]);
      if (ms[row] >= 0) sum.timedCount += count[row];
    }
  }
  return [...sums.values()]
    .sort((a, b) => (b.ms || 0) - (a.ms || 0) || b.count - a.count)
    .map(({ kind, type, count, timedCount, ms }) => ({
      pauseKind: run.strings.textOf(kind),
      type: referenceTypes[type],
      count,
      ms: known(ms),
      perSecond: known(referencesPerSecond(timedCount, ms)),
    }));
}
