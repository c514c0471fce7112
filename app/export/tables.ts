import { formatWallClock, formatZone, uptimeAt } from '../format';
import type { Axis } from '../api';
import { rowCount, type Slice } from '../model/run';
import { placeInFile, type Source } from '../model/source';
import type { EventTable } from '../model/tables';
import { cacheLines } from '../queries/cache-lines';
import { axisOf } from '../queries/describe';
import { figuresOf } from '../queries/figures';
import { functionRows } from '../queries/functions';
import { beginsAfter, eventExports, readersOf, type EventExport } from './event-fields';
import { originOf, startOf, tidy, type Cell, type Excerpt } from './rows';

/** One table over any runs. Its header never depends on them. */
export interface ExportTable {
  name: string;
  header: string[];
  rows(excerpt: Excerpt): Iterable<Cell[]>;
}

type DetailColumns = Record<'firstDetail' | 'detailCount', ArrayLike<number>>;

function eventTable(name: string, spec: EventExport): ExportTable {
  const fields = [...Object.keys(spec.fields), ...Object.keys(spec.details?.fields ?? {})];
  return {
    name,
    header: ['run', 'time', 'uptime_ms', 'elapsed_ms', 'duration_ms', ...fields, 'file', 'line'],
    *rows(excerpt) {
      const slices = excerpt.run.slices(spec.table, excerpt.range);
      if (rowCount(slices) > 0) for (const slice of inOrder(slices, spec)) yield* eventRows(excerpt, spec, slice);
    },
  };
}

/** By their first event; those without a place on the axis last. */
function inOrder(slices: readonly Slice[], { table }: EventExport): Slice[] {
  const firstEnd = ({ tables, from, placement }: Slice): number =>
    placement.shift === null ? Number.MAX_VALUE : tables[table].columns.end[from] + placement.shift;
  return slices.toSorted((a, b) => firstEnd(a) - firstEnd(b));
}

function* eventRows({ name, run, range }: Excerpt, spec: EventExport, slice: Slice): Generator<Cell[]> {
  const { tables, placement } = slice;
  const events: EventTable = tables[spec.table];
  const axis = axisOf(run);
  const shift = placement.dataset.clock === 'order' ? null : placement.shift;
  const origin = axis ? originOf(run, axis) : NaN;
  const readers = readersOf(spec, tables, run.strings);
  const detailReaders = spec.details && readersOf(spec.details, tables, run.strings);
  const { line: detailLines } = (spec.details ? tables[spec.details.table].columns : {}) as { line?: Uint32Array };
  const { duration, line } = events.columns;

  for (let row = slice.from; row < slice.to; row++) {
    const start = startOf(events, row) + (shift ?? NaN);
    if (beginsAfter(start, range)) continue;
    const times = axis && shift !== null ? timesOf(axis, start, origin) : [null, null, null];
    const cells = [name, ...times, tidy(duration[row]), ...readers.map((read) => read(row))];
    if (!detailReaders) {
      yield [...cells, ...placeOf(placement.source, line[row])];
      continue;
    }
    const { firstDetail, detailCount } = events.columns as unknown as DetailColumns;
    for (let detail = firstDetail[row]; detail < firstDetail[row] + detailCount[row]; detail++) {
      const place = placeOf(placement.source, detailLines?.[detail] || line[row]);
      yield [...cells, ...detailReaders.map((read) => read(detail)), ...place];
    }
  }
}

function timesOf(axis: Axis, time: number, origin: number): Cell[] {
  const toMicroseconds = (ms: number): number => Math.round(ms * 1000) / 1000;
  const uptime = uptimeAt(axis, time);
  return [
    axis.clock === 'wall' ? isoTime(time, axis.zoneMinutes) : null,
    uptime === null ? null : toMicroseconds(uptime),
    toMicroseconds(time - origin),
  ];
}

function isoTime(time: number, zoneMinutes: number | null): string {
  const zone = zoneMinutes === null ? '' : formatZone(zoneMinutes).slice('UTC'.length) || 'Z';
  return formatWallClock(time, zoneMinutes).replace(' ', 'T') + zone;
}

function placeOf(source: Source, line: number): Cell[] {
  const place = placeInFile(source, line);
  return [place.file, place.line];
}

/** Totals, with a row for each item. */
function totalsTable<Item>(
  name: string,
  itemsOf: (excerpt: Excerpt) => Item[],
  columns: Record<string, (item: Item) => Cell>,
): ExportTable {
  const cellsOf = (item: Item): Cell[] =>
    Object.values(columns).map((read) => {
      const cell = read(item);
      return typeof cell === 'number' ? tidy(cell) : cell;
    });
  return {
    name,
    header: ['run', ...Object.keys(columns)],
    rows: (excerpt) => itemsOf(excerpt).map((item) => [excerpt.name, ...cellsOf(item)]),
  };
}

/** The first that has rows is a run's main table. */
export const exportTables: ExportTable[] = [
  ...Object.entries<EventExport>(eventExports).map(([name, spec]) => eventTable(name, spec)),
  totalsTable('locks', ({ run, range }) => figuresOf(run, range).locks.ranking, {
    lock: (lock) => lock.name,
    id: (lock) => lock.id,
    site: (lock) => lock.site,
    wait_ms: (lock) => lock.waitMs,
    in_gc_ms: (lock) => lock.pausedMs,
    tries: (lock) => lock.tries,
    collisions: (lock) => lock.collisions,
    seen_waiting: (lock) => lock.samples,
    evidence: (lock) => lock.evidence,
  }),
  totalsTable('functions', ({ run }) => functionRows(run), {
    function: (row) => row.name,
    calls: (row) => row.calls,
    acc_ms: (row) => row.accMs,
    own_ms: (row) => row.ownMs,
    suspends: (row) => row.suspends,
    suspended_ms: (row) => row.suspendedMs,
  }),
  totalsTable('cache-lines', ({ run }) => cacheLines(run), {
    address: (line) => line.address,
    sharing: (line) => line.sharing,
    contended_loads: (line) => line.contendedLoads,
    remote_loads: (line) => line.remoteLoads,
    stores: (line) => line.stores,
    reason: (line) => line.reason,
  }),
];

export function hasRows(table: ExportTable, excerpts: readonly Excerpt[]): boolean {
  return excerpts.some((excerpt) => !table.rows(excerpt)[Symbol.iterator]().next().done);
}
