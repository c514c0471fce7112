import { isWorker, workerFigureOf, type WorkerTimes } from '../gc/collection';

/** The title, two header lines and rule of the table, without decorators. */
export const TERMINATION_HEADER =
  /^\s*(?:GC Termination Stats|elapsed +--strong roots--.*|thr +ms +ms +% +ms +% +attempts.*|--- --------- --------- ------[- ]*)$/;

// worker, elapsed ms, strong roots ms and %, termination ms and %, attempts; then G1 adds three of waste.
const FIELD_COUNTS = [7, 10];
const [WORKER, ELAPSED, TERMINATION, ATTEMPTS] = [0, 1, 4, 6];

/** `GC Termination Stats` of JDK 8 and 11. Its rows come in finishing order, with no total. */
export class TerminationTable {
  private readonly elapsed: number[] = [];
  private readonly termination: number[] = [];
  private readonly attempts: number[] = [];

  /** Takes a line of numbers if it is a row of this table. */
  addRow(numbers: Float64Array, count: number): boolean {
    const worker = numbers[WORKER];
    if (!FIELD_COUNTS.includes(count) || !isWorker(worker)) return false;
    this.elapsed[worker] = numbers[ELAPSED];
    this.termination[worker] = numbers[TERMINATION];
    this.attempts[worker] = numbers[ATTEMPTS];
    return true;
  }

  /** Null without rows. Having every worker, it beats the summary lines of the same pause. */
  workerTimes(): WorkerTimes | null {
    if (this.elapsed.length === 0) return null;
    const byWorker = (values: number[]): number[] => Array.from(values, (value) => value ?? NaN);
    const elapsed = byWorker(this.elapsed);
    const termination = byWorker(this.termination);
    return {
      work: workerFigureOf(elapsed.map((ms, worker) => Math.max(0, ms - termination[worker]))),
      idle: workerFigureOf(termination),
      total: workerFigureOf(elapsed),
      terminationAttempts: workerFigureOf(byWorker(this.attempts)),
    };
  }
}
