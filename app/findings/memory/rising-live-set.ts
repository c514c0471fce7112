import { formatBytes, formatCount, formatCountOf, formatDuration, formatShare } from '../../format';
import type { Slice } from '../../model/run';
import { heapDumpCommand, LOOK_AT_MORE } from '../jvm/advice';
import { heapFloors, OUT_OF_ROOM, stretchOf, type Floors } from '../jvm/floors';
import { gcRule } from '../jvm/gc-rule';
import { Jvm } from '../jvm/jvm';
import { uptimeOf, WARM_UP_MS } from '../jvm/pause';
import { clear, sentences } from '../rule';

const MIN_FLOORS = 5;
/** A leak can begin late, so the last half, quarter and eighth are tried too, on more evidence. */
const TAILS = [1, 1 / 2, 1 / 4, 1 / 8];
const MANY_FLOORS = 10;
/** The rise, as a share of the heap: while warming up, later, and if it is half as much again over a long time. */
const RISE = { warming: 0.15, usual: 0.1, slow: 0.03 };
const LONG_MS = 30 * 60_000;
/** Loading its data takes a service seconds. */
const SHORTEST_MS = 2000;
const MIN_DOUBLING_BYTES = 8 * 2 ** 20;
const NEARLY_FULL = 0.85;

/** Indexes into the floors. */
interface Rise {
  floors: Floors;
  first: number;
  last: number;
}

export const risingLiveSet = gcRule({
  name: 'rising-live-set',
  subject: 'A rising live set',
  leadsTo: ['tight-heap', ...OUT_OF_ROOM],
  needsNoPauses: true,
  check(gc, cannotTell) {
    const { run } = gc;
    if (!run.has('heap')) return cannotTell('This log has no heap sizes.', Jvm.of(run).toLog('-XX:+PrintGCDetails'));
    const all = heapFloors(gc);
    const rise = all
      .flatMap((floors) => riseOf(floors, gc.range?.to ?? Infinity) ?? riseToTheBrim(floors) ?? [])
      .at(-1);
    if (!rise) {
      const judged = all.findLast(({ rows }) => rows.length >= MIN_FLOORS);
      if (judged) {
        const evidence = `The last of ${formatCountOf(judged.rows.length, 'old collection')} left ${formatBytes(judged.bytes.at(-1) ?? null)}, with no steady climb before it.`;
        return clear('The live set is not rising', evidence);
      }
      if (all.length > 0 && all.every(({ slice }) => staysLevel(slice)))
        return clear('The live set is not rising', 'What collections leave of the heap has stopped growing.');
      return cannotTell(
        `Only a collection of the old generation shows what is live. It takes ${MIN_FLOORS}, and there were ${Math.max(0, ...all.map(({ rows }) => rows.length))}.`,
        LOOK_AT_MORE,
      );
    }

    const { floors, first, last } = rise;
    const { slice, rows, bytes, limitBytes, maxBytes } = floors;
    const { end } = slice.tables.heap.columns;
    const spanMs = slice.placement.dataset.clock === 'order' ? 0 : end[rows[last]] - end[rows[first]];
    const isNearlyFull = bytes[last] >= limitBytes * NEARLY_FULL;
    const untilFullMs = (spanMs * (limitBytes - bytes[last])) / (bytes[last] - bytes[first]);
    return {
      status: 'found',
      title: 'The live set keeps rising',
      evidence: sentences(
        `Over ${formatCount(last - first + 1)} old collections${spanMs > 0 ? ` in ${formatDuration(spanMs)}` : ''}, what they left rose from ${formatBytes(bytes[first])} to ${formatBytes(bytes[last])},`,
        `which is ${formatShare(Math.min(1, bytes[last] / limitBytes))} of the heap${maxBytes ? '' : ' so far'}.`,
        !!maxBytes && !isNearlyFull && spanMs > 0 && `At that rate it is full in ${formatDuration(untilFullMs)}.`,
      ),
      advice: `This is a leak, or a cache that is still filling. Take two heap dumps some time apart with ${heapDumpCommand(Jvm.of(run, slice))}, and compare what grew. Each stops the JVM.`,
      isSevere: isNearlyFull,
      ...stretchOf(slice, rows[first], rows[last]),
    };
  },
});

/** An OutOfMemoryError ends a leak by dropping it, and the rise is what came before. */
function riseToTheBrim(floors: Floors): Rise | null {
  const { slice, rows, bytes, limitBytes } = floors;
  const brim = bytes.reduce((highest, size, index) => (size > bytes[highest] ? index : highest), 0);
  if (!(bytes[brim] >= limitBytes * NEARLY_FULL) || bytes[bytes.length - 1] > bytes[brim] * 0.8) return null;
  const until = slice.tables.heap.columns.end[rows[brim]] + (slice.placement.shift ?? 0);
  return riseOf({ ...floors, rows: rows.slice(0, brim + 1), bytes: bytes.slice(0, brim + 1) }, until);
}

