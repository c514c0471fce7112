import { formatCount, formatCountOf } from '../../../format';
import type { TableFacts } from './tick';

/** Who does most of the waiting for a whole-table lock. */
export type Waiters = 'writers' | 'readers' | 'readers and writers';

/** What is known about a table. What is not is undefined. */
export interface TableKnowledge {
  type?: TableFacts['type'];
  readConcurrency?: boolean;
  writeConcurrency?: TableFacts['writeConcurrency'];
  waiters?: Waiters;
}

const NO_OPTIONS = 'no concurrency options';
const MOST = 0.8;
const LOCKING_SITE = /erl_db\.c:(\d+)$/;
const BRANCH_LINES = 4;

/** The classes whose id is the name of a table. */
export function isTableLock(name: string): boolean {
  return name === 'db_tab' || name === 'db_tab_fix' || name === 'db_hash_slot';
}

/**
 * Line numbers differ between releases, but db_lock() in erl_db.c takes the write lock in one branch and the read lock
 * in the next. So where just two neighbouring lines took a table's lock, the first is the writers'.
 */
export function waitersAt(sites: readonly { site: string | null; waitMs: number | null }[]): Waiters | undefined {
  const [write, read] = sites
    .map(({ site, waitMs }) => ({ line: Number(LOCKING_SITE.exec(site ?? '')?.[1]), waitMs: waitMs ?? NaN }))
    .sort((a, b) => a.line - b.line);
  if (sites.length !== 2 || !(read.line - write.line <= BRANCH_LINES)) return undefined;
  const writersShare = write.waitMs / (write.waitMs + read.waitMs);
  if (Number.isNaN(writersShare)) return undefined;
  if (writersShare >= MOST) return 'writers';
  return writersShare <= 1 - MOST ? 'readers' : 'readers and writers';
}

/** For `lockWaits.about`: "set, 5,000 objects, write_concurrency". */
export function describeTable(facts: TableFacts | undefined, namesakes = 1, waiters?: Waiters): string {
  const parts = namesakes > 1 ? [`${formatCount(namesakes)} tables of this name`] : [];
  if (facts) {
    const write = { true: ['write_concurrency'], auto: ['write_concurrency auto'], false: [] }[facts.writeConcurrency];
    const options = [...write, ...(facts.readConcurrency ? ['read_concurrency'] : [])];
    parts.push(facts.type, formatCountOf(facts.size, 'object'), ...(options.length > 0 ? options : [NO_OPTIONS]));
  }
  if (waiters) parts.push(`${waiters} wait`);
  return parts.join(', ');
}

/** The reverse of `describeTable`. Whatever follows a semicolon is ignored. */
export function knowledgeIn(about: string | null): TableKnowledge {
  const parts = new Set((about ?? '').split(';')[0].split(', '));
  const waiters = (['writers', 'readers', 'readers and writers'] as const).find((who) => parts.has(`${who} wait`));
  const type = (['set', 'ordered_set', 'bag', 'duplicate_bag'] as const).find((name) => parts.has(name));
  if (!type) return { waiters };
  const writeConcurrency = parts.has('write_concurrency auto')
    ? 'auto'
    : (`${parts.has('write_concurrency')}` as const);
  return { type, waiters, writeConcurrency, readConcurrency: parts.has('read_concurrency') };
}
