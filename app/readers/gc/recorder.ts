import type { VmFacts } from '../../model/dataset';
import type { StringId } from '../../model/strings';
import { queueLayouts, referenceTypes, type EventTableName, type QueueLayout } from '../../model/tables';
import type { ReaderContext } from '../reader';
import { copyOfHead, type EventHead } from '../event-head';
import { REPLAYED, Timeline } from '../timeline';
import { Collection, workerFigureOf, type HeapChange, type ReferenceCount, type WorkerTimes } from './collection';
import type { PhaseList } from './phase-list';
import { writeQueueRows, type QueueRow } from './queue-row';

export const NO_PAUSE = -1;

/** Writes what any GC log reader finds into the tables. Every `head.stamp` is an event's end. */
export class GcRecorder {
  readonly timeline: Timeline;
  /** The details of the next pause. `pause` takes and clears them. */
  readonly collection = new Collection();
  /** The row of the latest pause, or -1 if that was a replay. */
  lastPause = NO_PAUSE;

  constructor(format: string, context: ReaderContext, runtime: VmFacts['runtime'] = 'HotSpot') {
    this.timeline = new Timeline(format, context.source, { runtime });
  }

  /** Returns the pause's row, or `REPLAYED`. */
  pause(head: EventHead, cause: StringId): number {
    const { collection, timeline } = this;
    const row = (this.lastPause = timeline.add('pauses', head));
    if (row !== REPLAYED) {
      timeline.dataset.facts.logsPauses = true;
      const columns = timeline.tables.pauses.columns;
      columns.cause[row] = cause;
      columns.firstLine[row] = collection.firstLine || head.line;
      columns.workers[row] = collection.workers;
      if (collection.phases.length > 0) this.phases(row, collection.phases);
      this.heap(head, collection.heap, 0, row);
      for (const references of collection.references) this.references(head, references, row);
      if (collection.workerTimes) this.job(head, collection.workerTimes, row);
      if (timeline.tables.queueTables.length > 0) this.joinQueueTables(row);
    }
    collection.clear();
    return row;
  }

  /** The latest pause turns out to be the inner part of this one: they are one stop. */
  widenLastPause(head: EventHead): void {
    // It may have come before as well, at the end of the last file.
    const { columns, length } = this.timeline.tables.pauses;
    if (columns.gcId[length - 1] === head.gcId + 1) columns.duration[length - 1] = head.duration;
    this.collection.clear();
  }

  /** CPU times of the latest pause. */
  cpuTimes(userMs: number, sysMs: number, realMs: number): void {
    const pauses = this.timeline.tables.pauses;
    if (this.lastPause === NO_PAUSE || this.lastPause !== pauses.length - 1) return;
    pauses.columns.userMs[this.lastPause] = userMs;
    pauses.columns.sysMs[this.lastPause] = sysMs;
    pauses.columns.realMs[this.lastPause] = realMs;
  }

  /** The workers of the latest pause, for a log that names them after its duration. */
  workers(count: number): void {
    const pauses = this.timeline.tables.pauses;
    if (this.lastPause !== NO_PAUSE && this.lastPause === pauses.length - 1)
      pauses.columns.workers[this.lastPause] = count;
  }

  /** For a log that gives the metaspace after the heap's sizes. */
  lateMetaspace(usedBytes: number): void {
    const { columns, length } = this.timeline.tables.heap;
    if (length > 0 && Number.isNaN(columns.metaspace[length - 1])) columns.metaspace[length - 1] = usedBytes;
  }

  phases(pause: number, phases: PhaseList): void {
    const { pauses, phases: table } = this.timeline.tables;
    pauses.columns.firstDetail[pause] = phases.writeTo(table);
    pauses.columns.detailCount[pause] = phases.length;
  }

  /** `allocatedDuring` is NaN for a concurrent collection that does not report it. */
  heap(head: EventHead, heap: HeapChange, allocatedDuring: number, pause = NO_PAUSE): void {
    if (Number.isNaN(heap.after)) return;
    const row = this.add('heap', head, pause);
    if (row === REPLAYED) return;
    const columns = this.timeline.tables.heap.columns;
    columns.pause[row] = pause;
    columns.before[row] = heap.before;
    columns.after[row] = heap.after;
    columns.capacity[row] = heap.capacity;
    columns.youngBefore[row] = heap.youngBefore;
    columns.youngAfter[row] = heap.youngAfter;
    columns.oldBefore[row] = heap.oldBefore;
    columns.oldAfter[row] = heap.oldAfter;
    columns.metaspace[row] = heap.metaspace;
    columns.allocatedDuring[row] = allocatedDuring;
    columns.eden[row] = heap.eden;
  }

  references(head: EventHead, { type, count, ms, line }: ReferenceCount, pause = NO_PAUSE): void {
    const typeIndex = referenceTypes.indexOf(type);
    const detail = count * referenceTypes.length + typeIndex;
    const { stamp, duration, kind, gcId } = head;
    const row = this.add('references', { stamp, duration, kind, gcId, line, detail }, pause);
    if (row === REPLAYED) return;
    const columns = this.timeline.tables.references.columns;
    columns.pause[row] = pause;
    columns.type[row] = typeIndex;
    columns.count[row] = count;
    columns.ms[row] = ms;
  }

