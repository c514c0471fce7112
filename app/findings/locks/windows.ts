import type { Slice } from '../../model/run';
import type { StringId } from '../../model/strings';
import type { Range } from '../../model/time';
import { entryOf } from '../../queries/numbers';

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
}

export function waitingThreads({ waitMs, lengthMs }: LockWindow): number {
  return waitMs / lengthMs;
}

function rangeOf({ tables, from, to, placement: { shift } }: Slice): Range | null {
  const { end, duration } = tables.lockSamples.columns;
  return shift === null ? null : { from: end[from] - duration[from] + shift, to: end[to - 1] + shift };
}

/** The most awaited lock of each window of consecutive samples. Samples of unknown length make none. */
export function* sampledWindows(slices: readonly Slice[]): Generator<LockWindow> {
  for (const slice of slices) {
    const { duration, firstDetail, detailCount } = slice.tables.lockSamples.columns;
    const { name, id, waitMs } = slice.tables.lockWaits.columns;
    for (let from = slice.from, to = from; from < slice.to; from = to) {
      const locks = new Map<number, { name: StringId; id: StringId; waitMs: number }>();
      let lengthMs = 0;
      for (; to < slice.to && lengthMs < WINDOW_MS; to++) {
        lengthMs += duration[to];
        for (let row = firstDetail[to]; duration[to] > 0 && row < firstDetail[to] + detailCount[to]; row++) {
          if (!(waitMs[row] > 0)) continue;
          const key = name[row] * 2 ** 26 + id[row];
          entryOf(locks, key, () => ({ name: name[row], id: id[row], waitMs: 0 })).waitMs += waitMs[row];
        }
      }
      const [worst] = [...locks.values()].sort((a, b) => b.waitMs - a.waitMs);
      const samples = { ...slice, from, to };
      if (worst) yield { ...worst, lengthMs, range: rangeOf(samples), samples };
    }
  }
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
