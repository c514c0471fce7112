import type { MicrostateRow, SchedulerFigures } from '../../../app/api';
import { formatCount, formatCountOf, formatShare } from '../../../app/format';
import { tabulate, type TableData } from '../../ui/table-data';
import { formatThreads } from '../../../app/chart/lock-names';

const THREAD_NAMES: Partial<Record<string, string>> = {
  normal: 'Scheduler',
  'dirty cpu': 'Dirty CPU',
  'dirty io': 'Dirty IO',
  aux: 'Auxiliary',
  poll: 'Poll',
  async: 'Async',
};

const STATE_NAMES: Record<keyof MicrostateRow['shares'], string> = {
  emulator: 'Running code',
  gc: 'Collecting garbage',
  port: 'Ports',
  checkIo: 'Checking I/O',
  aux: 'Auxiliary work',
  other: 'Other, such as spinning',
  sleep: 'Asleep',
};

const nameOf = (type: string): string => THREAD_NAMES[type] ?? type;

export function schedulerTables({ schedulers, mailboxes, microstates }: SchedulerFigures): TableData[] {
  return [
    tabulate(
      'Schedulers',
      // A node has a dozen dirty schedulers, which mostly do nothing.
      schedulers.filter((row) => row.type === 'normal' || (row.utilisation ?? 0) >= 0.001 || row.maxQueueLength),
      [
        ['Busy', (row) => row.utilisation, formatShare],
        ['Queue', (row) => row.meanQueueLength, formatThreads],
        ['Max', (row) => row.maxQueueLength, formatCount],
      ],
      ({ type, worker, utilisation }) => ({ name: `${nameOf(type)} ${worker}`, weight: utilisation }),
    ),
    tabulate(
      'Longest mailboxes',
      mailboxes,
      [
        ['Max', (row) => row.maxMessages, formatCount],
        ['Last', (row) => row.lastMessages, formatCount],
      ],
      ({ process, maxMessages }) => ({ name: process, weight: maxMessages }),
    ),
    ...microstates.filter(({ type, shares }) => type === 'normal' || shares.sleep < 0.99).map(microstateTable),
  ];
}

function microstateTable({ type, threads, measuredShare, shares }: MicrostateRow): TableData {
  const states = Object.entries(STATE_NAMES).map(([state, name]) => ({
    name,
    share: shares[state as keyof typeof shares],
  }));
  const heading =
    measuredShare < 1 ? `In ${formatShare(measuredShare)} of the time` : `Of ${formatCountOf(threads, 'thread')}`;
  return tabulate(
    `Microstates: ${nameOf(type)}`,
    states.filter(({ share }) => share > 0).sort((a, b) => b.share - a.share),
    [[heading, (row): number => row.share, formatShare]],
    ({ name, share }) => ({ name, weight: share }),
  );
}
