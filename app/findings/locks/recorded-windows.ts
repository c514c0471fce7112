import { rowCount, type Run, type TimedSlice } from '../../model/run';
import { NO_STRING } from '../../model/strings';
import { inBlocks } from '../../model/table';
import { hull, type Range } from '../../model/time';
import { Buckets } from '../../queries/charts/buckets';
import { ALL_TIME, isRecorderLock, PINNED, recordedSpans, StoppedTime } from '../../queries/waits';
import { WINDOW_MS, type LockWindow } from './windows';

const MAX_WINDOWS = 20_000;
/** A range with more waits than this is judged by the whole run's windows, which are summed only once. */
const MAX_WAITS_TO_SUM = 100_000;

interface Windows {
  bounds: Buckets;
  /** By the string id of the class, the waiting in each window. */
  byClass: (Float64Array | undefined)[];
}

/** The worst window of each of the service's classes of lock, without the time in which the whole VM was in a GC pause. */
export function recordedWindows(run: Run, range: Range | null): LockWindow[] {
  const recorded = hull(recordedSpans(run));
  if (!recorded) return [];
  const span = range ? { from: Math.max(recorded.from, range.from), to: Math.min(recorded.to, range.to) } : recorded;
  if (span.to <= span.from) return [];

  const isDear =
    !range || (span.to - span.from > 10 * WINDOW_MS && rowCount(run.timedSlices('waits', span)) > MAX_WAITS_TO_SUM);
  const { bounds, byClass } = isDear ? run.memo('lock windows', () => sumWaits(run, recorded)) : sumWaits(run, span);
  // The windows at the edges of a range may hold waiting from outside it.
  const first = bounds.indexOf(span.from) + Number(span.from > bounds.range.from);
  const last = bounds.indexOf(span.to) - Number(span.to < bounds.range.to);
  return byClass.flatMap((waitedMs, name) => {
    if (!waitedMs || first > last || isRecorderLock(run.strings.textOf(name))) return [];
    let worst = first;
    for (let window = first; window <= last; window++) if (waitedMs[window] > waitedMs[worst]) worst = window;
    const [from, to] = [bounds.startOf(worst), bounds.startOf(worst + 1)];
    return { name, id: NO_STRING, waitMs: waitedMs[worst], lengthMs: to - from, range: { from, to } };
  });
}

function sumWaits(run: Run, span: Range): Windows {
  const count = Math.min(MAX_WINDOWS, Math.max(1, Math.floor((span.to - span.from) / WINDOW_MS)));
  const windows: Windows = { bounds: new Buckets(span, count), byClass: [] };
  for (const slice of run.timedSlices('waits', span)) {
    const stopped = StoppedTime.of(run, slice.placement);
    inBlocks(slice, (from, to) => {
      for (let row = from; row < to;) row = addWaits(windows, stopped, slice, row, to);
    });
  }
  return windows;
}

/** Adds the wait of a row, and then those that follow it while they are easy to add. Returns the row after them. */
function addWaits(
  { bounds, byClass }: Windows,
  stopped: StoppedTime | null,
  { tables, shift }: TimedSlice,
  first: number,
  until: number,
): number {
  const { end, duration, kind, mechanism } = tables.waits.columns;
  if (mechanism[first] === PINNED) return first + 1;
  const lock = kind[first];
  const waitedMs = (byClass[lock] ??= new Float64Array(bounds.count));
  const stop = end[first] + shift;
  const start = stop - duration[first];
  const last = bounds.indexOf(stop);
  for (let window = bounds.indexOf(start); window <= last; window++) {
    const from = Math.max(start, bounds.startOf(window));
    const to = Math.min(stop, bounds.startOf(window + 1));
    if (to > from) waitedMs[window] += to - from - (stopped?.between(from, to) ?? 0);
  }

  // In a flood, most are for the same class, in the same window, and between the same two pauses.
  const running = stopped?.running ?? ALL_TIME;
  const earliest = Math.max(bounds.startOf(last), running.from);
  const latest = Math.min(bounds.startOf(last + 1), running.to);
  let sum = waitedMs[last];
  let row = first + 1;
  for (; row < until && kind[row] === lock && mechanism[row] !== PINNED; row++) {
    const to = end[row] + shift;
    const from = to - duration[row];
    if (from < earliest || to > latest) break;
    sum += to - from;
  }
  waitedMs[last] = sum;
  return row;
}
