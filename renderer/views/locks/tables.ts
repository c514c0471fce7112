import type { LockRow } from '../../../app/api';
import { formatCompact, formatCount, formatDuration, formatShare } from '../../../app/format';
import { pickLongest } from '../../actions/events';
import { tabulate, type TableData, type TableRow } from '../../ui/table-data';
import { shareOf } from '../shares';
import { withoutPackage } from '../../../app/chart/lock-names';

/** `hasWaits`: single waits were recorded, so a row can open its longest. */
export function lockTable(locks: LockRow[], hasWaits = false): TableData {
  const paused = locks.some((lock) => lock.pausedMs);
  const mixed = locks.some((lock) => lock.evidence !== locks[0].evidence);
  return tabulate(
    'Lock',
    locks,
    [
      ['Waited', (lock) => lock.waitMs, formatDuration],
      ['In GC', (lock) => (paused ? shareOf(lock.pausedMs, lock.waitMs) : null), formatShare],
      ['Waits', (lock) => (lock.tries === null ? lock.collisions : null), formatCompact],
      ['Tries', (lock) => lock.tries, formatCompact],
      ['Collided', (lock) => shareOf(lock.collisions, lock.tries), formatShare],
      ['Seen', (lock) => lock.samples, formatCount],
    ],
    (lock) => describeLock(lock, hasWaits, mixed),
  );
}

function describeLock(lock: LockRow, hasWaits: boolean, marksSuspects: boolean): Omit<TableRow, 'cells'> {
  const { name, id, site, owner, about, waitMs, tries, samples, evidence } = lock;
  // A lock counter's site is a short id. A call site needs a line of its own.
  const isCounter = tries !== null;
  const suspected = marksSuspects && evidence === 'suspected' && 'suspected';
  const opens = hasWaits && !isCounter && waitMs !== null;
  return {
    name: withoutPackage(name),
    fullName: name,
    detail: [id, isCounter && site, suspected].filter(Boolean).join(' · '),
    note: [!isCounter && site, about, owner && `${evidence === 'derived' ? 'held by' : 'previous owner'} ${owner}`]
      .filter(Boolean)
      .join(' · '),
    weight: evidence === 'derived' ? samples : waitMs,
    open: opens
      ? {
          hint: 'Click to open its longest wait',
          run: () => pickLongest(name, { table: 'waits', site: site ?? undefined }),
        }
      : undefined,
  };
}
