import type { EventDetail } from '../api/events';
import { formatBytes, formatCount, formatDuration } from '../format';
import type { Run, Slice } from '../model/run';
import { NO_STRING, type StringId } from '../model/strings';
import { firstAtLeast } from '../model/table';
import { waitMechanisms, type EventTable, type Tables } from '../model/tables';
import { lockRanking } from './figures/lock-ranking';
import { workFigures } from './figures/queues';
import { referenceRows } from './figures/references';
import type { Found } from './find-events';
import { known } from './numbers';
import { schedulerFigures } from './figures/schedulers';
import { threadDumpFigures } from './thread-dumps';
import { StoppedTime } from './waits';

type Fact = EventDetail['facts'][number];
type Particulars = Partial<EventDetail> & Pick<EventDetail, 'title'>;

const WAIT_TITLES = { monitor: 'Wait for a monitor', park: 'Wait for a lock', pinned: 'Pinned virtual thread' };

/** Shenandoah logs a pause's jobs after its cycle, behind at most this many others. */
const MAX_ROWS_AFTER_PAUSE = 64;

export function detailOf(run: Run, found: Found | null): EventDetail | null {
  if (!found) return null;
  const event = pauseOf(found) ?? found;
  const { placement, table, row } = event;
  const { columns }: EventTable = placement.dataset.tables[table];
  return {
    ref: { table, source: placement.source.id, line: columns.line[row] },
    subtitle: null,
    gcId: columns.gcId[row] < 0 ? null : columns.gcId[row],
    end: placement.shift === null ? null : columns.end[row] + placement.shift,
    durationMs: table === 'pauses' ? columns.duration[row] : columns.duration[row] || null,
    firstLine: columns.line[row],
    facts: [],
    phases: [],
    references: [],
    queues: null,
    locks: [],
    stack: [],
    threadDump: null,
    schedulers: null,
    ...particularsOf(run, event, run.strings.textOf(columns.kind[row])),
  };
}

function pauseOf({ placement, table, row }: Found): Found | null {
  if (table !== 'jobs' && table !== 'queueTables') return null;
  const pause = placement.dataset.tables[table].columns.pause[row];
  return pause < 0 ? null : { placement, table: 'pauses', row: pause };
}

function particularsOf(run: Run, event: Found, kind: string): Particulars {
  const { placement, table, row } = event;
  const { tables } = placement.dataset;
  const itself: Slice[] = [{ placement, tables, from: row, to: row + 1 }];
  switch (table) {
    case 'pauses':
      return { title: `Pause ${kind}`, ...pauseParticulars(run, event) };
    case 'safepoints':
      return {
        title: 'Safepoint',
        subtitle: kind || null,
        facts: fact('Reaching the safepoint', formatDuration, tables.safepoints.columns.reachMs[row]),
      };
    case 'threadPauses':
      return { title: kind, subtitle: run.strings.textOf(tables.threadPauses.columns.thread[row]) };
    case 'jobs':
      return { title: kind, queues: workFigures(run, itself, []) };
    case 'queueTables': {
      const { line, detailCount } = tables.queueTables.columns;
      // Above the rows stand a header and a rule.
      const firstLine = Math.max(1, line[row] - detailCount[row] - 1);
      return { title: 'Task-queue table', subtitle: kind || null, firstLine, queues: workFigures(run, [], itself) };
    }
    case 'lockSamples':
      return {
        title: 'Lock sample',
        firstLine: tables.lockSamples.columns.firstLine[row],
        locks: lockRanking(run, { range: null, samples: itself }),
      };
    case 'waits':
      return waitParticulars(run, event, kind);
    case 'threadDumps':
      return {
        title: 'Thread dump',
        firstLine: tables.threadDumps.columns.firstLine[row],
        threadDump: threadDumpFigures(run, itself),
      };
    case 'schedulerSamples':
      return sampleParticulars(run, event);
  }
}

function sampleParticulars(run: Run, { placement, row }: Found): Particulars {
  const { end, duration, firstLine } = placement.dataset.tables.schedulerSamples.columns;
  const stop = end[row] + (placement.shift ?? 0);
  const range = { from: stop - (duration[row] / 2 || 0), to: stop };
  return { title: 'Scheduler sample', firstLine: firstLine[row], schedulers: schedulerFigures(run, range) };
}

