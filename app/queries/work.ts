import type { Run } from '../model/run';
import type { Tables } from '../model/tables';

/** One way to tell how work was spread over the workers of a job. */
export interface WorkMeasure {
  table: 'jobs' | 'queueTables';
  unit: 'ms' | 'tasks';
  /** Null where the lanes are the workers' numbers. */
  laneNames: string[] | null;
  /** Calls `visit` for each lane that took part in a job. */
  visit(tables: Tables, row: number, visit: (lane: number, work: number) => void): void;
}

const byWorkerTimes: WorkMeasure = {
  table: 'jobs',
  unit: 'ms',
  laneNames: null,
  visit({ jobs, workerTimes: { columns } }, row, visit) {
    const first = jobs.columns.firstDetail[row];
    for (let detail = first; detail < first + jobs.columns.detailCount[row]; detail++)
      visit(columns.worker[detail], columns.busyMs[detail]);
  },
};

export const byTasks: WorkMeasure = {
  table: 'queueTables',
  unit: 'tasks',
  laneNames: null,
  visit({ queueTables, queues }, row, visit) {
    const first = queueTables.columns.firstDetail[row];
    for (let detail = first; detail < first + queueTables.columns.detailCount[row]; detail++) {
      if (tookPart(queues, detail)) visit(queues.columns.worker[detail], tasksOf(queues, detail));
    }
  },
};

export const bySummary: WorkMeasure = {
  table: 'jobs',
  unit: 'ms',
  laneNames: ['Busiest', 'Average', 'Least'],
  visit({ jobs: { columns } }, row, visit) {
    visit(0, columns.mostMs[row]);
    visit(1, columns.meanMs[row]);
    visit(2, columns.leastMs[row]);
  },
};

export function hasWorkerTimes(run: Run): boolean {
  return run.slices('jobs', null).some(({ tables }) => tables.workerTimes.length > 0);
}

/** The most telling measure that the run has. */
export function workMeasureOf(run: Run): WorkMeasure {
  if (hasWorkerTimes(run)) return byWorkerTimes;
  return run.has('queueTables') ? byTasks : bySummary;
}

/** A table has a row for every queue, also those of workers that the JVM did not wake. */
export function tookPart({ columns }: Tables['queues'], row: number): boolean {
  return columns.push[row] > 0 || columns.pop[row] > 0 || columns.stealRounds[row] > 0;
}

export function tasksOf({ columns }: Tables['queues'], row: number): number {
  return columns.pop[row] + columns.steals[row];
}
