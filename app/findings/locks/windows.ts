import type { Run, Slice } from '../../model/run';
import type { StringId } from '../../model/strings';
import { hull, type Range } from '../../model/time';
import { entryOf } from '../../queries/numbers';
import { Buckets } from '../../queries/charts/buckets';
import { recordedSpans, StoppedTime, visitWaits } from '../../queries/waits';

/** Long enough that one descheduled lock holder is not a verdict, and short enough that a burst is not averaged away. */
const WINDOW_MS = 2000;
const MAX_WINDOWS = 20_000;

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

/** The worst window of each class of lock, without the time in which the whole VM was in a GC pause. */
export function* recordedWindows(run: Run, range: Range | null): Generator<LockWindow> {
  const recorded = hull(recordedSpans(run));
  if (!recorded) return;
  const span = {
    from: Math.max(recorded.from, range?.from ?? -Infinity),
    to: Math.min(recorded.to, range?.to ?? Infinity),
  };
  if (span.to <= span.from) return;
  const count = Math.min(MAX_WINDOWS, Math.max(1, Math.floor((span.to - span.from) / WINDOW_MS)));
  const windows = new Buckets(span, count);
  const stopped = StoppedTime.of(run);

  const byClass: (Float64Array | undefined)[] = [];
  for (const slice of run.timedSlices('waits', range)) {
    const { kind } = slice.tables.waits.columns;
    visitWaits(slice, range, 'locks', (row, start, stop) => {
      const waitedMs = (byClass[kind[row]] ??= new Float64Array(count));
      for (let window = windows.indexOf(start), last = windows.indexOf(stop); window <= last; window++) {
        const from = Math.max(start, windows.startOf(window));
        const to = Math.min(stop, windows.startOf(window + 1));
        if (to > from) waitedMs[window] += to - from - (stopped?.between(from, to) ?? 0);
      }
    });
  }
  for (const [name, waitedMs] of byClass.entries()) {
    if (!waitedMs) continue;
    const worst = waitedMs.reduce((best, ms, window) => (ms > waitedMs[best] ? window : best), 0);
    const bounds = { from: windows.startOf(worst), to: windows.startOf(worst + 1) };
    yield { name, id: 0, waitMs: waitedMs[worst], lengthMs: bounds.to - bounds.from, range: bounds };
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
