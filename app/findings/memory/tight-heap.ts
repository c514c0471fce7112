import { formatBytes, formatCount, formatCountOf, formatShare } from '../../format';
import { heapDumpCommand, LOOK_AT_MORE } from '../jvm/advice';
import { heapFloors, OUT_OF_ROOM, stretchOf, type Floors } from '../jvm/floors';
import { gcRule } from '../jvm/gc-rule';
import { Jvm } from '../jvm/jvm';
import type { Survey } from '../jvm/survey';
import { clear } from '../rule';

/** Jifa's limit. */
const TIGHT_SHARE = 0.8;
const MIN_STREAK = 3;

export const tightHeap = gcRule({
  name: 'tight-heap',
  subject: 'A heap too small for its live set',
  leadsTo: [...OUT_OF_ROOM, 'allocation-churn'],
  needsNoPauses: true,
  check(gc, cannotTell) {
    const { run, figures } = gc;
    const toLog = Jvm.of(run).toLog('-XX:+PrintGCDetails');
    if (!run.has('heap')) return cannotTell('This log has no heap sizes.', toLog);
    const all = run.memoEach('tight streaks', gc.range, heapFloors(gc), (floors) => longestStreak(gc, floors));
    const worst = all.length > 0 ? all.reduce((longest, one) => (one.length > longest.length ? one : longest)) : null;
    if (!worst || worst.length < MIN_STREAK) {
      if (worst?.length)
        return cannotTell(
          `An old collection left the heap ${formatShare(worst.share)} full, but it takes ${MIN_STREAK} in a row to tell.`,
          LOOK_AT_MORE,
        );
      const limit = Jvm.of(run).facts.maxHeapBytes ?? figures.heap?.maxCapacityBytes;
      if (!figures.heap) return clear('The heap has room', 'It needed no collection.');
      const judged = all.reduce((count, { judged }) => count + judged, 0);
      if (judged > 0)
        return clear(
          'The heap has room',
          `None of ${formatCountOf(judged, 'old collection')} left it ${TIGHT_SHARE * 100}% full.`,
        );
      if (limit && figures.heap.maxAfterBytes < limit * TIGHT_SHARE)
        return clear(
          'The heap has room',
          `Collections left at most ${formatBytes(figures.heap.maxAfterBytes)} of ${formatBytes(limit)}.`,
        );
      return Jvm.of(run).facts.maxHeapBytes
        ? cannotTell('No collection of the old generation shows what is live.', LOOK_AT_MORE)
        : cannotTell('The log does not say how large the heap may grow.', toLog);
    }

    const { floors, last, length, share } = worst;
    const { slice, rows, bytes } = floors;
    return {
      status: 'found',
      title: 'The heap is too small for what is live',
      evidence: `${formatCount(length)} old collections in a row left it over ${TIGHT_SHARE * 100}% full: the last with ${formatBytes(bytes[last])}, which is ${formatShare(share)}.`,
      advice: `Raise \`-Xmx\` to about ${formatBytes(2 * bytes[last])}, twice the live set, or bound the caches. A heap dump from ${heapDumpCommand(Jvm.of(run, slice))} shows what holds the memory.`,
      ...stretchOf(slice, rows[last - length + 1], rows[last]),
    };
  },
});

type Streak = Record<'length' | 'last' | 'share' | 'judged', number> & { floors: Floors };

function longestStreak(gc: Survey, floors: Floors): Streak {
  const { slice, rows, bytes, maxBytes } = floors;
  const { tables } = slice;
  const { capacity, pause } = tables.heap.columns;
  const isFull = gc.hasAny('full');
  // A full collection lets a heap grow if it may, so only then does its capacity stand for its limit.
  const growsAfterFull = rows.length > 0 && !Jvm.of(gc.run, slice).isLowPause;
  const longest = { floors, length: 0, last: 0, share: 0, judged: 0 };
  for (let index = 0, length = 0; index < rows.length; index++) {
    const row = rows[index];
    const limit = maxBytes ?? (growsAfterFull && pause[row] >= 0 && isFull(tables, pause[row]) ? capacity[row] : NaN);
    if (!(limit > 0)) continue;
    longest.judged++;
    const share = bytes[index] / limit;
    length = share >= TIGHT_SHARE ? length + 1 : 0;
    if (length <= longest.length) continue;
    longest.length = length;
    longest.last = index;
    longest.share = Math.min(1, share);
  }
  return longest;
}
