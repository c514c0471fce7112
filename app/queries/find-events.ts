import type { Placement } from '../model/alignment';
import type { Run } from '../model/run';
import { firstAtLeast, sweep } from '../model/table';
import type { EventTable, Tables } from '../model/tables';
import type { Range } from '../model/time';
import type { EventRef } from '../session/manifest';
import { sampleWaitMs } from './figures/locks';

export type SelectableTable = EventRef['table'];

export interface Found {
  placement: Placement;
  table: SelectableTable;
  row: number;
}

/** What stepping through a run visits: the first of these that it has. */
const MAIN_TABLES: readonly SelectableTable[] = [
  'pauses',
  'waits',
  'threadPauses',
  'lockSamples',
  'threadDumps',
  'queueTables',
  'jobs',
  'safepoints',
  'schedulerSamples',
];

function columnsOf({ placement, table }: Omit<Found, 'row'>): EventTable['columns'] {
  return placement.dataset.tables[table].columns;
}

function timeOf(event: Found): number {
  return columnsOf(event).end[event.row] + (event.placement.shift ?? 0);
}

export function findByRef(run: Run, { table, source, line }: EventRef): Found | null {
  for (const placement of run.alignment.placements) {
    if (placement.source.id !== source) continue;
    const { columns, length }: EventTable = placement.dataset.tables[table];
    const row = firstAtLeast(columns.line, length, line);
    if (row < length && columns.line[row] === line) return { placement, table, row };
  }
  return null;
}

export function findNearest(run: Run, tables: readonly SelectableTable[], time: number, durationMs = 0): Found | null {
  const candidates = tables.flatMap((table) =>
    run.timedSlices(table, null).flatMap(({ placement, from, to, shift }) => {
      const { end } = columnsOf({ placement, table });
      // Rounding must not split the events that end in one millisecond.
      const next = Math.max(from, firstAtLeast(end, to, time - shift - 0.01));
      let last = next;
      while (last + 1 < to && end[last + 1] === end[next]) last++;
      const rows = Array.from({ length: last - next + 2 }, (_, index) => next - 1 + index);
      return rows.filter((row) => row >= from && row < to).map((row) => ({ placement, table, row }));
    }),
  );

  const distance = (event: Found): number => {
    const extent = event.placement.dataset.clock === 'order' ? 0 : columnsOf(event).duration[event.row];
    return Math.max(0, time - timeOf(event) - 0.01, timeOf(event) - extent - time - 0.01);
  };
  const mismatch = (event: Found): number => Math.abs(columnsOf(event).duration[event.row] - durationMs);
  return candidates.sort((a, b) => distance(a) - distance(b) || mismatch(a) - mismatch(b))[0] ?? null;
}

export function findBeside(run: Run, origin: Found | null, time: number, direction: 'next' | 'previous'): Found | null {
  const table = origin?.table ?? MAIN_TABLES.find((name) => run.has(name));
  if (!table) return null;
  const step = direction === 'next' ? 1 : -1;
  const since = origin ? timeOf(origin) : time;
  const candidates = run.slices(table, null).flatMap(({ placement, from, to }) => {
    const isOwn = origin?.placement === placement && origin.row >= from && origin.row < to;
    if (!isOwn && (placement.shift === null || origin?.placement.shift === null)) return [];
    const next = Math.max(from, firstAtLeast(columnsOf({ placement, table }).end, to, since - (placement.shift ?? 0)));
    const row = isOwn ? origin.row + step : next - Number(step < 0);
    return row >= from && row < to ? { placement, table, row } : [];
  });
  return candidates.sort((a, b) => step * (timeOf(a) - timeOf(b)))[0] ?? null;
}

/** What to look among. `site` narrows lock waits. */
export interface Sought {
  table?: SelectableTable;
  kind?: string;
  site?: string;
}

export function findWeightiest(run: Run, range: Range | null, sought: Sought = {}): Found | null {
  for (const table of sought.table ? [sought.table] : MAIN_TABLES) {
    const found = findLargest(run, table, range, sought);
    if (found) return found;
  }
  return null;
}

function weightOf(tables: Tables, table: SelectableTable, row: number): number {
  if (table === 'lockSamples') return sampleWaitMs(tables, row) || 0;
  return table === 'threadDumps'
    ? tables.threadDumps.columns.detailCount[row]
    : tables[table].columns.duration[row] || 0;
}

function findLargest(run: Run, table: SelectableTable, range: Range | null, { kind, site }: Sought): Found | null {
  const [kindId, siteId] = [kind, site].map((name) => (name === undefined ? null : run.strings.idOf(name)));
  let largest = -1;
  let found: Found | null = null;
  for (const { placement, tables, from, to } of run.slices(table, range)) {
    const columns = columnsOf({ placement, table });
    const isWanted = (row: number, weight: number): boolean => {
      if (kindId !== null && columns.kind[row] !== kindId) return false;
      if (table !== 'waits') return true;
      const beginsInRange = !range || timeOf({ placement, table, row }) - weight <= range.to;
      return beginsInRange && (siteId === null || tables.waits.columns.site[row] === siteId);
    };
    const weigh = (row: number): void => {
      const weight = weightOf(tables, table, row);
      if (weight <= largest || !isWanted(row, weight)) return;
      largest = weight;
      found = { placement, table, row };
    };
    const isByDuration = table !== 'lockSamples' && table !== 'threadDumps';
    sweep(
      { from, to },
      (row, until) => (isByDuration ? firstAbove(columns.duration, row, until, largest) : row),
      weigh,
    );
  }
  return found;
}

/** Or the first that is unknown. */
function firstAbove(cells: Float64Array, from: number, to: number, bound: number): number {
  let row = from;
  while (row < to && cells[row] <= bound) row++;
  return row;
}
