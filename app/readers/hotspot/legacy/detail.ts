import { NO_STRING, type StringId } from '../../../model/strings';
import {
  noWorkerTimes,
  setWorkerFigure,
  workerFigureOf,
  type WorkerFigure,
  type WorkerTimes,
} from '../../gc/collection';
import { NO_SLOT, numberAt, numbers } from '../../text/numbers';
import type { Pause } from './pause';

/** Where a worker line has each worker's value, or else their statistics. */
export interface WorkerSlots {
  role: keyof WorkerTimes;
  firstValue: number;
  valueCount: number;
  min: number;
  max: number;
  sum: number;
}

export interface DetailPlace {
  /** `NO_STRING` for a line that is no phase. */
  name: StringId;
  depth: number;
  msSlot: number;
  /** JDK 6 has an "Other" among the worker lines too; the pause's own follows a top-level phase. */
  mayBeInner?: boolean;
  workerCountSlot?: number;
  workerSlots?: WorkerSlots;
}

/**
 * The step for a phase or a worker line under a G1 pause. Most of a log's lines are such. Unlike other steps
 * it is plain data, so that a `DetailBlock` can read many at once.
 */
export class Detail {
  private readonly place: Required<Omit<DetailPlace, 'workerSlots'>> & DetailPlace;
  /** A pause is published before the next one's lines come, so one object serves them all. */
  private readonly figure: WorkerFigure = { min: NaN, max: NaN, sum: NaN, workers: NaN, values: null };

  constructor({ name, depth, msSlot, mayBeInner = false, workerCountSlot = NO_SLOT, workerSlots }: DetailPlace) {
    this.place = { name, depth, msSlot, mayBeInner, workerCountSlot, workerSlots };
  }

  /** The line's numbers begin at `firstSlot`. */
  addTo(pause: Pause, line: number, firstSlot: number): void {
    const { name, depth, msSlot, mayBeInner, workerCountSlot, workerSlots } = this.place;
    const isInner = mayBeInner === true && pause.lastPhaseDepth > 0 && !(pause.workers > 0);
    if (name !== NO_STRING) pause.addPhase(name, isInner ? 1 : depth, numbers[firstSlot + msSlot], line);
    if (workerCountSlot !== NO_SLOT) pause.workers = numbers[firstSlot + workerCountSlot];
    if (workerSlots !== undefined) this.addWorkers(pause, workerSlots, firstSlot);
  }

  private addWorkers(pause: Pause, slots: WorkerSlots, firstSlot: number): void {
    const times = (pause.workerTimes ??= noWorkerTimes());
    if (slots.valueCount > 0) {
      const values = numbers.subarray(firstSlot + slots.firstValue).subarray(0, slots.valueCount);
      return setWorkerFigure(times, slots.role, workerFigureOf(Array.from(values)));
    }
    const { figure } = this;
    figure.min = numberAt(slots.min, firstSlot);
    figure.max = numberAt(slots.max, firstSlot);
    figure.sum = numberAt(slots.sum, firstSlot);
    figure.workers = pause.workers;
    setWorkerFigure(times, slots.role, pause.workers > 0 ? figure : undefined);
  }
}