  /** `hasOwnTime` is for a job that is logged after its pause, under a stamp of its own. */
  job(head: EventHead, times: WorkerTimes, pause: number, hasOwnTime = false): void {
    const { work, idle, total, terminationAttempts } = times;
    const main = work ?? total;
    if (!main || main.workers === 0) return;
    const row = this.add('jobs', head, hasOwnTime ? NO_PAUSE : pause);
    if (row === REPLAYED) return;

    const { jobs, workerTimes } = this.timeline.tables;
    const columns = jobs.columns;
    columns.pause[row] = pause;
    columns.workers[row] = main.workers;
    columns.busyMs[row] = total && idle ? Math.max(0, total.sum - idle.sum) : main.sum;
    columns.idleMs[row] = idle?.sum ?? NaN;
    columns.terminationAttempts[row] = terminationAttempts?.sum ?? NaN;
    // A worker's busy time says more than its main work alone, but needs the values of each worker.
    const busy = total?.values && idle?.values ? workerFigureOf(subtract(total.values, idle.values)) : main;
    columns.leastMs[row] = busy.min;
    columns.meanMs[row] = busy.sum / busy.workers;
    columns.mostMs[row] = busy.max;

    columns.firstDetail[row] = workerTimes.length;
    if (busy.values) this.workerRows(busy.values, idle?.values, terminationAttempts?.values);
    columns.detailCount[row] = workerTimes.length - columns.firstDetail[row];
  }

  /** `head.kind` is the table's label. The table joins the next pause of its GC id. */
  queueTable(head: EventHead, layout: QueueLayout, rows: readonly QueueRow[]): void {
    const detail = rows.reduce((sum, queue) => sum + queue.push + queue.stealAttempts, 0);
    const row = this.timeline.add('queueTables', copyOfHead(head, detail));
    if (row === REPLAYED) return;
    const { queueTables, queues } = this.timeline.tables;
    queueTables.columns.layout[row] = queueLayouts.indexOf(layout);
    queueTables.columns.firstDetail[row] = queues.length;
    queueTables.columns.detailCount[row] = rows.length;
    writeQueueRows(queues, rows);
  }

  concurrent(head: EventHead): void {
    this.timeline.add('concurrent', head);
  }

  /** `head.kind` is the VM operation, where the log names it. */
  safepoint(head: EventHead, reachMs: number): void {
    const row = this.timeline.add('safepoints', head);
    if (row !== REPLAYED) this.timeline.tables.safepoints.columns.reachMs[row] = reachMs;
  }

  threadPause(head: EventHead, thread: StringId): void {
    const row = this.timeline.add('threadPauses', head);
    if (row !== REPLAYED) this.timeline.tables.threadPauses.columns.thread[row] = thread;
  }

  /** Evidence is missing from the latest event up to `head.stamp`. `head.kind` says why. */
  gap(head: EventHead, lostMessages: number): void {
    const before = this.timeline.dataset;
    const since = before.to;
    const row = this.timeline.add('gaps', head);
    if (row === REPLAYED) return;
    const columns = this.timeline.tables.gaps.columns;
    columns.lostMessages[row] = lostMessages;
    if (this.timeline.dataset === before && Number.isFinite(since)) columns.duration[row] = columns.end[row] - since;
  }

  private add(name: EventTableName, head: EventHead, pause: number): number {
    return pause === NO_PAUSE ? this.timeline.add(name, head) : this.timeline.addToPause(name, head, pause);
  }

  private workerRows(busyMs: number[], idleMs?: number[] | null, attempts?: number[] | null): void {
    const table = this.timeline.tables.workerTimes;
    for (let worker = 0; worker < busyMs.length; worker++) {
      if (Number.isNaN(busyMs[worker])) continue;
      const row = table.add();
      const { columns } = table;
      columns.worker[row] = worker;
      columns.busyMs[row] = busyMs[worker];
      if (idleMs) columns.idleMs[row] = idleMs[worker] ?? NaN;
      if (attempts) columns.terminationAttempts[row] = attempts[worker] ?? NaN;
    }
  }

  private joinQueueTables(pause: number): void {
    const { pauses, queueTables } = this.timeline.tables;
    const columns = queueTables.columns;
    const gcId = pauses.columns.gcId[pause];
    for (let row = queueTables.length - 1; row >= 0; row--) {
      if (columns.pause[row] !== NO_PAUSE || columns.gcId[row] !== gcId) break;
      columns.pause[row] = pause;
      columns.end[row] = pauses.columns.end[pause];
      columns.duration[row] = pauses.columns.duration[pause];
    }
  }
}

function subtract(totals: readonly number[], parts: readonly number[]): number[] {
  const rests = totals.slice();
  for (let worker = 0; worker < rests.length; worker++)
    rests[worker] = Math.max(0, rests[worker] - (parts[worker] || 0));
  return rests;
}
