import type { StringPool } from '../../../model/strings';
import type { Tables } from '../../../model/tables';
import { emptyStamp } from '../../../model/time';
import type { GcRecorder } from '../../gc/recorder';
import { blankHead, copyOfHead } from '../../event-head';
import { REPLAYED } from '../../timeline';
import { copyStamp } from './clock';
import type { Pause } from './pause';

/**
 * Writes a pause in two steps. Its row appears with its duration, so that a live view need not wait
 * for the next record; what G1 and `[Times` add afterwards joins that row.
 */
export class Publisher {
  private readonly head = blankHead(emptyStamp());
  private row = REPLAYED;
  private tables: Tables | null = null;
  private hasHeapRow = false;
  /** The duration of a pause whose details a file ended in, and which the next file repeats. */
  private interruptedMs = NaN;
  private interruptedRow = REPLAYED;

  constructor(
    private readonly recorder: GcRecorder,
    private readonly strings: StringPool,
  ) {}

  publish(pause: Pause): void {
    const { head, recorder, strings } = this;
    copyStamp(pause.stamp, head.stamp, pause.stampMarksEnd ? 0 : pause.ms);
    head.duration = pause.ms;
    head.kind = strings.idOf(pause.kind);
    head.gcId = pause.gcId;
    head.line = pause.lastLine;

    if (pause.isConcurrent) {
      recorder.concurrent(head);
      // Early Shenandoah prints sizes on every phase, but only a cleanup frees anything.
      if (pause.kind === 'Concurrent cleanup') recorder.heap(head, pause.heap, NaN);
      this.row = REPLAYED;
    } else {
      recorder.collection.firstLine = pause.firstLine;
      this.row = recorder.pause(head, strings.idOf(pause.cause));
      if (this.row !== REPLAYED) this.publishHeapAndReferences(pause);
      else if (pause.ms === this.interruptedMs) this.row = this.interruptedRow;
    }

    const { facts, tables } = recorder.timeline.dataset;
    this.tables = tables;
    if (pause.collector) facts.collector = pause.collector;
    else if (pause.likelyCollector) facts.collector ??= pause.likelyCollector;
  }

  /** For the pause that was published last. */
  publishDetails(pause: Pause, heapChanged: boolean): void {
    const { head, recorder, row } = this;
    const { tables } = recorder.timeline;
    if (row === REPLAYED || tables !== this.tables) return;
    if (heapChanged) {
      if (this.hasHeapRow) tables.heap.truncate(tables.heap.length - 1);
      pause.completeHeap();
      recorder.heap(head, pause.heap, 0, row);
    }
    if (pause.phases.length > 0) recorder.phases(row, pause.phases);
    const workerTimes = pause.terminationTable?.workerTimes() ?? pause.workerTimes;
    if (workerTimes) recorder.job(head, workerTimes, row);
    recorder.lastPause = row;
    recorder.workers(pause.workers);
    recorder.cpuTimes(pause.userMs, pause.sysMs, pause.realMs);
    if (row === this.interruptedRow) this.interruptedMs = NaN;
  }

  /** The details of the last pause will come with its replay. */
  awaitReplay(): void {
    this.interruptedMs = this.head.duration;
    this.interruptedRow = this.row;
  }

  private publishHeapAndReferences(pause: Pause): void {
    const { head, recorder, row } = this;
    const heapRows = recorder.timeline.tables.heap.length;
    pause.completeHeap();
    recorder.heap(head, pause.heap, 0, row);
    this.hasHeapRow = recorder.timeline.tables.heap.length > heapRows;
    if (!pause.references) return;
    for (const references of pause.references) {
      const own = copyOfHead(head);
      if (references.partKind) own.kind = this.strings.idOf(references.partKind);
      recorder.references(own, references, row);
    }
  }
}
