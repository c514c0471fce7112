import type { Dataset } from '../../model/dataset';
import type { StringPool } from '../../model/strings';
import { inBlocks } from '../../model/table';
import { waitMechanisms, type EventTable, type Tables } from '../../model/tables';
import type { Chunk } from './chunk';
import { Cell, CELLS } from './event-list';
import type { KeyCache } from './key-cache';
import type { Lanes } from './lanes';
import type { Layout } from './layout';
import { classNameOf, siteOfPinning, siteOfStack, stackTextOf, threadNameOf } from './names';
import { asText, type Value } from './value';

/** A chunk's latest events, of which those from index `firstNew` on were not seen before. */
export interface Batch {
  chunk: Chunk;
  order: Int32Array;
  firstNew: number;
  /** Of `order[0]`. */
  firstLine: number;
}

/** Fills the columns that are not times or lines, from the cells of one layout's fields. */
interface RowWriter {
  /** Returns a figure that tells the event from others of the same moment. */
  write(tables: Tables, row: number, cells: Float64Array, fields: number): number;
}

type NameCaches = (field: number, nameOf: (value: Value) => string) => KeyCache;

const FLOODS = [
  { subject: 'wait', table: 'waits', writerOf: (layout: Layout, names: NameCaches) => new WaitWriter(layout, names) },
  {
    subject: 'region',
    table: 'regions',
    writerOf: (layout: Layout, names: NameCaches) => new RegionWriter(layout, names),
  },
] as const;

/** Beyond any heap: a damaged index must not size the region map. */
const MAX_REGION_INDEX = 2 ** 20;

export function isFlood({ use }: Layout): boolean {
  return FLOODS.some(({ subject }) => subject === use.subject);
}

/**
 * Adds the events that come by the million, straight from their cells. They are sorted and free of
 * replays already, so they skip `Timeline`, whose checks would cost more than all the rest.
 */
export function addFloods(batch: Batch, lanes: Lanes, strings: StringPool): void {
  for (const { subject, table, writerOf } of FLOODS) {
    const writers = batch.chunk.layouts.map((layout) => {
      const names: NameCaches = (field, nameOf) => layout.cacheOf(field, (value) => strings.idOf(nameOf(value)));
      return layout.use.subject === subject && layout.count > 0 ? writerOf(layout, names) : null;
    });
    if (!writers.some(Boolean)) continue;

    const { order, firstNew, chunk } = batch;
    const { cells, layouts } = chunk.events;
    let left = countNew(batch, writers);
    // Late rows come first, and each may need another lane. All after them go to the main one.
    for (let rank = 0; left > 0; rank++) {
      const index = order[rank];
      if (index < firstNew || !writers[layouts[index]]) continue;
      const dataset = lanes.datasetFor(table, cells[index * CELLS + Cell.end]);
      const [count, until] = dataset === lanes.main ? [left, order.length] : [1, rank + 1];
      const rows = new Rows(batch, writers, dataset, table, count);
      inBlocks({ from: rank, to: until }, (from, to) => rows.write(from, to));
      left -= count;
    }
  }
}

function countNew({ chunk, firstNew }: Batch, writers: readonly (RowWriter | null)[]): number {
  let count = chunk.layouts.reduce((sum, layout, index) => sum + (writers[index] ? layout.count : 0), 0);
  for (const layout of chunk.events.layouts.subarray(0, Math.min(firstNew, chunk.events.length)))
    if (writers[layout]) count--;
  return count;
}

/** New rows at the end of a table, and the writing of a batch's events into them. */
class Rows {
  private readonly columns: EventTable['columns'];
  private next: number;

  constructor(
    private readonly batch: Batch,
    private readonly writers: readonly (RowWriter | null)[],
    private readonly dataset: Dataset,
    name: (typeof FLOODS)[number]['table'],
    count: number,
  ) {
    this.columns = dataset.tables[name].columns;
    this.next = dataset.tables[name].addMany(count, ['end']);
  }

  /** Takes the events of these ranks that have a writer. */
  write(from: number, until: number): void {
    const { writers, dataset } = this;
    const { chunk, order, firstNew, firstLine } = this.batch;
    const { cells, layouts } = chunk.events;
    const { end: ends, duration: durations, line: lines, fingerprint: fingerprints } = this.columns;
    let row = this.next;
    let earliest = dataset.from;
    let latest = row > 0 ? ends[row - 1] : -Infinity;
    for (let rank = from; rank < until; rank++) {
      const index = order[rank];
      const writer = writers[layouts[index]];
      if (writer === null || index < firstNew) continue;
      const base = index * CELLS;
      const end = cells[base + Cell.end];
      const duration = cells[base + Cell.duration];
      if (end - duration < earliest) earliest = end - duration;
      if (end > latest) latest = end;
      ends[row] = latest;
      if (duration > 0) durations[row] = duration;
      lines[row] = firstLine + rank;
      fingerprints[row] = (end * 1000) ^ (writer.write(dataset.tables, row, cells, base + Cell.firstField) << 16);
      row++;
    }
    this.next = row;
    dataset.from = earliest;
    dataset.to = Math.max(dataset.to, latest);
  }
}

class WaitWriter implements RowWriter {
  private readonly mechanism: number;
  private readonly locks: KeyCache;
  private readonly threads: KeyCache;
  private readonly sites: KeyCache;
  private readonly stacks: KeyCache;
  private readonly owners: KeyCache | null;

  constructor(layout: Layout, names: NameCaches) {
    const isPinned = layout.name === 'VirtualThreadPinned';
    this.mechanism = waitMechanisms.indexOf(isPinned ? 'pinned' : layout.name === 'ThreadPark' ? 'park' : 'monitor');
    this.locks = names(0, isPinned ? (reason) => asText(reason) || 'Pinned virtual thread' : classNameOf);
    this.threads = names(1, threadNameOf);
    this.sites = names(2, isPinned ? siteOfPinning : siteOfStack);
    this.stacks = names(2, stackTextOf);
    this.owners = layout.fields[3] ? names(3, threadNameOf) : null;
  }

  write(tables: Tables, row: number, cells: Float64Array, fields: number): number {
    const { columns } = tables.waits;
    columns.mechanism[row] = this.mechanism;
    columns.kind[row] = this.locks.at(cells, fields);
    columns.site[row] = this.sites.at(cells, fields + 2);
    columns.stack[row] = this.stacks.at(cells, fields + 2);
    if (this.owners) columns.owner[row] = this.owners.at(cells, fields + 3);
    return (columns.thread[row] = this.threads.at(cells, fields + 1));
  }
}

class RegionWriter implements RowWriter {
  private readonly states: KeyCache;
  private readonly previousStates: KeyCache | null;

  constructor(layout: Layout, names: NameCaches) {
    this.states = names(1, asText);
    this.previousStates = layout.fields[2] ? names(2, asText) : null;
  }

  write(tables: Tables, row: number, cells: Float64Array, fields: number): number {
    const { columns } = tables.regions;
    columns.kind[row] = this.states.at(cells, fields + 1);
    if (this.previousStates) columns.previous[row] = this.previousStates.at(cells, fields + 2);
    return (columns.index[row] = Math.min(cells[fields] >>> 0, MAX_REGION_INDEX) | 0);
  }
}
