import { formatBytes, formatCount, formatDuration, formatShare } from '../../format';
import { Episode, type Rows } from '../episode';
import { heapDumpCommand } from '../jvm/advice';
import { gcRule } from '../jvm/gc-rule';
import { Jvm } from '../jvm/jvm';
import { heapRowOf } from '../jvm/pause';
import type { Survey } from '../jvm/survey';
import { clear, sentences } from '../rule';

const MIN_STREAK = 3;
/** A futile collection leaves this much of what it found. */
const KEPT_SHARE = 0.9;
/** Less will do where the service ran for less time than the collection took. */
const KEPT_SHARE_IF_STOPPED = 0.75;
/** Of the heap. The old generation of Serial and Parallel is two thirds of it. */
const FULL_SHARE = 0.65;
/** Back to back: the service ran for no more than a second, or four times the pause. */
const MAX_GAP_MS = 1000;
const MAX_GAP_IN_PAUSES = 4;
const MAX_PAUSES_BETWEEN = 6;
/** While a heap grows to its size, full collections that free nothing are its way of growing. */
const GROWTH = 1.1;

export const fullGcSpiral = gcRule({
  name: 'full-gc-spiral',
  subject: 'Full collections back to back',
  leadsTo: ['fallback-full-gc', 'concurrent-mode-failure', 'degenerated-gc'],
  appliesTo: ({ collector }) => collector !== 'ZGC',
  check(gc, cannotTell) {
    const { run } = gc;
    const fulls = gc.rows('full');
    const spiral = new Episode(
      'pauses',
      fulls.map((among) => inStreaks(gc, among)),
    );
    const { worst } = spiral;
    const jvm = Jvm.of(run, worst);
    if (!worst) {
      const count = fulls.reduce((sum, { rows }) => sum + rows.length, 0);
      if (count >= MIN_STREAK && !run.has('heap'))
        return cannotTell('This log has no heap sizes.', jvm.toLog('-XX:+PrintGCDetails'));
      const evidence = count
        ? `No ${MIN_STREAK} in a row of the ${formatCount(count)} freed little in a full heap.`
        : 'There was none.';
      return clear('No spiral of full collections', evidence);
    }

    const { tables, clock } = worst.placement.dataset;
    const { before, after, capacity } = tables.heap.columns;
    const heap = heapRowOf(tables, worst.row);
    const { range, ms } = spiral.minute;
    const evidence = sentences(
      `Back to back: ${spiral.describe('full collection')}.`,
      `The longest freed ${formatBytes(Math.max(0, before[heap] - after[heap]))}, and left ${formatBytes(after[heap])} of ${formatBytes(capacity[heap])}.`,
      range &&
        clock !== 'order' &&
        `At their worst they took ${formatShare(Math.min(1, ms / (range.to - range.from)))} of ${formatDuration(range.to - range.from)}.`,
    );
    const advice = `The live data no longer fits, and the next step is an OutOfMemoryError. Take a heap dump now with ${heapDumpCommand(jvm)}, then restart with a higher \`-Xmx\`, and find in the dump what grew.`;
    return {
      ...spiral.found('Full collections run back to back and free almost nothing', evidence, advice),
      isSevere: true,
    };
  },
});

function inStreaks(gc: Survey, { slice, rows }: Rows): Rows {
  if (rows.length < MIN_STREAK) return { slice, rows: [] };
  const { tables, placement } = slice;
  const { before, after, capacity } = tables.heap.columns;
  const { end, duration } = tables.pauses.columns;
  const isTimed = placement.dataset.clock !== 'order';
  const isFull = gc.hasAny('full');
  const hasOtherCause = gc.hasAny('explicit', 'tool', 'metaspace');
  const maxBytes = Jvm.of(gc.run, slice).facts.maxHeapBytes ?? 0;
  const kept: number[] = [];
  let [streak, previous, firstCapacity] = [0, -1, 0];
  for (const row of rows) {
    if (hasOtherCause(tables, row)) continue;
    const heap = heapRowOf(tables, row);
    const [ranMs, pauseMs] = [end[row] - duration[row] - end[previous], duration[row]];
    const keptShare =
      isTimed && end[row] - pauseMs - end[row - 1] <= pauseMs && isFull(tables, row - 1)
        ? KEPT_SHARE_IF_STOPPED
        : KEPT_SHARE;
    const isFutile =
      after[heap] >= before[heap] * keptShare && after[heap] >= Math.max(maxBytes, capacity[heap]) * FULL_SHARE;
    const isNext = isTimed
      ? ranMs <= Math.max(MAX_GAP_MS, MAX_GAP_IN_PAUSES * pauseMs)
      : row - previous <= MAX_PAUSES_BETWEEN;
    if (!isFutile || !isNext || capacity[heap] > firstCapacity * GROWTH) {
      if (streak < MIN_STREAK) kept.length -= streak;
      streak = 0;
      firstCapacity = capacity[heap];
    }
    if (!isFutile) continue;
    kept.push(row);
    streak++;
    previous = row;
  }
  if (streak < MIN_STREAK) kept.length -= streak;
  return { slice, rows: kept };
}
