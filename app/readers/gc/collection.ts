import type { ReferenceType } from '../../model/tables';
import { PhaseList } from './phase-list';

/** Memory around a collection, in bytes. What the log does not say is NaN. */
export class HeapChange {
  before = NaN;
  after = NaN;
  capacity = NaN;
  youngBefore = NaN;
  youngAfter = NaN;
  oldBefore = NaN;
  oldAfter = NaN;
  /** Metaspace or permanent generation in use afterwards. */
  metaspace = NaN;
  /** As in the table `heap`. */
  eden = NaN;

  clear(): void {
    this.before = this.after = this.capacity = this.metaspace = NaN;
    this.youngBefore = this.youngAfter = this.oldBefore = this.oldAfter = this.eden = NaN;
  }
}

export interface ReferenceCount {
  type: ReferenceType;
  count: number;
  /** NaN where the log gives no wall time per type. */
  ms: number;
  line: number;
}

/** One figure over a job's workers. `values` is by worker, with NaN for one that took no part. */
export interface WorkerFigure {
  min: number;
  max: number;
  sum: number;
  workers: number;
  values: number[] | null;
}

const MAX_WORKERS = 4096;

/** Whether a number can be a GC worker's. Charts have a lane for each up to the highest. */
export function isWorker(number: number): boolean {
  return Number.isInteger(number) && number < MAX_WORKERS;
}

export function workerFigureOf(values: number[]): WorkerFigure {
  let min = Infinity;
  let max = -Infinity;
  let sum = 0;
  let workers = 0;
  for (let worker = 0; worker < values.length; worker++) {
    const value = values[worker];
    if (Number.isNaN(value)) continue;
    if (value < min) min = value;
    if (value > max) max = value;
    sum += value;
    workers++;
  }
  return { min, max, sum, workers, values };
}

/** What a log says about the workers of one parallel job. */
export interface WorkerTimes {
  /** The job's main work, such as G1's Object Copy. */
  work?: WorkerFigure;
  /** Time spent with nothing to do, such as G1's Termination. */
  idle?: WorkerFigure;
  /** All of a worker's time in the job, `idle` included. */
  total?: WorkerFigure;
  terminationAttempts?: WorkerFigure;
}

export function noWorkerTimes(): WorkerTimes {
  return { work: undefined, idle: undefined, total: undefined, terminationAttempts: undefined };
}

/** Several times as fast as a store by a computed name. */
export function setWorkerFigure(times: WorkerTimes, role: keyof WorkerTimes, figure: WorkerFigure | undefined): void {
  if (role === 'work') times.work = figure;
  else if (role === 'idle') times.idle = figure;
  else if (role === 'total') times.total = figure;
  else times.terminationAttempts = figure;
}

/** What a reader gathers about a collection until the line that completes it. */
export class Collection {
  /** 0 until a line of it is seen. */
  firstLine = 0;
  workers = NaN;
  readonly heap = new HeapChange();
  readonly phases = new PhaseList();
  references: ReferenceCount[] = [];
  workerTimes: WorkerTimes | null = null;

  clear(): void {
    this.firstLine = 0;
    this.workers = NaN;
    this.heap.clear();
    this.phases.length = 0;
    if (this.references.length > 0) this.references = [];
    this.workerTimes = null;
  }
}
