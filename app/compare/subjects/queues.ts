import { workFigures } from '../../queries/figures/queues';
import { schedulerFigures } from '../../queries/figures/schedulers';
import { quotient, type Subject } from './subject';

export const workers: Subject = {
  covers: ({ tables }) => tables.jobs.length > 0 || tables.queueTables.length > 0,
  read(part, record) {
    const [jobs, tables] = [part.slices('jobs'), part.slices('queueTables')];
    const { steals, imbalance, idleShare, spread } = workFigures(part, jobs, tables);
    if (steals) record('steal-success', null, { ...quotient(steals.success, steals.rounds), events: steals.rounds });
    const byTasks = part.whole.has('queueTables');
    if (tables.length > 0 || !byTasks) {
      // Only a lone worker is exactly average.
      const minor = imbalance === 1;
      record('worker-imbalance', null, { value: imbalance ?? NaN, method: byTasks ? 'tasks' : 'worker times', minor });
    }
    record('worker-idle-share', null, { value: idleShare ?? NaN, weight: spread?.mostMs });
  },
};

export const schedulers: Subject = {
  covers: ({ tables }) => tables.schedulerSamples.length > 0,
  read(part, record) {
    const figures = schedulerFigures(part, null);
    record('run-queue-length', null, { value: figures?.meanQueueLength ?? NaN, weight: figures?.samples });
    record('scheduler-utilisation', null, { value: figures?.utilisation ?? NaN });
  },
};
