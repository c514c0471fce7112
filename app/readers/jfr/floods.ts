import type { Dataset } from '../../model/dataset';
import type { StringPool } from '../../model/strings';
import { BLOCK_ROWS, inBlocks } from '../../model/table';
import { waitMechanisms, type EventTable, type Tables } from '../../model/tables';
import type { Batch } from './batch';
import { Cell, CELLS } from './event-list';
import type { KeyCache } from './key-cache';
import type { Lanes } from './lanes';
import type { Layout } from './layout';
import { classNameOf, siteOfPinning, siteOfStack, stackTextOf, threadNameOf } from './names';
import { asText, type Value } from './value';

// What is known of one block. V8 compiles a constant array's address and length into the loops.
/** The event of each new row. */
const blockEvents = new Int32Array(BLOCK_ROWS);
/** Of the picked events, which have one layout: their rows, and their first cells. */
const pickedRows = new Int32Array(BLOCK_ROWS);
const pickedCells = new Int32Array(BLOCK_ROWS);

/** Fills the picked rows, but for times and lines. Returns a column that tells an event from others of the same moment. */
type ColumnWriter = (tables: Tables, picks: number) => Uint32Array;
type NameWriter = (column: Uint32Array, picks: number) => void;
type NameWriters = (field: number, nameOf: (value: Value) => string) => NameWriter;

const FLOODS = [
  { subject: 'wait', table: 'waits', writerOf: waitWriterOf },
  { subject: 'region', table: 'regions', writerOf: regionWriterOf },
] as const;

/** Beyond any heap: a damaged index must not size the region map. */
const MAX_REGION_INDEX = 2 ** 20;

/**
 * Adds the events that come by the million, straight from their cells. They are sorted and free of
 * replays already, so they skip `Timeline`, whose checks would cost more than all the rest.
 * The work goes a column at a time, in loops so small that V8 compiles them within milliseconds.
 */
export function addFloods(batch: Batch, lanes: Lanes, strings: StringPool): void {
  const { order, firstNew, chunk } = batch;
  const { cells, layouts } = chunk.events;
  for (const { subject, table, writerOf } of FLOODS) {
    const writers = new Map<number, ColumnWriter>();
    chunk.layouts.forEach((layout, index) => {
      if (layout.use.subject === subject && layout.count > 0)
        writers.set(index, writerOf(layout, nameWritersOf(layout, cells, strings), cells));
    });
    if (writers.size === 0) continue;

    const rows = new Rows(batch, writers, table);
    let left = countNew(batch, writers);
    // Late rows come first, and each may need another lane. All after them go to the main one.
    for (let rank = 0; left > 0; rank++) {
      const index = order[rank];
      if (index < firstNew || !writers.has(layouts[index])) continue;
      const dataset = lanes.datasetFor(table, cells[index * CELLS + Cell.end]);
      if (dataset === lanes.main) {
        rows.add(dataset, left, rank, order.length);
        break;
      }
      rows.add(dataset, 1, rank, rank + 1);
      left--;
    }
  }
}

function countNew({ chunk, firstNew }: Batch, writers: ReadonlyMap<number, ColumnWriter>): number {
  let count = [...writers.keys()].reduce((sum, layout) => sum + chunk.layouts[layout].count, 0);
  for (const layout of chunk.events.layouts.subarray(0, Math.min(firstNew, chunk.events.length)))
    if (writers.has(layout)) count--;
  return count;
}

/** Writes a batch's events into one of the tables. */
class Rows {
  /** By layout, 1 if it has a writer. */
  private readonly areWanted: Uint8Array;

  constructor(
    private readonly batch: Batch,
    private readonly writers: ReadonlyMap<number, ColumnWriter>,
    private readonly name: (typeof FLOODS)[number]['table'],
  ) {
    this.areWanted = Uint8Array.from(batch.chunk.layouts, (_, layout) => Number(writers.has(layout)));
  }

  /** Adds the `count` events of these ranks that have a writer. */
  add(dataset: Dataset, count: number, from: number, to: number): void {
    const table = dataset.tables[this.name];
    let row = table.addMany(count, ['end'], table.length + Math.ceil(count * this.batch.expected));
    const { columns } = table;
    inBlocks({ from, to }, (first, until) => {
      const added = this.writeLines(columns.line, row, first, until);
      this.writeTimes(dataset, columns, row, added);
      this.writers.forEach((write, layout) => {
        const picks = this.pick(layout, row, added);
        writeFingerprints(columns.fingerprint, write(dataset.tables, picks), this.batch.chunk.events.cells, picks);
      });
      row += added;
    });
    dataset.to = Math.max(dataset.to, columns.end[row - 1]);
  }

