import type { LockRow, ThreadDumpFigures } from '../../api';
import { formatCompact, formatCount, formatCountOf, formatDuration, lockName } from '../../format';
import { FINE_LOCK_THRESHOLD_MS, unrecordedWaits } from '../../queries/lock-thresholds';
import type { RunReport } from '../../queries/report';
import { durationRanking, lineOf, ranking, type Block } from './blocks';

export function lockBlocks({ locks, lockSites, waiting, threadDumps }: RunReport): Block[] {
  if (!waiting) return [];
  const { evidence, waitMs, pausedMs, waitingThreads, thresholdMs, leastThresholdMs, pinned } = waiting;
  const quiet = {
    measured: 'No lock was waited for.',
    derived: threadDumps?.dumps ? 'No thread was seen waiting for a lock.' : 'No thread dump lies in this range.',
    suspected: 'No sign of contention.',
  }[evidence];
  return [
    ...lineOf(
      locks.length === 0 && quiet,
      locks.length > 0 && waitMs !== null && `${formatDuration(waitMs)} waited, summed over threads`,
      locks.length > 0 && waitingThreads !== null && `${formatCompact(waitingThreads)} threads waiting on average`,
      !!pausedMs && `${formatDuration(pausedMs)} of it inside GC pauses`,
    ),
    // A coarser threshold is among the view's blind spots.
    ...lineOf(
      !!thresholdMs &&
        thresholdMs <= FINE_LOCK_THRESHOLD_MS &&
        `${unrecordedWaits({ leastMs: leastThresholdMs ?? thresholdMs, mostMs: thresholdMs })}.`,
    ),
    ...lockRanking(
      'Lock',
      locks.filter((lock) => lock.evidence !== 'suspected').map((lock) => ({ ...lock, site: null })),
    ),
    ...lockRanking('Lock and site', lockSites),
    ...locks
      .filter((lock) => lock.evidence === 'suspected')
      .map((lock) => `Suspected: ${lockName({ ...lock, site: null })} (${lock.about})`),
    ...durationRanking('Virtual threads pinned at', pinned),
    ...(threadDumps ? threadDumpBlocks(threadDumps) : []),
  ];
}

function lockRanking(title: string, locks: readonly LockRow[]): Block[] {
  const rows = locks.map((lock) => [
    lock.about ? `${lockName(lock)} (${lock.about})` : lockName(lock),
    ...[lock.waitMs, lock.pausedMs].map(formatDuration),
    ...[lock.collisions, lock.tries, lock.samples].map(formatCount),
  ]);
  return ranking([title, 'Waited', 'In GC', 'Collisions', 'Tries', 'Seen waiting'], rows);
}

function threadDumpBlocks({ dumps, chains, deadlocks }: ThreadDumpFigures): Block[] {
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
