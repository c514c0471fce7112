import type { LockRow } from '../../../app/api';
import { formatCompact, formatDuration, formatShare } from '../../../app/format';
import { tabulate, type TableData } from '../../ui/Table';
import { shareOf } from '../shares';

export function lockTable(locks: LockRow[]): TableData {
  return tabulate(
    'Lock',
    locks,
    [
      ['Waited', (lock) => lock.waitMs, formatDuration],
      ['Tries', (lock) => lock.tries, formatCompact],
      ['Collided', (lock) => shareOf(lock.collisions, lock.tries), formatShare],
    ],
    ({ name, id, site, waitMs }) => ({ name, detail: [id, site].filter(Boolean).join(' · '), weight: waitMs }),
  );
}
