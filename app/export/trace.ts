import type { Axis } from '../api';
import { InputError } from '../errors';
import { lockName } from '../format';
import { entryOf } from '../maps';
import type { TimedSlice } from '../model/run';
import type { EventTable, EventTableName } from '../model/tables';
import { axisOf } from '../queries/describe';
import { figuresOf } from '../queries/figures';
import { beginsAfter, eventExports, readersOf, type EventExport } from './event-fields';
import { figureAt, originOf, startOf, tidy, type Cell, type Excerpt } from './rows';
import { TraceProcess } from './trace-process';

// Chrome's Trace Event Format, which Perfetto opens. Each run is a process, and each kind of event a thread.

const OPENING = '{"traceEvents":[';

/** By it we know a trace, and may replace one. */
export const TRACE_START = `${OPENING}\n{"cat":"stallsight"`;

/** The text of the trace, in small pieces. It refuses a run without times at once, not when it is read. */
export function traceOf(excerpts: readonly Excerpt[]): Iterable<string> {
  const axes = excerpts.map(({ name, run }) => {
    const axis = axisOf(run);
    if (axis && axis.clock !== 'order') return axis;
    throw new InputError(name, 'has no time stamps, so it makes no trace. Export it as CSV');
  });
  return pieces(excerpts, axes);
}

function* pieces(excerpts: readonly Excerpt[], axes: readonly Axis[]): Generator<string> {
  yield OPENING;
  let lastId = 0;
  for (const [index, excerpt] of excerpts.entries()) {
    const process = new TraceProcess(originOf(excerpt.run, axes[index]), () => ++lastId);
    yield (index > 0 ? ',' : '') + process.named(excerpt.name);
    yield* marks(excerpt, axes[index], process);
    for (const track of TRACKS) yield* slices(excerpt, track, process);
    yield* heapCounters(excerpt, process);
    yield* lockCounters(excerpt, process);
    yield* nodeCounters(excerpt, process);
    yield* hardwareCounters(excerpt, process);
  }
  // Perfetto can take even a line's end after the last brace for damage.
  yield '\n]}';
}

function* marks({ run, range, notes }: Excerpt, axis: Axis, process: TraceProcess): Generator<string> {
  const isShown = (time: number): boolean => time >= (range?.from ?? -Infinity) && !beginsAfter(time, range);
  for (const { status, title, evidence, advice, rule, range: worst } of figuresOf(run, range).findings) {
    if (status !== 'found' || !worst) continue;
    yield process.slice('Findings', title, worst.from, worst.to - worst.from, { rule, evidence, advice });
  }
  for (const { time, text } of notes) if (time !== null && isShown(time)) yield process.instant('Notes', text, time);
  for (const { begins, from } of axis.lives)
    if (begins && isShown(from))
      yield process.instant('Restarts', begins === 'restart' ? 'Restart' : 'Another VM', from);
}

interface Track {
  name: string;
  spec: EventExport;
  /** The field that tells whose track an event is on. */
  by?: string;
}

const TRACKS: Track[] = [
  { name: 'GC pauses', spec: eventExports.pauses },
  { name: 'Safepoints', spec: eventExports.safepoints },
  { name: 'Concurrent GC', spec: eventExports.concurrent },
  { name: 'GC workers', spec: eventExports.jobs },
  { name: 'Gaps', spec: eventExports.gaps },
  { name: 'Stopped', spec: eventExports['thread-pauses'], by: 'thread' },
  { name: 'Waiting', spec: eventExports['lock-waits'], by: 'thread' },
];

/** Evidence without stamps can have a place on the axis by its twin, but no time of its own. */
function stampedSlices({ run, range }: Excerpt, table: EventTableName): TimedSlice[] {
  return run.timedSlices(table, range).filter(({ placement }) => placement.dataset.clock !== 'order');
}

function* slices(excerpt: Excerpt, { name, spec, by }: Track, process: TraceProcess): Generator<string> {
  const { strings } = excerpt.run;
  const fields = Object.keys(spec.fields);
  for (const { tables, from, to, shift } of stampedSlices(excerpt, spec.table)) {
    const events: EventTable = tables[spec.table];
    const readers = readersOf(spec, tables, strings);
    for (let row = from; row < to; row++) {
      const start = startOf(events, row) + shift;
      if (beginsAfter(start, excerpt.range)) continue;
      // The first field is the event's name.
      const args: Record<string, Cell> = {};
      for (let field = 1; field < fields.length; field++) {
        const cell = readers[field](row);
        if (cell !== null) args[fields[field]] = cell;
      }
      if (spec.table === 'pauses') {
        // A log says how long a phase took and not when it began, so phases are no slices.
        const { firstDetail, detailCount } = tables.pauses.columns;
        const phases = tables.phases.columns;
        for (let phase = firstDetail[row]; phase < firstDetail[row] + detailCount[row]; phase++) {
          if (phases.depth[phase] > 0) continue;
          const key = `${strings.textOf(phases.name[phase])} (ms)`;
          args[key] = tidy(Number(args[key] ?? 0) + phases.ms[phase], true);
        }
      }
      const track = by && args[by] ? `${name}: ${args[by]}` : name;
      yield process.slice(track, String(readers[0](row) ?? name), start, events.columns.duration[row] || 0, args);
    }
  }
}

