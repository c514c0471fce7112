import { isWorker, workerFigureOf, type WorkerTimes } from '../gc/collection';
import { Detail, type DetailColumns } from './gc-details';
import { NO_DETAIL, type GcEvents } from './gc-events';
import { WORKER_PHASES } from './used-events';

const COPYING = WORKER_PHASES.indexOf('ObjCopy');
const TERMINATION = WORKER_PHASES.indexOf('Termination');

/** Sums the times of one collection's workers after another's, with NaN for one that took no part. */
export class Workers {
  private readonly starts = [NaN];
  private readonly totalMs = [NaN];
  private readonly copyMs = [NaN];
  private readonly idleMs = [NaN];

  /** Valid until the next call. A worker's total runs from its scan of the roots to its last termination, as in a log. */
  timesOf(details: DetailColumns, gc: GcEvents): WorkerTimes | null {
    if (!this.sum(details, gc)) return null;
    return {
      work: workerFigureOf(this.copyMs),
      idle: workerFigureOf(this.idleMs),
      total: workerFigureOf(this.totalMs),
    };
  }

  /** Returns whether any had work. A worker goes through each phase several times in one pause. */
  private sum({ kind, label, first, end, duration, next }: DetailColumns, gc: GcEvents): boolean {
    const { starts, totalMs, copyMs, idleMs } = this;
    for (let worker = 0; worker < starts.length; worker++) totalMs[worker] = copyMs[worker] = idleMs[worker] = NaN;
    let hasWork = false;
    for (let row = gc.firstDetail; row !== NO_DETAIL; row = next[row]) {
      if (kind[row] !== Detail.worker) continue;
      const worker = first[row] | 0;
      if (worker >>> 0 >= starts.length && !this.makeRoomFor(worker)) continue;
      if (Number.isNaN(totalMs[worker])) {
        starts[worker] = end[row] - duration[row];
        copyMs[worker] = idleMs[worker] = 0;
      }
      totalMs[worker] = end[row] - starts[worker];
      if (label[row] === COPYING) copyMs[worker] += duration[row];
      else if (label[row] === TERMINATION) idleMs[worker] += duration[row];
      else continue;
      if (duration[row] > 0) hasWork = true;
    }
    return hasWork;
  }

  /** False for a number that can be no worker's. */
  private makeRoomFor(worker: number): boolean {
    if (worker < 0 || !isWorker(worker)) return false;
    for (const times of [this.starts, this.totalMs, this.copyMs, this.idleMs])
      while (times.length <= worker) times.push(NaN);
    return true;
  }
}
