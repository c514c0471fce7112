import { emptyStamp } from '../../../model/time';
import type { ReaderContext } from '../../reader';
import { Timeline } from '../../timeline';
import { counterOf, type Reading } from './readings';
import { Sample, STAT_FORMAT_NAME } from './sample';

/** Rounding and scaling keep a summary from being the exact sum of its intervals. */
const SUMMARY_TOLERANCE = 0.1;

/** The intervals of one run of `perf stat -I`. */
export class Series {
  /** The end of the latest interval, since perf started. */
  timeMs = 0;
  private readonly timeline: Timeline;
  private readonly sums = new Map<string, number>();
  private sample: Sample | null = null;
  private intervals = 0;
  private lacksStart = false;

  /** `startedAt` is perf's wall clock without a zone, or NaN. */
  constructor(
    private readonly context: ReaderContext,
    private readonly startedAt: number,
  ) {
    this.timeline = new Timeline(STAT_FORMAT_NAME, context.source);
    this.timeline.dataset.ownUptime = Number.isNaN(startedAt);
  }

  add(reading: Reading, line: number): void {
    const sample = this.sample && reading.timeMs === this.timeMs ? this.sample : this.beginInterval(reading.timeMs);
    sample.add(reading, line);
    const counter = counterOf(reading);
    this.sums.set(counter, (this.sums.get(counter) ?? 0) + (reading.value || 0));
    const { dataset } = this.timeline;
    dataset.from = this.lacksStart ? dataset.tables.gauges.columns.end[0] : this.startedAt || 0;
  }

  /** Whether a total is the one that `--summary` prints after these intervals. */
  isSummedUpBy(total: Reading): boolean {
    const sum = this.sums.get(counterOf(total));
    if (sum === undefined) return false;
    return this.lacksStart || Number.isNaN(total.value) || Math.abs(total.value - sum) <= sum * SUMMARY_TOLERANCE;
  }

  private beginInterval(timeMs: number): Sample {
    const durationMs = timeMs - this.timeMs;
    // In the tail of a file, the first interval did not begin when perf did.
    if (++this.intervals === 2 && Number.isNaN(this.startedAt) && this.timeMs > durationMs * 1.9) {
      this.lacksStart = true;
      this.sample?.setDuration(NaN);
    }
    const stamp = emptyStamp();
    if (Number.isNaN(this.startedAt)) stamp.uptime = timeMs;
    else stamp.wall = this.startedAt + timeMs;
    this.timeMs = timeMs;
    this.sample = new Sample(this.timeline, this.context.strings, stamp);
    this.sample.setDuration(durationMs);
    return this.sample;
  }
}
