import type { LockRow } from '../../api/figures';
import { isTableLock, knowledgeIn, waitersAt, type TableKnowledge } from '../../readers/beam/samples/ets';

type Lock = Pick<LockRow, 'name' | 'id' | 'about'>;

const TREE_NODE = /^erl_db_catree/;
const AVOID_SCANS =
  'A select or match without a bound key holds writers up for 1,000 objects at a time: look up by key, or keep an index table.';

const OTHER_LOCKS: readonly [RegExp, string][] = [
  [
    /^proc_/,
    'These are locks of single processes, mostly taken to send to them. Spread the work of a process that many send to, or give it `{message_queue_data, off_heap}`.',
  ],
  [
    /run_queue/,
    'Schedulers meet on their run queues when processes wake each other very often, or when the node has more schedulers than cores (+S).',
  ],
  [
    /^alcu_/,
    'These are the memory allocators’ locks. Look for large binaries or tables that many processes create and drop.',
  ],
];

export function isEtsLock(name: string): boolean {
  return isTableLock(name) || TREE_NODE.test(name);
}

/** For a lock of an Erlang VM. `rows` are all the locks of the same evidence, by site. */
export function beamAdvice(lock: Lock, rows: readonly LockRow[]): string {
  if (!isEtsLock(lock.name)) {
    const known = OTHER_LOCKS.find(([pattern]) => pattern.test(lock.name))?.[1];
    return (
      known ?? 'On the node, `lcnt:conflicts([{combine, false}])` and `lcnt:inspect/1` show which locks these are.'
    );
  }
  const table = knowledgeOf(lock, rows);
  const sentences = lock.name === 'db_tab' ? wholeTableAdvice(table) : finerLockAdvice(lock.name, table);
  if (lock.id === null && isTableLock(lock.name))
    sentences.push('To learn which table it is, print `lcnt:conflicts([{combine, false}])`.');
  return sentences.join(' ');
}

/** A printed table states no options, but stripes and tree nodes exist only with write_concurrency. */
function knowledgeOf({ name, id, about }: Lock, rows: readonly LockRow[]): TableKnowledge {
  const stated = knowledgeIn(about);
  const ofTable = rows.filter((row) => id !== null && row.id === id);
  const isStriped = ofTable.some((row) => row.name === 'db_hash_slot');
  return {
    ...stated,
    writeConcurrency: stated.writeConcurrency ?? (isStriped ? 'true' : undefined),
    waiters: stated.waiters ?? waitersAt(rows.filter((row) => row.name === name && row.id === id)),
  };
}

function wholeTableAdvice({ type, writeConcurrency, readConcurrency, waiters }: TableKnowledge): string[] {
  if (writeConcurrency === 'true' || writeConcurrency === 'auto') {
    return [
      'The table already has write_concurrency, so something takes the whole of it: an ets:insert of a list, delete_all_objects, or a change of its owner or options. Insert objects one at a time, or split the table.',
    ];
  }
  const parts = type === 'ordered_set' ? 'only the range of keys that it touches' : 'only a part of the table';
  const sentences = [
    writeConcurrency === 'false'
      ? `Each write locks the whole table. Create it with \`{write_concurrency, true}\`, so that a write locks ${parts}.`
      : 'This is the lock of a whole table. If `ets:info(Table, write_concurrency)` is false, every write takes it, and switching that option on is the first step. If not, look for an ets:insert of a list.',
  ];
  if (waiters === 'readers')
    sentences.push(
      'It is mostly readers that wait, behind writes: make those smaller or rarer, or keep data that seldom changes in persistent_term.',
    );
  else sentences.push(waiters ? `Here ${waiters} wait. ${AVOID_SCANS}` : AVOID_SCANS);
  if (readConcurrency && waiters !== 'readers')
    sentences.push('Its read_concurrency makes each change between reading and writing dearer, so try without it.');
  return sentences;
}

function finerLockAdvice(name: string, { type, writeConcurrency }: TableKnowledge): string[] {
  if (name === 'db_tab_fix')
    return ['Every scan of a table takes this lock to fix it. Run fewer selects, matches and folds on it at once.'];
  if (TREE_NODE.test(name) || type === 'ordered_set') {
    return [
      'This is an ordered_set that already has write_concurrency, so the waiting is for neighbouring keys. Bind the start of the key in each select, and avoid keys that only grow, which send all writes to one end.',
    ];
  }
  return [
    `The table already has write_concurrency${writeConcurrency === 'auto' ? ' (auto)' : ''}, so the waiting is for its stripes: many processes use the same few keys, or scans cross them.`,
    AVOID_SCANS,
    'Spread a hot key over several, or keep a hot number in the counters module.',
  ];
}

export function jvmAdvice({ name, owner }: LockRow): string {
  const first = owner
    ? `Start with what the thread ${owner} does while it holds the lock.`
    : 'Start with what its holder does.';
  const remedy = /Hashtable|Synchronized(?:Map|Collection)|Vector/.test(name)
    ? 'This collection has one lock for everything: one from java.util.concurrent does not.'
    : 'Move I/O and other slow work out of the locked section, or split the lock by key.';
  return `${first} ${remedy}`;
}
