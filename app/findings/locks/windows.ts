import { entryOf } from '../../maps';
import type { Slice } from '../../model/run';
import type { StringId } from '../../model/strings';
import type { Range } from '../../model/time';

/** Long enough that one descheduled lock holder is not a verdict, and short enough that a burst is not averaged away. */
export const WINDOW_MS = 2000;

/** The waiting for one lock in one stretch of time. */
export interface LockWindow {
  name: StringId;
  id: StringId;
  waitMs: number;
  lengthMs: number;
  /** Null for evidence without time. */
  range: Range | null;
  /** The lock samples that it was summed from. Recorded waits have none. */
  samples?: Slice;
  /** With samples, all waiting for its lock in the range, up to the time sampled. */
  lostMs?: number;
}

export function waitingThreads({ waitMs, lengthMs }: LockWindow): number {
  return waitMs / lengthMs;
}

function rangeOf({ tables, from, to, placement: { shift } }: Slice): Range | null {
  const { end, duration } = tables.lockSamples.columns;
  return shift === null ? null : { from: end[from] - duration[from] + shift, to: end[to - 1] + shift };
}

/** One lock's waiting, in the window at hand and in all. */
interface Waiting {
  name: StringId;
  id: StringId;
  windowMs: number;
  totalMs: number;
}

/**
 * The windows of consecutive samples with the most waiting for one lock: of all, and of those with `minWaitMs`.
 * Samples of unknown length make none. A week has hundreds of thousands, so the others are never built.
 */
export function sampledWindows(slices: readonly Slice[], minWaitMs: number): LockWindow[] {
  const byName = new Map<StringId, Map<StringId, Waiting>>();
  const waitingFor = (name: StringId, id: StringId): Waiting =>
    byName.get(name)?.get(id) ??
    entryOf(
      entryOf(byName, name, () => new Map<StringId, Waiting>()),
      id,
      () => ({ name, id, windowMs: 0, totalMs: 0 }),
    );
  const records = [0, minWaitMs].map((fromMs) => ({ fromMs, threads: 0, window: null as LockWindow | null }));
  const waited: Waiting[] = [];
  let sampledMs = 0;
  for (const slice of slices) {
    const { duration, firstDetail, detailCount } = slice.tables.lockSamples.columns;
    const { name, id, waitMs } = slice.tables.lockWaits.columns;
    for (let from = slice.from, to = from; from < slice.to; from = to) {
      let lengthMs = 0;
      let worst: Waiting | undefined;
      for (; to < slice.to && lengthMs < WINDOW_MS; to++) {
        lengthMs += duration[to];
        for (let row = firstDetail[to]; duration[to] > 0 && row < firstDetail[to] + detailCount[to]; row++) {
          if (!(waitMs[row] > 0)) continue;
          const lock = waitingFor(name[row], id[row]);
          if (lock.windowMs === 0) waited.push(lock);
          lock.windowMs += waitMs[row];
          lock.totalMs += waitMs[row];
          if (!worst || lock.windowMs > worst.windowMs) worst = lock;
        }
      }
      sampledMs += lengthMs;
      for (const record of records) {
        if (!worst || worst.windowMs < record.fromMs || worst.windowMs / lengthMs <= record.threads) continue;
        const samples = { ...slice, from, to };
        record.threads = worst.windowMs / lengthMs;
        record.window = {
          name: worst.name,
          id: worst.id,
          waitMs: worst.windowMs,
          lengthMs,
          range: rangeOf(samples),
          samples,
        };
      }
      for (let lock = waited.pop(); lock; lock = waited.pop()) lock.windowMs = 0;
    }
  }
  return records.flatMap(({ window }) =>
    window ? { ...window, lostMs: Math.min(sampledMs, waitingFor(window.name, window.id).totalMs) } : [],
  );
}

/** Consecutive samples that suspect one lock. */
export interface Streak {
  name: StringId;
  id: StringId;
  /** As the last of them gives it. */
  about: StringId;
  readings: number;
  range: Range | null;
}

/** The longest streak of each suspected lock. */
export function suspectedStreaks(slices: readonly Slice[]): Streak[] {
  const longest = new Map<string, Streak>();
  for (const slice of slices) {
    const { firstDetail, detailCount } = slice.tables.lockSamples.columns;
    const { name, id, about, suspected } = slice.tables.lockWaits.columns;
    const open = new Map<string, { from: number; to: number }>();
    for (let sample = slice.from; sample < slice.to; sample++) {
      for (let row = firstDetail[sample]; row < firstDetail[sample] + detailCount[sample]; row++) {
        if (!suspected[row]) continue;
        const key = `${name[row]} ${id[row]}`;
        const last = open.get(key);
        const rows = { from: last?.to === sample ? last.from : sample, to: sample + 1 };
        open.set(key, rows);
        const readings = rows.to - rows.from;
        if (readings > (longest.get(key)?.readings ?? 0))
          longest.set(key, {
            name: name[row],
            id: id[row],
            about: about[row],
            readings,
            range: rangeOf({ ...slice, ...rows }),
          });
      }
    }
  }
  return [...longest.values()];
}
