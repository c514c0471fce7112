import { formatDuration, formatShare } from '../../../format';
import { describeTable } from './ets';
import type { Reading } from './tick';

/** A lookup takes up to 3 µs in a table that is merely busy, and 14 µs or more in a contended one. */
export const SLOW_LOOKUP_US = 8;
/** Contended nodes show a blocked share of 0.25 and more, and merely busy ones up to 0.06. */
export const BLOCKED_WITH_A_SLOW_TABLE = 0.1;
const BLOCKED_ALONE = 0.2;
/** A lookup that waits this long has most likely met a holder whom the operating system was not running. */
const DESCHEDULED_US = 500;

/** The class of a suspected wait that no table accounts for. */
const UNKNOWN_LOCK = 'unknown lock';

export interface Suspect {
  name: string;
  table?: string;
  about: string;
}

/**
 * Our lookup also waits for a table's one and only user, which is no contention of the service's. So the schedulers
 * must be blocked as well, where that can be seen.
 */
function isSuspect(medianUs: number, blockedShare: number | null): boolean {
  if (medianUs < SLOW_LOOKUP_US) return false;
  return blockedShare === null ? medianUs < DESCHEDULED_US : blockedShare >= BLOCKED_WITH_A_SLOW_TABLE;
}

/** Finds the signs of contention that last. Any one reading can be a descheduled thread or a cold cache. */
export class Suspects {
  private lastSeen = new Set<string>();

  /** Those that the reading before this one showed too. */
  in({ lookups, blockedShare }: Reading<'signs'>): Suspect[] {
    const tables = new Map<string, Suspect>();
    for (const { table, facts, medianUs } of lookups) {
      const about = `${describeTable(facts)}; a lookup typically took ${formatDuration(medianUs / 1000)}`;
      if (isSuspect(medianUs, blockedShare)) tables.set(`table ${table}`, { name: 'db_tab', table, about });
    }
    const isBlocked = (blockedShare ?? 0) >= BLOCKED_ALONE;
    const lastSeen = this.lastSeen;
    this.lastSeen = new Set([...tables.keys(), ...(isBlocked ? [UNKNOWN_LOCK] : [])]);

    const lasting = [...tables].filter(([key]) => lastSeen.has(key)).map(([, suspect]) => suspect);
    if (lasting.length > 0 || !isBlocked || !lastSeen.has(UNKNOWN_LOCK)) return lasting;
    return [
      { name: UNKNOWN_LOCK, about: `schedulers were busy yet asleep for ${formatShare(blockedShare)} of the time` },
    ];
  }
}
