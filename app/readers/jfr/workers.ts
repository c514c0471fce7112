import { isWorker, workerFigureOf, type WorkerTimes } from '../gc/collection';
import { Cell } from './event-list';
import { WORKER_PHASES } from './used-events';

const COPYING = WORKER_PHASES.indexOf('ObjCopy');
const TERMINATION = WORKER_PHASES.indexOf('Termination');

/** The times of one collection's workers, with NaN for one that took no part. */
export class Workers {
  private readonly starts = [NaN];
  private readonly totalMs = [NaN];
  private readonly copyMs = [NaN];
  private readonly idleMs = [NaN];
  private hasWork = false;

  /** `phase` indexes `WORKER_PHASES`. A worker goes through each several times in one pause. */
  add(worker: number, phase: number, cells: Float64Array, base: number): void {
    const { starts, totalMs, copyMs, idleMs } = this;
    const end = cells[base + Cell.end];
    const duration = cells[base + Cell.duration];
    if (worker < 0 || !isWorker(worker)) return;
    while (starts.length <= worker) {
      starts.push(NaN);
      totalMs.push(NaN);
      copyMs.push(NaN);
      idleMs.push(NaN);
    }
    if (Number.isNaN(starts[worker])) {
      starts[worker] = end - duration;
      copyMs[worker] = idleMs[worker] = 0;
    }
    totalMs[worker] = end - starts[worker];
    if (phase === COPYING) copyMs[worker] += duration;
    else if (phase === TERMINATION) idleMs[worker] += duration;
    else return;
    this.hasWork ||= duration > 0;
  }

  /** A worker's total runs from its scan of the roots to its last termination, as in a GC log. */
  times(): WorkerTimes | null {
    if (!this.hasWork) return null;
    return {
      work: workerFigureOf(this.copyMs),
      idle: workerFigureOf(this.idleMs),
      total: workerFigureOf(this.totalMs),
    };
  }
}
