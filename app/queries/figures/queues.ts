import type { QueueFigures, QueueTableRow, Steals, ViewFigures, WorkerRow } from '../../api/figures';
import { entryOf } from '../../maps';
import { rowCount, type Run, type Slice } from '../../model/run';
import { inBlocks } from '../../model/table';
import { queueLayouts, type Tables } from '../../model/tables';
import type { Range } from '../../model/time';
import { blindSpotsOf, missingQueues, moreOnQueues } from '../missing';
import { known, plus } from '../numbers';
import { schedulerFigures } from './schedulers';
import { byTasks, hasWorkerTimes, tasksOf, tookPart } from '../work';
import { hasUntimed } from './tally';

export type WorkFigures = Omit<QueueFigures, keyof ViewFigures | 'more' | 'schedulers'>;

export function queueFigures(run: Run, range: Range | null): QueueFigures {
  const [jobs, tables] = [run.slices('jobs', range), run.slices('queueTables', range)];
  return {
    missing: missingQueues(run),
    untimed: hasUntimed([...jobs, ...tables, ...run.slices('schedulerSamples', range)]),
    blindSpots: blindSpotsOf(run, 'queues'),
    schedulers: schedulerFigures(run, range),
    more: moreOnQueues(run, hasWorkerTimes(run)),
    ...workFigures(run, jobs, tables),
  };
}

export function workFigures(run: Run, jobs: readonly Slice[], queueTables: readonly Slice[]): WorkFigures {
  const workers = new Map<number, WorkerSums>();
  const workerOf = (worker: number): WorkerSums => entryOf(workers, worker, () => new WorkerSums(worker));
  const times = sumJobs(jobs, workerOf);
  const { tables, all } = sumQueueTables(run, queueTables, workerOf);
  const hasTables = queueTables.length > 0;
  return {
    evidence: run.has('jobs') && !run.has('queueTables') ? 'derived' : 'measured',
    jobs: rowCount(jobs),
    idleShare: known(times.idleMs / (times.idleMs + times.busyBesideIdleMs)),
    terminationAttempts: known(times.terminationAttempts),
    imbalance: (hasTables ? taskImbalance(queueTables) : null) ?? known(times.mostMs / times.meanMs),
    steals: hasTables ? all.stealOutcomes() : null,
    overflow: hasTables ? { pushes: all.overflowPush, max: all.overflowMax } : null,
    tables,
    workers: [...workers.values()].sort((a, b) => a.worker - b.worker).map((worker) => worker.toRow()),
    spread: jobs.length > 0 ? { leastMs: times.leastMs, meanMs: times.meanMs, mostMs: times.mostMs } : null,
  };
}

class QueueSums {
  rows = 0;
  push = 0;
  pop = 0;
  tasks = 0;
  stealAttempts = 0;
  stealRounds = 0;
  steals = 0;
  stealsEmpty = NaN;
  stealsContended = NaN;
  unexplained = 0;
  overflowPush = 0;
  overflowMax = 0;

  add(queues: Tables['queues'], row: number): void {
    const { columns } = queues;
    this.rows++;
    this.push += columns.push[row];
    this.pop += columns.pop[row];
    this.tasks += tasksOf(queues, row);
    this.stealAttempts += columns.stealAttempts[row];
    this.stealRounds += columns.stealRounds[row];
    this.steals += columns.steals[row];
    this.stealsEmpty = plus(this.stealsEmpty, columns.stealsEmpty[row]);
    this.stealsContended = plus(this.stealsContended, columns.stealsContended[row]);
    if (Number.isNaN(columns.stealsContended[row])) this.unexplained += columns.stealRounds[row] - columns.steals[row];
    this.overflowPush += columns.overflowPush[row];
    this.overflowMax = Math.max(this.overflowMax, columns.overflowMax[row]);
  }

  stealOutcomes(): Steals {
    const { stealRounds: rounds, steals: success, unexplained } = this;
    const contended = this.stealsContended || 0;
    // Empty also covers the rounds in which every victim looked empty and none was tried.
    return { rounds, success, contended, unexplained, empty: Math.max(0, rounds - success - contended - unexplained) };
  }
}

class WorkerSums {
  busyMs = NaN;
  idleMs = NaN;
  terminationAttempts = NaN;
  readonly queue = new QueueSums();

  constructor(readonly worker: number) {}

