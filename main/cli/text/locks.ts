import type { LockRow, ThreadDumpFigures } from '../../../app/api';
import { formatCompact, formatCount, formatCountOf, formatDuration, lockName } from '../../../app/format';
import type { RunReport } from '../../../app/queries/report';
import { durationRanking, lineOf, ranking } from './table';

export function lockLines({ locks, lockSites, waiting, threadDumps }: RunReport): string[] {
  if (!waiting) return [];
  const { evidence, waitMs, pausedMs, waitingThreads, thresholdMs, pinned } = waiting;
  const quiet = evidence === 'suspected' ? 'No sign of contention.' : 'No lock was waited for.';
  return [
    ...lineOf(
      locks.length === 0 && quiet,
      locks.length > 0 && waitMs !== null && `${formatDuration(waitMs)} waited, summed over threads`,
      locks.length > 0 && waitingThreads !== null && `${formatCompact(waitingThreads)} threads waiting on average`,
      !!pausedMs && `${formatDuration(pausedMs)} of it inside GC pauses`,
    ),
    ...lineOf(!!thresholdMs && `Waits under ${formatDuration(thresholdMs)} were not recorded.`),
    ...lockRanking(
      'Lock',
      locks.filter((lock) => lock.evidence !== 'suspected').map((lock) => ({ ...lock, site: null })),
    ),
    ...lockRanking('Lock and site', lockSites),
    ...locks
      .filter((lock) => lock.evidence === 'suspected')
      .map((lock) => `Suspected: ${lockName({ ...lock, site: null })} (${lock.about})`),
    ...durationRanking('Virtual threads pinned at', pinned),
    ...(threadDumps ? threadDumpLines(threadDumps) : []),
  ];
}

function lockRanking(title: string, locks: readonly LockRow[]): string[] {
  const rows = locks.map((lock) => [
    lock.about ? `${lockName(lock)} (${lock.about})` : lockName(lock),
    ...[lock.waitMs, lock.pausedMs].map(formatDuration),
    ...[lock.collisions, lock.tries, lock.samples].map(formatCount),
  ]);
  return ranking([title, 'Waited', 'In GC', 'Collisions', 'Tries', 'Seen waiting'], rows);
}

function threadDumpLines({ dumps, chains, deadlocks }: ThreadDumpFigures): string[] {
  const rows = chains.map(({ owner, lock, mostWaiters, dumps }) => [
    owner ?? '(not named)',
    lock,
    formatCount(mostWaiters),
    formatCount(dumps),
  ]);
  return [
    ...ranking(['Owner', 'Holds', 'Most waiters', `Of ${formatCountOf(dumps, 'dump')}`], rows, 2),
    ...deadlocks.flatMap(({ threads }) => [
      '',
      'Deadlock, each waiting for the next:',
      ...threads.map(({ thread, lock, site }) => `  ${thread} waits for ${lock}${site ? ` at ${site}` : ''}`),
    ]),
  ];
}