function riseOf(floors: Floors, until: number): Rise | null {
  const { slice, rows, bytes, limitBytes } = floors;
  if (rows.length < MIN_FLOORS) return null;
  const { placement } = slice;
  const { end, pause } = slice.tables.heap.columns;
  const isTimed = placement.dataset.clock !== 'order';
  const last = rows.length - 1;
  const [start, stop] = [end[rows[0]], end[rows[last]]];
  // A heap that has needed no old collection since is no longer growing: it was filled at the start.
  const quietFor = Math.min(placement.dataset.to, until - (placement.shift ?? 0)) - stop;
  if (quietFor > (stop - start) / 2) return null;

  const isWarm = uptimeOf(placement, stop) >= WARM_UP_MS;
  if (isTimed && climbsEachTime(floors) && bytes[last] - bytes[0] >= limitBytes * (isWarm ? RISE.usual : RISE.warming))
    return { floors, first: 0, last };

  for (const tail of TAILS) {
    const span = (stop - start) * tail;
    // A live set is at most the least that any later collection leaves, which takes out the noise.
    const [base, ...later] = lowestSince(
      floors,
      [1, 3 / 4, 1 / 2, 1 / 4].map((share) => stop - span * share),
    );
    if (last - base + 1 < (tail === 1 ? MIN_FLOORS : MANY_FLOORS)) continue;
    // Each quarter after the first must add its part: a cache levels off, and one load of data is a step.
    const levels = later.map((index) => bytes[index]);
    const top = Math.min(bytes[last], bytes[Math.max(later[2], last - 1)]);
    const rise = top - bytes[base];
    if (levels[1] - levels[0] < rise / 10 || levels[2] - levels[1] < rise / 10) continue;
    // A cache that is emptied now and then climbs no higher than it has before.
    if (tail < 1 && bytes.some((size, index) => index < base && size > top - rise / 4)) continue;
    const isNearlyFull = top >= limitBytes * NEARLY_FULL;
    if (!isNearlyFull && later[2] < last - 1 && top - levels[2] < rise / 20) continue;
    if (!isNearlyFull && isTimed && span < SHORTEST_MS) continue;
    // What a concurrent collection leaves also grows with the load, so only pauses can show a small live set doubling.
    const hasDoubled =
      tail === 1 &&
      last - base + 1 >= MANY_FLOORS &&
      pause[rows[last]] >= 0 &&
      rise >= Math.max(bytes[base], MIN_DOUBLING_BYTES);
    const isSlow = isTimed && span >= LONG_MS && rise >= bytes[base] / 2;
    const needed = isWarm ? (isSlow ? RISE.slow : RISE.usual) : RISE.warming;
    if (hasDoubled || rise >= limitBytes * needed) return { floors, first: base, last };
  }
  return null;
}

/** Full collections crowd together as the old generation fills, which leaves whole quarters of the time without a floor. */
function climbsEachTime({ slice, rows, bytes }: Floors): boolean {
  const { end } = slice.tables.heap.columns;
  const last = rows.length - 1;
  const rateSince = (first: number): number => (bytes[last] - bytes[first]) / (end[rows[last]] - end[rows[first]]);
  return (
    end[rows[last]] - end[rows[0]] >= SHORTEST_MS &&
    bytes.every((size, index) => index === 0 || size > bytes[index - 1]) &&
    rateSince(last - 2) >= rateSince(0) / 2
  );
}

/** For each of some ascending times, the index of the lowest floor from then on. */
function lowestSince({ slice, rows, bytes }: Floors, times: readonly number[]): number[] {
  const { end } = slice.tables.heap.columns;
  let lowest = rows.length - 1;
  let index = lowest;
  return times
    .toReversed()
    .map((time) => {
      for (; index >= 0 && end[rows[index]] >= time - 0.5; index--) if (bytes[index] <= bytes[lowest]) lowest = index;
      return lowest;
    })
    .reverse();
}

/** What any collection leaves is at least what is live, so if that has stopped growing there is no leak to see. */
function staysLevel({ tables, from, to }: Slice): boolean {
  const { after } = tables.heap.columns;
  return to - from >= 2 * MIN_FLOORS && Math.min(after[to - 1], after[to - 2]) <= after[(from + to) >>> 1] * 1.02;
}