function waitParticulars(run: Run, { placement, row }: Found, lock: string): Particulars {
  const { end, duration, mechanism, site, stack, thread, owner } = placement.dataset.tables.waits.columns;
  const text = (label: string, id: StringId): Fact[] =>
    id === NO_STRING ? [] : [{ label, value: run.strings.textOf(id) }];
  const stop = end[row] + (placement.shift ?? NaN);
  const pausedMs = StoppedTime.of(run, placement)?.between(stop - duration[row], stop);
  return {
    title: WAIT_TITLES[waitMechanisms[mechanism[row]]],
    subtitle: lock || null,
    facts: [
      ...text('Site', site[row]),
      ...text('Thread', thread[row]),
      ...text('Previous owner', owner[row]),
      ...fact('In GC pauses', formatDuration, pausedMs || NaN),
    ],
    stack: run.strings.textOf(stack[row]).split('\n').filter(Boolean),
  };
}

function pauseParticulars(run: Run, { placement, row }: Found): Partial<EventDetail> {
  const { tables } = placement.dataset;
  const pause = tables.pauses.columns;
  const within = (name: 'heap' | 'references' | 'jobs' | 'queueTables'): Slice[] => {
    const { columns, length } = tables[name];
    const first = firstAtLeast(columns.end, length, pause.end[row] - pause.duration[row]);
    const last = Math.min(length, firstAtLeast(columns.end, length, pause.end[row] + 1) + MAX_ROWS_AFTER_PAUSE);
    const rows = Array.from({ length: last - first }, (_, index) => first + index);
    return rows
      .filter((other) => columns.pause[other] === row)
      .map((from) => ({ placement, tables, from, to: from + 1 }));
  };
  const [jobs, queueTables] = [within('jobs'), within('queueTables')];
  const phase = tables.phases.columns;
  const phaseRows = Array.from({ length: pause.detailCount[row] }, (_, index) => pause.firstDetail[row] + index);

  return {
    subtitle: run.strings.textOf(pause.cause[row]) || null,
    firstLine: pause.firstLine[row],
    facts: [...within('heap').flatMap(({ from }) => heapFacts(tables.heap, from)), ...timeFacts(tables.pauses, row)],
    phases: phaseRows.map((at) => ({
      name: run.strings.textOf(phase.name[at]),
      depth: phase.depth[at],
      ms: phase.ms[at],
      line: phase.line[at],
    })),
    references: referenceRows(run, within('references')),
    queues: jobs.length + queueTables.length > 0 ? workFigures(run, jobs, queueTables) : null,
  };
}

function heapFacts({ columns }: Tables['heap'], row: number): Fact[] {
  const change = (label: string, before: number, after: number): Fact[] =>
    fact(
      label,
      (bytes) => (Number.isNaN(before) ? formatBytes(bytes) : `${formatBytes(before)} → ${formatBytes(bytes)}`),
      after,
    );
  return [
    ...change('Heap', columns.before[row], columns.after[row]),
    ...fact('Capacity', formatBytes, columns.capacity[row]),
    ...change('Young', columns.youngBefore[row], columns.youngAfter[row]),
    ...change('Old', columns.oldBefore[row], columns.oldAfter[row]),
    ...fact('Metaspace', formatBytes, columns.metaspace[row]),
  ];
}

function timeFacts({ columns }: Tables['pauses'], row: number): Fact[] {
  return [
    ...fact('Workers', formatCount, columns.workers[row]),
    ...fact(
      'CPU',
      (userMs) => `${formatDuration(userMs)} user, ${formatDuration(columns.sysMs[row])} system`,
      columns.userMs[row],
    ),
    ...fact('Gross', formatDuration, columns.grossMs[row]),
    ...fact('Net', formatDuration, columns.netMs[row]),
  ];
}

function fact(label: string, format: (value: number) => string, value: number): Fact[] {
  return known(value) === null ? [] : [{ label, value: format(value) }];
}
