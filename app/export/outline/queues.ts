import type { SchedulerFigures } from '../../api';
import { formatCompact, formatCount, formatDuration, formatShare } from '../../format';
import type { RunReport } from '../../queries/report';
import { lineOf, ranking, type Block } from './blocks';

export function queueBlocks(report: RunReport): Block[] {
  return [...workerBlocks(report), ...(report.schedulers ? schedulerBlocks(report.schedulers) : [])];
}

function workerBlocks({ workers, queues }: RunReport): Block[] {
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

function schedulerBlocks({
  utilisation,
  meanQueueLength,
  maxQueueLength,
  schedulers,
  microstates,
  mailboxes,
}: SchedulerFigures): Block[] {
  const schedulerRows = schedulers.map((row) => [
    `${row.type} ${row.worker}`,
    formatShare(row.utilisation),
    formatCompact(row.meanQueueLength),
    formatCount(row.maxQueueLength),
  ]);
  const stateRows = microstates.map(({ type, measuredShare, shares }) => [
    measuredShare < 1 ? `${type}, in ${formatShare(measuredShare)} of the time` : type,
    ...Object.values(shares).map(formatShare),
  ]);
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
