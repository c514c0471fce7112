import { microstates } from '../model/schedulers';
import { queueLayouts, referenceTypes, waitMechanisms, type EventTableName, type Tables } from '../model/tables';
import type { Range } from '../model/time';
import type { StringPool } from '../model/strings';
import { figureAt, type Cell } from './rows';

// The names under which the tables' columns are exported, in CSV and in a trace. Scripts rely on them.

type ColumnOf<Name extends keyof Tables> = keyof Tables[Name]['columns'];

/** A figure, a pooled string, or an index into a list of words. */
type Field<Column> = Column | { text: Column } | { word: Column; of: readonly string[] };
type Fields<Name extends keyof Tables> = Record<string, Field<ColumnOf<Name>>>;

export interface Columns {
  table: keyof Tables;
  fields: Record<string, Field<string>>;
}

export interface EventExport extends Columns {
  table: EventTableName;
  /** Where set, there is a row for each detail, after the fields of its event. */
  details?: Columns;
}

function of<Name extends keyof Tables>(table: Name, fields: Fields<Name>): Columns & { table: Name } {
  return { table, fields: fields as Columns['fields'] };
}

const kind = { text: 'kind' } as const;
const gcEvent = { kind, gc_id: 'gcId' } as const;

export const eventExports = {
  pauses: of('pauses', {
    ...gcEvent,
    cause: { text: 'cause' },
    workers: 'workers',
    user_ms: 'userMs',
    sys_ms: 'sysMs',
    real_ms: 'realMs',
    gross_ms: 'grossMs',
    net_ms: 'netMs',
  }),
  'lock-samples': {
    ...of('lockSamples', {}),
    details: of('lockWaits', {
      lock: { text: 'name' },
      id: { text: 'id' },
      site: { text: 'site' },
      tries: 'tries',
      collisions: 'collisions',
      wait_ms: 'waitMs',
      evidence: { word: 'suspected', of: ['measured', 'suspected'] },
      about: { text: 'about' },
    }),
  },
  'lock-waits': of('waits', {
    lock: kind,
    mechanism: { word: 'mechanism', of: waitMechanisms },
    site: { text: 'site' },
    thread: { text: 'thread' },
    previous_owner: { text: 'owner' },
  }),
  'blocked-threads': {
    ...of('threadDumps', {}),
    details: of('blockedThreads', {
      thread: { text: 'thread' },
      lock: { text: 'lock' },
      site: { text: 'site' },
      owner: { text: 'owner' },
      deadlock: 'deadlock',
    }),
  },
  phases: {
    ...of('pauses', gcEvent),
    details: of('phases', { phase: { text: 'name' }, depth: 'depth', phase_ms: 'ms' }),
  },
  safepoints: of('safepoints', { operation: kind, reach_ms: 'reachMs' }),
  'thread-pauses': of('threadPauses', { kind, thread: { text: 'thread' } }),
  concurrent: of('concurrent', gcEvent),
  heap: of('heap', {
    ...gcEvent,
    before_bytes: 'before',
    after_bytes: 'after',
    capacity_bytes: 'capacity',
    young_before_bytes: 'youngBefore',
    young_after_bytes: 'youngAfter',
    old_before_bytes: 'oldBefore',
    old_after_bytes: 'oldAfter',
    metaspace_bytes: 'metaspace',
  }),
  references: of('references', {
    ...gcEvent,
    type: { word: 'type', of: referenceTypes },
    count: 'count',
    processing_ms: 'ms',
  }),
  jobs: of('jobs', {
    ...gcEvent,
    workers: 'workers',
    busy_ms: 'busyMs',
    idle_ms: 'idleMs',
    termination_attempts: 'terminationAttempts',
    least_ms: 'leastMs',
    mean_ms: 'meanMs',
    most_ms: 'mostMs',
  }),
  workers: {
    ...of('jobs', gcEvent),
    details: of('workerTimes', {
      worker: 'worker',
      busy_ms: 'busyMs',
      idle_ms: 'idleMs',
      termination_attempts: 'terminationAttempts',
    }),
  },
  'task-queues': {
    ...of('queueTables', { label: kind, gc_id: 'gcId', layout: { word: 'layout', of: queueLayouts } }),
    details: of('queues', {
      worker: 'worker',
      push: 'push',
      pop: 'pop',
      steal_attempts: 'stealAttempts',
      steal_rounds: 'stealRounds',
      steals: 'steals',
      steals_empty: 'stealsEmpty',
      steals_contended: 'stealsContended',
      overflow_push: 'overflowPush',
      overflow_max: 'overflowMax',
    }),
  },
  schedulers: {
    ...of('schedulerSamples', {}),
    details: of('schedulers', {
      type: { text: 'type' },
      scheduler: 'worker',
      utilisation: 'utilisation',
      run_queue: 'queueLength',
      ...Object.fromEntries(microstates.map((state) => [`${state.replace('Io', '_io')}_share`, state])),
    }),
  },
  mailboxes: of('mailboxes', { process: kind, messages: 'messages' }),
  regions: of('regions', { region: 'index', state: kind, previous_state: { text: 'previous' } }),
  counters: of('gauges', { counter: kind, value: 'value', unit: { text: 'unit' } }),
  gaps: of('gaps', { reason: kind, lost_messages: 'lostMessages' }),
} satisfies Record<string, EventExport>;

export type Reader = (row: number) => Cell;

/** A reader for each field, in their order. */
export function readersOf({ table, fields }: Columns, tables: Tables, strings: StringPool): Reader[] {
  const columns = tables[table].columns as Record<string, ArrayLike<number>>;
  return Object.values(fields).map((field): Reader => {
    if (typeof field === 'string') {
      const cells = columns[field];
      return cells instanceof Int32Array
        ? (row) => (cells[row] < 0 ? null : cells[row])
        : (row) => figureAt(cells, row);
    }
    if ('word' in field) return (row) => field.of[columns[field.word][row]];
    const cells = columns[field.text];
    return (row) => strings.textOf(cells[row]) || null;
  });
}

/** A slice of waits runs on past the range, since they overlap. */
export function beginsAfter(start: number, range: Range | null): boolean {
  return range !== null && start > range.to;
}
