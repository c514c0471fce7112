import type { Dataset } from '../../model/dataset';
import type { StringPool } from '../../model/strings';
import { BLOCK_ROWS, inBlocks } from '../../model/table';
import { waitMechanisms, type Tables } from '../../model/tables';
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
export function addFloods(batch: Batch, lanes: Lanes, strings: StringPool, expectedBatches: number): void {
  const { order, chunk } = batch;
  const { cells } = chunk.events;
  for (const { subject, table, writerOf } of FLOODS) {
    const writers = new Map<number, ColumnWriter>();
    chunk.layouts.forEach((layout, index) => {
      if (layout.use.subject === subject && layout.count > 0)
        writers.set(index, writerOf(layout, nameWritersOf(layout, cells, strings), cells));
    });
    const rows = new Rows(batch, writers, table, expectedBatches);
    // Late rows come first, and each may need another lane. All after them go to the main one.
    for (let ranks = batch.ranksOf(subject); ranks.length > 0;) {
      const dataset = lanes.datasetFor(table, cells[order[ranks[0]] * CELLS + Cell.end]);
      const count = dataset === lanes.main ? ranks.length : 1;
      rows.add(dataset, ranks.subarray(0, count));
      ranks = ranks.subarray(count);
    }
  }
}

/** Writes a batch's events into one of the tables. */
class Rows {
  /** The table makes room for `expectedBatches` like this one, which is 0 if unknown. */
  constructor(
    private readonly batch: Batch,
    private readonly writers: ReadonlyMap<number, ColumnWriter>,
    private readonly name: (typeof FLOODS)[number]['table'],
    private readonly expectedBatches: number,
  ) {}

  add(dataset: Dataset, ranks: Int32Array): void {
    const { order, firstLine, chunk } = this.batch;
    const { cells, layouts } = chunk.events;
    const table = dataset.tables[this.name];
    const first = table.addMany(ranks.length, ['end'], table.length + Math.ceil(ranks.length * this.expectedBatches));
    const { columns } = table;
    inBlocks({ from: 0, to: ranks.length }, (from, to) => {
      const row = first + from;
      writeLines(columns.line, row, ranks.subarray(from, to), order, firstLine);
      dataset.from = Math.min(dataset.from, writeTimes(columns.end, columns.duration, cells, row, to - from));
      this.writers.forEach((write, layout) => {
        const picks = pick(layouts, layout, row, to - from);
        if (picks > 0) writeFingerprints(columns.fingerprint, write(dataset.tables, picks), cells, picks);
      });
    });
    dataset.to = Math.max(dataset.to, columns.end[table.length - 1]);
  }
}

/** Also notes each row's event. */
function writeLines(
  lines: Uint32Array,
  firstRow: number,
  ranks: Int32Array,
  order: Int32Array,
  firstLine: number,
): void {
  for (let at = 0; at < ranks.length; at++) {
    lines[firstRow + at] = firstLine + ranks[at];
    blockEvents[at] = order[ranks[at]];
  }
}

/** Returns the earliest start. */
function writeTimes(
  ends: Float64Array,
  durations: Float64Array,
  cells: Float64Array,
  firstRow: number,
  count: number,
): number {
  let earliest = Infinity;
  let latest = firstRow > 0 ? ends[firstRow - 1] : -Infinity;
  for (let at = 0; at < count; at++) {
    const end = cells[blockEvents[at] * CELLS + Cell.end];
    const duration = cells[blockEvents[at] * CELLS + Cell.duration];
    if (end - duration < earliest) earliest = end - duration;
    if (end > latest) latest = end;
    ends[firstRow + at] = latest;
    if (duration > 0) durations[firstRow + at] = duration;
  }
  return earliest;
}

/** Returns how many of the block's rows have this layout. */
function pick(layouts: Uint16Array, layout: number, firstRow: number, count: number): number {
  let length = 0;
  for (let at = 0; at < count; at++) {
    pickedRows[length] = firstRow + at;
    pickedCells[length] = blockEvents[at] * CELLS;
    if (layouts[blockEvents[at]] === layout) length++;
  }
  return length;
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
