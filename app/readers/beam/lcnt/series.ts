import type { Dataset } from '../../../model/dataset';
import { NO_STRING } from '../../../model/strings';
import type { ReaderContext } from '../../reader';
import { REPLAYED, Timeline } from '../../timeline';
import { Intervals, Trend } from './intervals';
import { COUNTERS, type Printout } from './printout';
import { Snapshot } from './snapshot';

/** A sample that is written again when more has been read, with its dataset's end before it. */
interface Provisional {
  dataset: Dataset;
  row: number;
  to: number;
}

/** Writes printouts as lock samples: one, or a series that was cleared in between or not. */
export class Series {
  private readonly snapshots: Snapshot[] = [];
  private timeline: Timeline;
  private intervals = new Intervals(true);
  private trend = new Trend();
  // All but the last snapshot are complete. These count the complete ones that were dealt with.
  private judged = 0;
  private written = 0;
  private provisional: Provisional[] = [];
  private place: number | null = null;

  constructor(
    private readonly format: string,
    private readonly context: ReaderContext,
  ) {
    this.timeline = new Timeline(format, context.source);
  }

  /** Samples are written late, so this keeps their place among the source's formats, wherever the text is cut. */
  keepPlace(): void {
    this.place ??= this.context.source.datasets.length;
  }

  add(printout: Printout): void {
    const last = this.snapshots.at(-1);
    if (last?.isShownBy(printout)) last.add(printout);
    else this.snapshots.push(new Snapshot(printout));
  }

  /** `unfinished` is a printout whose rows are still arriving. */
  publish(unfinished: Printout | null): void {
    const { snapshots } = this;
    const complete = Math.max(0, snapshots.length - 1);
    for (; this.judged < complete; this.judged++)
      this.trend = this.trend.with(snapshots[this.judged - 1], snapshots[this.judged]);
    const tail = this.tailWith(unfinished);
    const { cumulative } = tail.reduce(
      (trend, snapshot, index) => trend.with(tail[index - 1] ?? snapshots[complete - 1], snapshot),
      this.trend,
    );
    // A sample that opened a dataset may not be the one to open it in the end.
    const openedDataset = !this.trend.isSettled && this.provisional.some(({ row }) => row === 0);
    if (cumulative !== this.intervals.assumeCumulative || openedDataset) this.startOver(cumulative);
    else this.takeBackProvisional();

    for (; this.written < complete; this.written++) this.write(snapshots[this.written], this.intervals);
    const intervals = this.intervals.copy();
    this.provisional = tail.flatMap((snapshot) => this.write(snapshot, intervals) ?? []);
    if (this.place !== null) this.moveTo(this.place);
    if (!this.trend.isSettled) return;
    // Nothing will be written again, so a series that runs for a week costs only its rows.
    snapshots.splice(0, complete);
    this.judged = this.written = 0;
  }

  private moveTo(place: number): void {
    const { datasets } = this.context.source;
    const rank = ({ format }: Dataset): number => Number(format !== this.format);
    datasets.push(...datasets.splice(place).sort((a, b) => rank(a) - rank(b)));
  }

  private tailWith(unfinished: Printout | null): Snapshot[] {
    const last = this.snapshots.slice(-1);
    if (!unfinished) return last;
    if (last.at(0)?.isShownBy(unfinished)) return [last[0].with(unfinished)];
    const next = new Snapshot(unfinished);
    // Once a clock that went back has opened a dataset, the sample before could not be written again in its own.
    return this.trend.isSettled && next.stamp.wall < last[0].stamp.wall ? last : [...last, next];
  }

  private startOver(cumulative: boolean): void {
    this.timeline.discard();
    this.timeline = new Timeline(this.format, this.context.source);
    this.intervals = new Intervals(cumulative);
    this.written = 0;
  }

  private takeBackProvisional(): void {
    for (const { dataset, row, to } of this.provisional.reverse()) {
      const { lockSamples, lockWaits } = dataset.tables;
      lockWaits.truncate(lockSamples.columns.firstDetail[row]);
      lockSamples.truncate(row);
      dataset.to = row === 0 ? -Infinity : to;
    }
  }

  private write(snapshot: Snapshot, intervals: Intervals): Provisional | null {
    const { timeline } = this;
    const { strings } = this.context;
    const { durationMs, locks } = intervals.measure(snapshot);
    intervals.advance(snapshot);
    timeline.describe({ runtime: 'BEAM' });
    const { to } = timeline.dataset;
    const row = timeline.add('lockSamples', {
      stamp: snapshot.stamp,
      duration: 0,
      kind: NO_STRING,
      gcId: -1,
      line: snapshot.lastLine,
      detail: snapshot.stamp.wall,
    });
    if (row === REPLAYED) return null;

    const { dataset } = timeline;
    const { lockSamples, lockWaits } = dataset.tables;
    lockSamples.columns.duration[row] = durationMs || 0;
    lockSamples.columns.firstLine[row] = snapshot.firstLine;
    lockSamples.columns.firstDetail[row] = lockWaits.length;
    lockSamples.columns.detailCount[row] = locks.length;
    if (dataset.clock === 'wall' && row === 0) dataset.from = snapshot.stamp.wall - (durationMs || 0);
    for (const lock of locks) {
      const wait = lockWaits.add();
      for (const name of ['name', 'id', 'site'] as const) lockWaits.columns[name][wait] = strings.idOf(lock[name]);
      for (const counter of COUNTERS) lockWaits.columns[counter][wait] = lock[counter];
    }
    return { dataset, row, to };
  }
}
