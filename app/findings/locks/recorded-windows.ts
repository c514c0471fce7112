import { rowCount, type Run } from '../../model/run';
import { NO_STRING } from '../../model/strings';
import { hull, type Range } from '../../model/time';
import { Buckets } from '../../queries/charts/buckets';
import { PINNED, recordedSpans, StoppedTime } from '../../queries/waits';
import { WINDOW_MS, type LockWindow } from './windows';

const MAX_WINDOWS = 20_000;
/** A range with more waits than this is judged by the whole run's windows, which are summed only once. */
const MAX_WAITS_TO_SUM = 100_000;

interface Windows {
  bounds: Buckets;
  /** By the string id of the class, the waiting in each window. */
  byClass: (Float64Array | undefined)[];
}

/** The worst window of each class of lock, without the time in which the whole VM was in a GC pause. */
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
    if (!waitedMs || first > last) return [];
    let worst = first;
    for (let window = first; window <= last; window++) if (waitedMs[window] > waitedMs[worst]) worst = window;
    const [from, to] = [bounds.startOf(worst), bounds.startOf(worst + 1)];
    return { name, id: NO_STRING, waitMs: waitedMs[worst], lengthMs: to - from, range: { from, to } };
  });
}

function sumWaits(run: Run, span: Range): Windows {
  const count = Math.min(MAX_WINDOWS, Math.max(1, Math.floor((span.to - span.from) / WINDOW_MS)));
  const bounds = new Buckets(span, count);
  const stopped = StoppedTime.of(run);
  const byClass: Windows['byClass'] = [];
  for (const slice of run.timedSlices('waits', span)) {
    const { end, duration, kind, mechanism } = slice.tables.waits.columns;
    for (let row = slice.from; row < slice.to; row++) {
      if (mechanism[row] === PINNED) continue;
      const stop = end[row] + slice.shift;
      const start = stop - duration[row];
      const waitedMs = (byClass[kind[row]] ??= new Float64Array(count));
      for (let window = bounds.indexOf(start), last = bounds.indexOf(stop); window <= last; window++) {
        const from = Math.max(start, bounds.startOf(window));
        const to = Math.min(stop, bounds.startOf(window + 1));
        if (to > from) waitedMs[window] += to - from - (stopped?.between(from, to) ?? 0);
      }
    }
  }
  return { bounds, byClass };
}
