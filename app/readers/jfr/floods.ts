import type { Dataset } from '../../model/dataset';
import { NO_STRING, type StringPool } from '../../model/strings';
import { waitMechanisms, type EventTable } from '../../model/tables';
import type { Chunk } from './chunk';
import { Cell, CELLS } from './event-list';
import type { KeyCache } from './key-cache';
import { lastEndOf, type Lanes } from './lanes';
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
  write(dataset: Dataset, row: number, cells: Float64Array, fields: number): number;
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

    // Late rows come first, and each may need another lane. All after them go to the main one.
    const { order, firstNew, chunk } = batch;
    const { cells, layouts } = chunk.events;
    for (let rank = 0; rank < order.length; rank++) {
      const index = order[rank];
      if (index < firstNew || !writers[layouts[index]]) continue;
      const dataset = lanes.datasetFor(table, cells[index * CELLS + Cell.end]);
      const until = dataset === lanes.main ? order.length : rank + 1;
      const span = Float64Array.of(dataset.from, lastEndOf(dataset.tables[table]));
      addRows(batch, rank, until, writers, dataset, dataset.tables[table], span);
      dataset.from = span[0];
      dataset.to = Math.max(dataset.to, span[1]);
      rank = until - 1;
    }
  }
}

/** `span` holds the earliest start and the table's last end, and is kept up to date. */
function addRows(
  { chunk, order, firstNew, firstLine }: Batch,
  from: number,
  until: number,
  writers: readonly (RowWriter | null)[],
  dataset: Dataset,
  table: EventTable,
  span: Float64Array,
): void {
  const { cells, layouts } = chunk.events;
  const { columns } = table;
  for (let rank = from; rank < until; rank++) {
    const index = order[rank];
    const writer = writers[layouts[index]];
    if (writer === null || index < firstNew) continue;
    const base = index * CELLS;
    const end = cells[base + Cell.end];
    const duration = cells[base + Cell.duration];
    if (end - duration < span[0]) span[0] = end - duration;
    if (end > span[1]) span[1] = end;
    const row = table.add();
    columns.end[row] = span[1];
    columns.duration[row] = duration;
    columns.line[row] = firstLine + rank;
    columns.fingerprint[row] = (end * 1000) ^ (writer.write(dataset, row, cells, base + Cell.firstField) << 16);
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

  write({ tables }: Dataset, row: number, cells: Float64Array, fields: number): number {
    const { columns } = tables.waits;
    columns.mechanism[row] = this.mechanism;
    columns.kind[row] = this.locks.at(cells, fields);
    columns.site[row] = this.sites.at(cells, fields + 2);
    columns.stack[row] = this.stacks.at(cells, fields + 2);
    columns.owner[row] = this.owners ? this.owners.at(cells, fields + 3) : NO_STRING;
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

  write({ tables }: Dataset, row: number, cells: Float64Array, fields: number): number {
    const { columns } = tables.regions;
    columns.kind[row] = this.states.at(cells, fields + 1);
    columns.previous[row] = this.previousStates ? this.previousStates.at(cells, fields + 2) : NO_STRING;
    return (columns.index[row] = Math.min(cells[fields] >>> 0, MAX_REGION_INDEX) | 0);
  }
}
