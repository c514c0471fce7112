import { NO_STRING } from '../../../model/strings';
import type { Tables } from '../../../model/tables';
import type { Line, ReaderContext } from '../../reader';
import { REPLAYED, Timeline } from '../../timeline';
import { StampLines } from '../stamps';

/** Shares of the sample's duration. */
export type Shares = Partial<
  Record<Exclude<keyof Tables['schedulers']['columns'], 'type' | 'worker' | 'queueLength'>, number>
>;

/** Writes printouts of the schedulers, a thread at a time. A sample exists from its first thread on. */
export class SampleWriter {
  private readonly timeline: Timeline;
  private readonly stamps = new StampLines();
  private head: ReturnType<StampLines['take']> | null = null;
  private durationMs = 0;
  private row: number | null = null;

  constructor(
    format: string,
    private readonly context: ReaderContext,
    private readonly blindSpot: string,
  ) {
    this.timeline = new Timeline(format, context.source);
  }

  beginFile(): void {
    this.timeline.beginFile();
  }

  /** `durationMs` is 0 where the printout does not say. */
  beginSample(line: Line, durationMs: number): void {
    this.head = this.stamps.take(line);
    this.durationMs = durationMs;
    this.row = null;
  }

  addThread(type: string, worker: number, shares: Shares, line: Line): void {
    if (!this.head) return;
    this.row ??= this.addSample(this.head);
    if (this.row === REPLAYED) return;
    const { schedulerSamples, schedulers } = this.timeline.tables;
    const thread = schedulers.add();
    schedulers.columns.type[thread] = this.context.strings.idOf(type);
    schedulers.columns.worker[thread] = worker;
    let name: keyof Shares;
    for (name in shares) schedulers.columns[name][thread] = shares[name] ?? NaN;
    schedulerSamples.columns.detailCount[this.row]++;
    schedulerSamples.columns.line[this.row] = line.number;
  }

  private addSample({ stamp, line }: ReturnType<StampLines['take']>): number {
    const { timeline, durationMs: duration } = this;
    timeline.describe({ runtime: 'BEAM', blindSpots: { queues: [this.blindSpot] } });
    const row = timeline.add('schedulerSamples', { stamp, duration, kind: NO_STRING, gcId: -1, line });
    if (row === REPLAYED) return row;
    const { schedulerSamples, schedulers } = timeline.tables;
    schedulerSamples.columns.firstLine[row] = line;
    schedulerSamples.columns.firstDetail[row] = schedulers.length;
    return row;
  }
}
