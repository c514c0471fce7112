import type { EventDetail, QueueTableRow, WorkerRow } from '../../../app/api';
import { formatCompact, formatCountOf, formatDuration, formatShare } from '../../../app/format';
import { factTable, tabulate, type TableData } from '../../ui/table-data';
import { shareOf } from '../shares';

type Queues = NonNullable<EventDetail['queues']>;

export function queueTables(queues: Queues): TableData[] {
  return [workerTable(queues.workers), spreadTable(queues), stealTable(queues.workers), counterTable(queues.tables)];
}

function workOf(worker: WorkerRow): number {
  return worker.busyMs ?? worker.tasks ?? 0;
}

function idleShareOf({ busyMs, idleMs }: WorkerRow): number | null {
  return busyMs === null || idleMs === null ? null : shareOf(idleMs, busyMs + idleMs);
}

/** The busiest first. */
function workerTable(workers: WorkerRow[]): TableData {
  return tabulate(
    'Workers',
    workers.toSorted((a, b) => workOf(b) - workOf(a)),
    [
      ['Working', (row) => row.busyMs, formatDuration],
      ['Idle', idleShareOf, formatShare],
      ['Tasks', (row) => row.tasks, formatCompact],
      workers.some((row) => row.steals)
        ? ['Stolen', (row): number | null => row.steals?.success ?? null, formatCompact]
        : ['Terminations', (row): number | null => row.terminationAttempts, formatCompact],
    ],
    (row) => ({ name: `Worker ${row.worker}`, weight: workOf(row) }),
  );
}

function stealTable(workers: WorkerRow[]): TableData {
  const stealing = workers.flatMap(({ steals, ...row }) => (steals ? [{ ...row, ...steals }] : []));
  const unexplained = stealing.some((row) => row.unexplained > 0);
  const explained = !unexplained || stealing.some((row) => row.empty + row.contended > 0);
  return tabulate(
    'Steals',
    stealing.toSorted((a, b) => b.rounds - a.rounds),
    [
      ['Success', (row) => row.success, formatCompact],
      ['Empty', (row) => (explained ? row.empty : null), formatCompact],
      ['Contended', (row) => (explained ? row.contended : null), formatCompact],
      ['Failed', (row) => (unexplained ? row.unexplained : null), formatCompact],
      ['Overflow', (row) => row.overflowPush, formatCompact],
    ],
    (row) => ({ name: `Worker ${row.worker}`, weight: row.rounds }),
  );
}

function counterTable(tables: QueueTableRow[]): TableData {
  return tabulate(
    'Queues',
    tables,
    [
      ['Pushed', (row) => row.push, formatCompact],
      ['Stolen', (row) => row.steals, formatCompact],
      ['Success', (row) => row.stealSuccess, formatShare],
    ],
    (row) => ({ name: row.label || 'Task queue', detail: formatCountOf(row.tables, 'table'), weight: row.push }),
  );
}

function spreadTable({ spread, terminationAttempts }: Queues): TableData {
  return factTable('Spread of work', [
    ['Busiest worker', spread?.mostMs ?? null, formatDuration],
    ['Average worker', spread?.meanMs ?? null, formatDuration],
    ['Least busy worker', spread?.leastMs ?? null, formatDuration],
    ['Termination attempts', terminationAttempts, formatCompact],
  ]);
}
