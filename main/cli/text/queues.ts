import type { SchedulerFigures } from '../../../app/api';
import { formatCompact, formatCount, formatDuration, formatShare } from '../../../app/format';
import type { RunReport } from '../../../app/queries/report';
import { lineOf, ranking } from './table';

export function queueLines(report: RunReport): string[] {
  return [...workerLines(report), ...(report.schedulers ? schedulerLines(report.schedulers) : [])];
}

function workerLines({ workers, queues }: RunReport): string[] {
  if (!workers) return [];
  if (workers.jobs + queues.length === 0) return ['No GC work in this range.'];
  const { idleShare, imbalance, evidence, each } = workers;
  const queueRows = queues.map((queue) => [
    queue.label || `(${queue.layout} layout)`,
    ...[queue.tables, queue.push, queue.steals].map(formatCount),
    formatShare(queue.stealSuccess),
    ...[queue.stealsContended, queue.overflowMax].map(formatCount),
  ]);
  const workerRows = each.map(({ worker, busyMs, idleMs, tasks }) => [
    String(worker),
    formatDuration(busyMs),
    formatDuration(idleMs),
    formatCount(tasks),
  ]);
  return [
    ...lineOf(
      idleShare !== null && `${formatShare(idleShare)} of worker time spent idle`,
      imbalance !== null && `the busiest worker did ${imbalance.toFixed(2)}× the average`,
      evidence === 'derived' && 'from worker times',
    ),
    ...ranking(['Queue', 'Tables', 'Pushed', 'Steals', 'Steal success', 'Contended', 'Overflow max'], queueRows),
    ...ranking(['Worker', 'Working', 'Idle', 'Tasks'], workerRows),
  ];
}

function schedulerLines({
  utilisation,
  meanQueueLength,
  maxQueueLength,
  schedulers,
  microstates,
  mailboxes,
}: SchedulerFigures): string[] {
  const schedulerRows = schedulers.map((row) => [
    `${row.type} ${row.worker}`,
    formatShare(row.utilisation),
    formatCompact(row.meanQueueLength),
    formatCount(row.maxQueueLength),
  ]);
  const stateRows = microstates.map(({ type, shares }) => [type, ...Object.values(shares).map(formatShare)]);
  return [
    ...lineOf(
      utilisation !== null && `Schedulers ${formatShare(utilisation)} busy`,
      meanQueueLength !== null &&
        `${formatCompact(meanQueueLength)} in the run queues on average, at most ${formatCount(maxQueueLength)}`,
    ),
    ...ranking(['Scheduler', 'Busy', 'Run queue', 'Longest'], schedulerRows),
    ...ranking(['Microstates of', ...Object.keys(microstates[0]?.shares ?? {})], stateRows),
    ...ranking(
      ['Mailbox of', 'Most messages'],
      mailboxes.map(({ process, maxMessages }) => [process, formatCount(maxMessages)]),
    ),
  ];
}