function* heapCounters(excerpt: Excerpt, process: TraceProcess): Generator<string> {
  for (const { tables, from, to, shift } of stampedSlices(excerpt, 'heap')) {
    const { end, before, after, capacity, metaspace } = tables.heap.columns;
    for (let row = from; row < to; row++) {
      yield process.counter('Heap', startOf(tables.heap, row) + shift, { 'used bytes': figureAt(before, row) });
      yield process.counter('Heap', end[row] + shift, {
        'used bytes': figureAt(after, row),
        'capacity bytes': figureAt(capacity, row),
        'metaspace bytes': figureAt(metaspace, row),
      });
    }
  }
}

function* lockCounters(excerpt: Excerpt, process: TraceProcess): Generator<string> {
  const { strings } = excerpt.run;
  for (const { tables, from, to, shift } of stampedSlices(excerpt, 'lockSamples')) {
    const { end, duration, firstDetail, detailCount } = tables.lockSamples.columns;
    const { name, id, waitMs } = tables.lockWaits.columns;
    // A counter holds its value, so a lock that drops out of a sample must be set back.
    let earlier: string[] = [];
    for (let row = from; row < to; row++) {
      if (!(duration[row] > 0)) continue;
      const waiting = new Map<string, { threads: number }>();
      for (let wait = firstDetail[row]; wait < firstDetail[row] + detailCount[row]; wait++) {
        if (!(waitMs[wait] > 0)) continue;
        const lock = lockName({ name: strings.textOf(name[wait]), id: strings.textOf(id[wait]), site: null });
        entryOf(waiting, lock, () => ({ threads: 0 })).threads += waitMs[wait] / duration[row];
      }
      const values = [...earlier, ...waiting.keys()].map((lock) => [lock, tidy(waiting.get(lock)?.threads ?? 0, true)]);
      yield process.counter(
        'Threads waiting for',
        end[row] - duration[row] + shift,
        Object.fromEntries(values) as Record<string, number | null>,
      );
      earlier = [...waiting.keys()];
    }
    yield process.counter(
      'Threads waiting for',
      end[to - 1] + shift,
      Object.fromEntries(earlier.map((lock) => [lock, 0])),
    );
  }
}

function* nodeCounters(excerpt: Excerpt, process: TraceProcess): Generator<string> {
  const { strings } = excerpt.run;
  for (const { tables, from, to, shift } of stampedSlices(excerpt, 'schedulerSamples')) {
    const { end, firstDetail, detailCount } = tables.schedulerSamples.columns;
    const { type, worker, utilisation, queueLength } = tables.schedulers.columns;
    for (let row = from; row < to; row++) {
      for (let thread = firstDetail[row]; thread < firstDetail[row] + detailCount[row]; thread++) {
        const name = `Scheduler ${strings.textOf(type[thread])} ${worker[thread]}`;
        const start = startOf(tables.schedulerSamples, row) + shift;
        yield process.counter(name, start, { utilisation: figureAt(utilisation, thread) });
        yield process.counter(name, end[row] + shift, { 'run queue': figureAt(queueLength, thread) });
      }
    }
  }
  for (const { tables, from, to, shift } of stampedSlices(excerpt, 'mailboxes')) {
    const { end, kind, messages } = tables.mailboxes.columns;
    for (let row = from; row < to; row++)
      yield process.counter(`Mailbox of ${strings.textOf(kind[row])}`, end[row] + shift, {
        messages: tidy(messages[row]),
      });
  }
}

function* hardwareCounters(excerpt: Excerpt, process: TraceProcess): Generator<string> {
  for (const { tables, from, to, shift } of stampedSlices(excerpt, 'gauges')) {
    const { kind, value, duration } = tables.gauges.columns;
    for (let row = from; row < to; row++) {
      yield process.counter(excerpt.run.strings.textOf(kind[row]), startOf(tables.gauges, row) + shift, {
        'per second': tidy((value[row] / duration[row]) * 1000),
      });
    }
  }
}
