import type { Episode } from '../episode';
import type { Jvm } from '../jvm/jvm';
import type { Survey, Trait } from '../jvm/survey';

const MIN_REPEATS = 3;
const NOTABLE_MS = 500;
/** How far the gaps of a schedule may differ. */
const JITTER = 0.1;

/** One short collection on request, as at start-up or exit, does no harm. */
export function isHabit({ count, totalMs, worstMs }: Episode, jvm: Jvm): boolean {
  return worstMs >= jvm.longPauseMs || (count >= MIN_REPEATS && totalMs >= NOTABLE_MS);
}

/** The time between the full collections of one cause, if most of them keep to it. */
export function periodOf(gc: Survey, cause: Trait): number | null {
  const isFull = gc.hasAny('full');
  const gaps = gc.rows(cause).flatMap(({ slice: { tables, placement }, rows }) => {
    if (placement.dataset.clock === 'order') return [];
    const ends = rows.filter((row) => isFull(tables, row)).map((row) => tables.pauses.columns.end[row]);
    return ends.slice(1).map((end, index) => end - ends[index]);
  });
  const median = gaps.sort((a, b) => a - b)[gaps.length >>> 1];
  const kept = gaps.filter((gap) => Math.abs(gap - median) <= median * JITTER).length;
  return kept >= MIN_REPEATS - 1 && kept >= gaps.length * 0.75 ? median : null;
}
