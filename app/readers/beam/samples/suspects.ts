import { formatDuration, formatShare } from '../../../format';
import { describeTable } from './ets';
import type { Reading } from './tick';

/** A lookup takes up to 3 µs in a table that is merely busy, and 14 µs or more in a contended one. */
export const SLOW_LOOKUP_US = 8;
/** Contended nodes show 0.25 and more, and merely busy ones none. */
const BLOCKED_SHARE = 0.2;

/** The class of a suspected wait that no table accounts for. */
export const UNKNOWN_LOCK = 'unknown lock';

export interface Suspect {
  name: string;
  table?: string;
  about: string;
}

/** Finds the signs of contention that last. Any one reading can be a descheduled thread or a cold cache. */
export class Suspects {
  private lastSeen = new Set<string>();

  /** Those that the reading before this one showed too. */
  in({ lookups, blockedShare }: Reading<'signs'>): Suspect[] {
    const tables = new Map<string, Suspect>();
    for (const { table, facts, medianUs } of lookups) {
      const about = `${describeTable(facts)}; a lookup typically took ${formatDuration(medianUs / 1000)}`;
      if (medianUs >= SLOW_LOOKUP_US) tables.set(`table ${table}`, { name: 'db_tab', table, about });
    }
    const isBlocked = (blockedShare ?? 0) >= BLOCKED_SHARE;
    const lastSeen = this.lastSeen;
    this.lastSeen = new Set([...tables.keys(), ...(isBlocked ? [UNKNOWN_LOCK] : [])]);

    const lasting = [...tables].filter(([key]) => lastSeen.has(key)).map(([, suspect]) => suspect);
    if (lasting.length > 0 || !isBlocked || !lastSeen.has(UNKNOWN_LOCK)) return lasting;
    return [
      { name: UNKNOWN_LOCK, about: `schedulers were busy yet asleep for ${formatShare(blockedShare)} of the time` },
    ];
  }
}