  toRow(): WorkerRow {
    const queue = this.queue.rows > 0 ? this.queue : null;
    return {
      worker: this.worker,
      busyMs: known(this.busyMs),
      idleMs: known(this.idleMs),
      terminationAttempts: known(this.terminationAttempts),
      tasks: queue?.tasks ?? null,
      steals: queue?.stealOutcomes() ?? null,
      overflowPush: queue?.overflowPush ?? null,
    };
  }
}

type JobSums = Record<'idleMs' | 'busyBesideIdleMs' | 'terminationAttempts' | 'leastMs' | 'meanMs' | 'mostMs', number>;

function sumJobs(jobs: readonly Slice[], workerOf: (worker: number) => WorkerSums): JobSums {
  const sums = { idleMs: NaN, busyBesideIdleMs: 0, terminationAttempts: NaN, leastMs: 0, meanMs: 0, mostMs: 0 };
  for (const { tables, from, to } of jobs) {
    const job = tables.jobs.columns;
    inBlocks({ from, to }, (first, last) => addJobs(sums, job, first, last));
    const { worker, busyMs, idleMs, terminationAttempts } = tables.workerTimes.columns;
    for (let row = job.firstDetail[from]; row < job.firstDetail[to - 1] + job.detailCount[to - 1]; row++) {
      const sum = workerOf(worker[row]);
      sum.busyMs = plus(sum.busyMs, busyMs[row]);
      sum.idleMs = plus(sum.idleMs, idleMs[row]);
      sum.terminationAttempts = plus(sum.terminationAttempts, terminationAttempts[row]);
    }
  }
  return sums;
}

function addJobs(sums: JobSums, job: Tables['jobs']['columns'], from: number, to: number): void {
  const { idleMs, busyMs, terminationAttempts, leastMs, meanMs, mostMs } = job;
  for (let row = from; row < to; row++) {
    sums.idleMs = plus(sums.idleMs, idleMs[row]);
    if (idleMs[row] >= 0) sums.busyBesideIdleMs += busyMs[row];
    sums.terminationAttempts = plus(sums.terminationAttempts, terminationAttempts[row]);
    sums.leastMs += leastMs[row];
    sums.meanMs += meanMs[row];
    sums.mostMs += mostMs[row];
  }
}

function sumQueueTables(
  run: Run,
  slices: readonly Slice[],
  workerOf: (worker: number) => WorkerSums,
): { tables: QueueTableRow[]; all: QueueSums } {
  const all = new QueueSums();
  const groups = new Map<number, { label: number; layout: number; tables: number; sums: QueueSums }>();
  for (const { tables, from, to } of slices) {
    const { kind, layout, firstDetail, detailCount } = tables.queueTables.columns;
    for (let table = from; table < to; table++) {
      const key = kind[table] * queueLayouts.length + layout[table];
      const group = entryOf(groups, key, () => ({
        label: kind[table],
        layout: layout[table],
        tables: 0,
        sums: new QueueSums(),
      }));
      group.tables++;
      for (let row = firstDetail[table]; row < firstDetail[table] + detailCount[table]; row++) {
        all.add(tables.queues, row);
        group.sums.add(tables.queues, row);
        if (tookPart(tables.queues, row)) workerOf(tables.queues.columns.worker[row]).queue.add(tables.queues, row);
      }
    }
  }

  const tables = [...groups.values()].map(({ label, layout, tables, sums }) => ({
    label: run.strings.textOf(label),
    layout: queueLayouts[layout],
    tables,
    push: sums.push,
    pop: sums.pop,
    stealAttempts: sums.stealAttempts,
    steals: sums.steals,
    stealsEmpty: known(sums.stealsEmpty),
    stealsContended: known(sums.stealsContended),
    stealSuccess: known(sums.steals / sums.stealRounds),
    overflowPush: sums.overflowPush,
    overflowMax: sums.overflowMax,
  }));
  return { tables, all };
}

/** Job by job, because the busiest worker changes, and totals over a run look even when no job was. */
function taskImbalance(slices: readonly Slice[]): number | null {
  let [mostSum, meanSum] = [0, 0];
  for (const { tables, from, to } of slices) {
    for (let row = from; row < to; row++) {
      let [most, total, workers] = [0, 0, 0];
      byTasks.visit(tables, row, (_worker, tasks) => {
        most = Math.max(most, tasks);
        total += tasks;
        workers++;
      });
      if (workers < 2) continue;
      mostSum += most;
      meanSum += total / workers;
    }
  }
  return known(mostSum / meanSum);
}
