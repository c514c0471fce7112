import { emptyStamp } from '../../../model/time';
import type { ReaderContext } from '../../reader';
import { Timeline } from '../../timeline';
import { counterOf, type Reading } from './readings';
import { Sample, STAT_FORMAT_NAME } from './sample';

const NS_PER_MS = 1e6;

/** The totals of whole runs of `perf stat`, which have no time. */
export class Totals {
  private readonly timeline: Timeline;
  private sample: Sample | null = null;
  private counters: string[] = [];
  /** The run's first counter, seen again. The next row tells whether it began another run. */
  private repeat: { reading: Reading; line: number } | null = null;

  constructor(private readonly context: ReaderContext) {
    this.timeline = new Timeline(STAT_FORMAT_NAME, context.source);
  }

  get isInRun(): boolean {
    return this.sample !== null;
  }

  /** Without `hasHeading`, as under `-x` and `-j`, only the order of the rows shows where a run begins. */
  add(reading: Reading, line: number, hasHeading: boolean): void {
    const counter = counterOf(reading);
    const { repeat } = this;
    this.repeat = null;
    if (repeat && counter === this.counters[1]) {
      this.endRun();
      this.write(repeat.reading, repeat.line);
    } else if (!hasHeading && counter === this.counters[0]) {
      if (this.counters.length === 1) this.endRun();
      else this.repeat = { reading, line };
    }
    this.write(reading, line);
  }

  endRun(elapsedMs?: number): void {
    if (elapsedMs !== undefined) this.sample?.setDuration(elapsedMs);
    this.sample = this.repeat = null;
    this.counters = [];
  }

  private write(reading: Reading, line: number): void {
    this.sample ??= new Sample(this.timeline, this.context.strings, emptyStamp());
    this.sample.add(reading, line);
    if (this.counters.length < 2) this.counters.push(counterOf(reading));
    if (reading.event === 'duration_time' && reading.value > 0) this.sample.setDuration(reading.value / NS_PER_MS);
  }
}
