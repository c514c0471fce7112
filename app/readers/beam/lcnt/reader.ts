import type { Dataset } from '../../../model/dataset';
import { detach, NO_STRING } from '../../../model/strings';
import { emptyStamp } from '../../../model/time';
import { textOf, type Line, type ReaderContext, type TextReader, type Verdict } from '../../reader';
import { REPLAYED, Timeline } from '../../timeline';
import { Columns } from './columns';
import { Intervals, Snapshot, Trend } from './snapshots';

export const FORMAT_NAME = 'lcnt';
const RULE = /^\s*-{3,}[- ]*$/;
const CUT_COLUMNS =
  'has an lcnt table whose columns are too narrow, so its numbers are cut. Print it again without explicit widths';

/** `lcnt:conflicts` tables: one, or a series with a time stamp before each, cleared in between or not. */
export class LcntReader implements TextReader {
  private columns: Columns | null = null;
  private usedStamp: Line['lastStamp'];
  private readonly snapshots: Snapshot[] = [];
  private changed = false;

  // All but the last snapshot are complete. The last is written again as its rows arrive.
  private timeline: Timeline;
  private intervals = new Intervals(true);
  private trend = new Trend();
  private judged = 0;
  private written = 0;
  private provisional: { dataset: Dataset; row: number } | null = null;

  constructor(private readonly context: ReaderContext) {
    this.timeline = new Timeline(FORMAT_NAME, context.source);
  }

  read(line: Line): Verdict {
    const text = textOf(line);
    const row = this.columns?.parse(text);
    if (row === 'cut') return this.refuse();
    if (row) {
      const snapshot = this.snapshots[this.snapshots.length - 1];
      snapshot.add({ ...row, name: detach(row.name), id: detach(row.id), site: detach(row.site) });
      snapshot.lastLine = line.number;
      this.changed = true;
      return 'known';
    }
    if (this.columns && RULE.test(text)) return 'known';

    const columns = Columns.fromHeader(text);
    if (!columns) return 'unread';
    if (columns === 'cut') {
      this.columns = null;
      this.refuse();
      return 'known';
    }
    this.columns = columns;
    const dated = line.lastStamp === this.usedStamp ? undefined : line.lastStamp;
    const snapshot = new Snapshot(dated?.stamp ?? emptyStamp(), dated?.line ?? line.number);
    snapshot.lastLine = line.number;
    this.snapshots.push(snapshot);
    this.usedStamp = line.lastStamp;
    this.changed = true;
    return 'known';
  }

  settle(): void {
    if (!this.changed) return;
    this.changed = false;
    const { snapshots } = this;
    const last = snapshots.length - 1;
    for (; this.judged < last; this.judged++)
      this.trend = this.trend.with(snapshots[this.judged - 1], snapshots[this.judged]);

    const { cumulative } = this.trend.with(snapshots[last - 1], snapshots[last]);
    if (cumulative !== this.intervals.assumeCumulative) this.startOver(cumulative);
    else this.takeBackProvisional();

    for (; this.written < last; this.written++) {
      if (this.isRepeat(this.written)) continue;
      this.write(snapshots[this.written]);
      this.intervals.advance(snapshots[this.written]);
    }
    this.provisional = this.isRepeat(last) ? null : this.write(snapshots[last]);
  }

  private isRepeat(index: number): boolean {
    return index > 0 && this.snapshots[index].repeats(this.snapshots[index - 1]);
  }

  private refuse(): Verdict {
    this.context.source.problems.add(CUT_COLUMNS);
    return 'unread';
  }

  private startOver(cumulative: boolean): void {
    this.timeline.discard();
    this.timeline = new Timeline(FORMAT_NAME, this.context.source);
    this.intervals = new Intervals(cumulative);
    this.written = 0;
  }

  private takeBackProvisional(): void {
    if (!this.provisional) return;
    const { lockSamples, lockWaits } = this.provisional.dataset.tables;
    lockWaits.truncate(lockSamples.columns.firstDetail[this.provisional.row]);
    lockSamples.truncate(this.provisional.row);
  }

  private write(snapshot: Snapshot): { dataset: Dataset; row: number } | null {
    const { timeline } = this;
    const { strings } = this.context;
    const { durationMs, locks } = this.intervals.measure(snapshot);
    timeline.describe({ runtime: 'BEAM' });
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
      lockWaits.columns.name[wait] = strings.idOf(lock.name);
      lockWaits.columns.id[wait] = strings.idOf(lock.id);
      lockWaits.columns.site[wait] = strings.idOf(lock.site);
      lockWaits.columns.tries[wait] = lock.tries;
      lockWaits.columns.collisions[wait] = lock.collisions;
      lockWaits.columns.waitMs[wait] = lock.waitMs;
    }
    return { dataset, row };
  }
}