  /** Also notes each row's event, and returns how many there are. */
  private writeLines(lines: Uint32Array, firstRow: number, from: number, until: number): number {
    const { areWanted } = this;
    const { chunk, order, firstNew, firstLine } = this.batch;
    const { layouts } = chunk.events;
    let count = 0;
    for (let rank = from; rank < until; rank++) {
      const index = order[rank];
      if (areWanted[layouts[index]] === 0 || index < firstNew) continue;
      lines[firstRow + count] = firstLine + rank;
      blockEvents[count++] = index;
    }
    return count;
  }

  private writeTimes(dataset: Dataset, columns: EventTable['columns'], firstRow: number, count: number): void {
    const { cells } = this.batch.chunk.events;
    const { end: ends, duration: durations } = columns;
    let earliest = +dataset.from;
    let latest = firstRow > 0 ? ends[firstRow - 1] : -Infinity;
    for (let at = 0; at < count; at++) {
      const end = cells[blockEvents[at] * CELLS + Cell.end];
      const duration = cells[blockEvents[at] * CELLS + Cell.duration];
      if (end - duration < earliest) earliest = end - duration;
      if (end > latest) latest = end;
      ends[firstRow + at] = latest;
      if (duration > 0) durations[firstRow + at] = duration;
    }
    dataset.from = earliest;
  }

  /** Returns how many of the block's rows have this layout. */
  private pick(layout: number, firstRow: number, count: number): number {
    const { layouts } = this.batch.chunk.events;
    let length = 0;
    for (let at = 0; at < count; at++) {
      pickedRows[length] = firstRow + at;
      pickedCells[length] = blockEvents[at] * CELLS;
      length += Number(layouts[blockEvents[at]] === layout);
    }
    return length;
  }
}

function writeFingerprints(column: Uint32Array, telling: Uint32Array, cells: Float64Array, picks: number): void {
  for (let at = 0; at < picks; at++)
    column[pickedRows[at]] = (cells[pickedCells[at] + Cell.end] * 1000) ^ (telling[pickedRows[at]] << 16);
}

/** A field that the layout lacks leaves its column unset. */
function nameWritersOf(layout: Layout, cells: Float64Array, strings: StringPool): NameWriters {
  return (field, nameOf) => {
    if (!layout.fields[field] && nameOf(null) === '') return () => {};
    const names = layout.cacheOf(field, (value) => strings.idOf(nameOf(value)));
    return (column, picks) => writeNames(column, names, cells, field, picks);
  };
}

function writeNames(column: Uint32Array, names: KeyCache, cells: Float64Array, field: number, picks: number): void {
  for (let at = 0; at < picks; at++)
    column[pickedRows[at]] = names.at(cells, pickedCells[at] + Cell.firstField + field);
}

function waitWriterOf({ name }: Layout, names: NameWriters): ColumnWriter {
  const isPinned = name === 'VirtualThreadPinned';
  const mechanism = waitMechanisms.indexOf(isPinned ? 'pinned' : name === 'ThreadPark' ? 'park' : 'monitor');
  const writeLocks = names(0, isPinned ? (reason) => asText(reason) || 'Pinned virtual thread' : classNameOf);
  const writeThreads = names(1, threadNameOf);
  const writeSites = names(2, isPinned ? siteOfPinning : siteOfStack);
  const writeStacks = names(2, stackTextOf);
  const writeOwners = names(3, threadNameOf);
  return ({ waits: { columns } }, picks) => {
    writeMechanism(columns.mechanism, mechanism, picks);
    writeLocks(columns.kind, picks);
    writeSites(columns.site, picks);
    writeStacks(columns.stack, picks);
    writeOwners(columns.owner, picks);
    writeThreads(columns.thread, picks);
    return columns.thread;
  };
}

function writeMechanism(column: Uint8Array, mechanism: number, picks: number): void {
  for (let at = 0; at < picks; at++) column[pickedRows[at]] = mechanism;
}

function regionWriterOf(_: Layout, names: NameWriters, cells: Float64Array): ColumnWriter {
  const writeStates = names(1, asText);
  const writePreviousStates = names(2, asText);
  return ({ regions: { columns } }, picks) => {
    writeStates(columns.kind, picks);
    writePreviousStates(columns.previous, picks);
    writeRegionIndexes(columns.index, cells, picks);
    return columns.index;
  };
}

function writeRegionIndexes(column: Uint32Array, cells: Float64Array, picks: number): void {
  for (let at = 0; at < picks; at++)
    column[pickedRows[at]] = Math.min(cells[pickedCells[at] + Cell.firstField] >>> 0, MAX_REGION_INDEX);
}
