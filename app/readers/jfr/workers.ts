import { isWorker, workerFigureOf, type WorkerTimes } from '../gc/collection';
import type { Batch } from './batch';
import { Cell, CELLS } from './event-list';
import { WORKER_PHASES } from './used-events';
import { asText } from './value';

/** The cells of a `GCPhaseParallel` event. */
const [GC_ID, WORKER, PHASE] = [0, 1, 2].map((field) => Cell.firstField + field);
const COPYING = WORKER_PHASES.indexOf('ObjCopy');
const TERMINATION = WORKER_PHASES.indexOf('Termination');

/** Most of a service's events are these, so they go straight from their cells. */
export function addWorkerPhases(batch: Batch, workersOf: (gcId: number) => Workers): void {
  const { order, chunk } = batch;
  const { cells, layouts } = chunk.events;
  const phases = chunk.layouts.map((layout) =>
    layout.use.subject === 'worker'
      ? layout.cacheOf(PHASE - Cell.firstField, (name) => WORKER_PHASES.indexOf(asText(name)))
      : null,
  );
  const ranks = batch.ranksOf('worker');
  /** Returns where the events of another collection begin. */
  const addFrom = (first: number, gcId: number, workers: Workers): number => {
    for (let at = first; at < ranks.length; at++) {
      const index = order[ranks[at]];
      const base = index * CELLS;
      if ((cells[base + GC_ID] | 0) !== gcId) return at;
      workers.add(cells[base + WORKER] | 0, phases[layouts[index]]?.at(cells, base + PHASE) ?? -1, cells, base);
    }
    return ranks.length;
  };
  for (let at = 0; at < ranks.length;) {
    const gcId = cells[order[ranks[at]] * CELLS + GC_ID] | 0;
    at = addFrom(at, gcId, workersOf(gcId));
  }
}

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
