import type { Dataset } from '../../model/dataset';
import { NO_STRING, type StringPool } from '../../model/strings';
import { inBlocks } from '../../model/table';
import { waitMechanisms, type EventTable, type Tables } from '../../model/tables';
import type { Batch } from './batch';
import { MAX_FIELDS } from './block';
import type { Lanes } from './lanes';
import type { Layout } from './layout';
import { classNameOf, siteOfPinning, siteOfStack, stackTextOf, threadNameOf } from './names';
import { asText, type Value } from './value';

/** As in `USES`. */
const WaitField = { lock: 0, thread: 1, stack: 2, owner: 3 } as const;
const RegionField = { index: 0, state: 1, previous: 2 } as const;

/** Fills the rows from `row` on, but for times and lines. */
type RowWriter = (tables: Tables, row: number, ranks: Int32Array) => void;

const FLOODS = [
  { subject: 'wait', table: 'waits', writerOf: waitWriterOf },
  { subject: 'region', table: 'regions', writerOf: regionWriterOf },
] as const;

/** Beyond any heap: a damaged index must not size the region map. */
const MAX_REGION_INDEX = 2 ** 20;

/**
 * Adds the events that come by the million, straight from their cells. They are sorted and free of
 * replays already, so they skip `Timeline`, whose checks would cost more than all the rest.
 * The tables make room for `expectedBatches` like this one, which is 0 if unknown.
 */
export function addFloods(batch: Batch, lanes: Lanes, strings: StringPool, expectedBatches: number): void {
  for (const { subject, table: name, writerOf } of FLOODS) {
    let left = batch.ranksOf(subject);
    if (left.length === 0) continue;
    const write = writerOf(batch, strings);
    const addRows = (dataset: Dataset, ranks: Int32Array): void => {
      const table = dataset.tables[name];
      const first = table.addMany(ranks.length, ['end'], table.length + Math.ceil(ranks.length * expectedBatches));
      inBlocks({ from: 0, to: ranks.length }, (from, to) => {
        const part = ranks.subarray(from, to);
        dataset.from = Math.min(dataset.from, writeTimesAndLines(table.columns, first + from, part, batch));
        write(dataset.tables, first + from, part);
      });
      dataset.to = Math.max(dataset.to, table.columns.end[table.length - 1]);
    };
    // Late rows come first, and each may need another lane. All after them go to the main one.
    while (left.length > 0) {
      const dataset = lanes.datasetFor(name, batch.chunk.events.ends[batch.order[left[0]]]);
      const count = dataset === lanes.main ? left.length : 1;
      addRows(dataset, left.subarray(0, count));
      left = left.subarray(count);
    }
  }
}

/** Returns the earliest start. */
function writeTimesAndLines(columns: EventTable['columns'], row: number, ranks: Int32Array, batch: Batch): number {
  const { end: rowEnds, duration: rowDurations, line: lines } = columns;
  const { order, firstLine } = batch;
  const { ends, durations } = batch.chunk.events;
  let earliest = Infinity;
  let latest = row > 0 ? rowEnds[row - 1] : -Infinity;
  for (let at = 0; at < ranks.length; at++, row++) {
    const index = order[ranks[at]];
    const end = ends[index];
    const duration = durations[index];
    const start = end - duration;
    if (start < earliest) earliest = start;
    if (end > latest) latest = end;
    lines[row] = firstLine + ranks[at];
    rowEnds[row] = latest;
    if (duration > 0) rowDurations[row] = duration;
  }
  return earliest;
}

function waitWriterOf(batch: Batch, strings: StringPool): RowWriter {
  const mechanisms = batch.byLayout((layout) => waitMechanisms.indexOf(mechanismOf(layout)));
  const names = batch.byCode('wait', (value, layout, field) => strings.idOf(nameInWait(value, layout, field)));
  const sites = batch.byCode('wait', (value, layout, field) => {
    if (field !== WaitField.stack) return NO_STRING;
    return strings.idOf(mechanismOf(layout) === 'pinned' ? siteOfPinning(value) : siteOfStack(value));
  });
  return ({ waits }, row, ranks) => writeWaits(waits.columns, row, ranks, batch, mechanisms, names, sites);
}

function mechanismOf({ name }: Layout): (typeof waitMechanisms)[number] {
  return name === 'VirtualThreadPinned' ? 'pinned' : name === 'ThreadPark' ? 'park' : 'monitor';
}

function nameInWait(value: Value, layout: Layout, field: number): string {
  if (field === WaitField.stack) return stackTextOf(value);
  if (field !== WaitField.lock) return threadNameOf(value);
  return mechanismOf(layout) === 'pinned' ? asText(value) || 'Pinned virtual thread' : classNameOf(value);
}

function writeWaits(
  { kind, thread, stack, site, owner, mechanism, fingerprint }: Tables['waits']['columns'],
  row: number,
  ranks: Int32Array,
  { order, chunk }: Batch,
  mechanisms: Uint8Array,
  names: Int32Array,
  sites: Int32Array,
): void {
  const { ends, cells, layouts } = chunk.events;
  for (let at = 0; at < ranks.length; at++, row++) {
    const index = order[ranks[at]];
    const base = index * MAX_FIELDS;
    const threadName = names[cells[base + WaitField.thread] | 0];
    const stackCode = cells[base + WaitField.stack] | 0;
    const ownerName = names[cells[base + WaitField.owner] | 0];
    kind[row] = names[cells[base + WaitField.lock] | 0];
    thread[row] = threadName;
    stack[row] = names[stackCode];
    site[row] = sites[stackCode];
    if (ownerName !== NO_STRING) owner[row] = ownerName;
    mechanism[row] = mechanisms[layouts[index]];
    fingerprint[row] = fingerprintOf(ends[index], threadName);
  }
}

function regionWriterOf(batch: Batch, strings: StringPool): RowWriter {
  const names = batch.byCode('region', (state) => strings.idOf(asText(state)));
  return ({ regions }, row, ranks) => writeRegions(regions.columns, row, ranks, batch, names);
}

function writeRegions(
  { kind, previous, index: regions, fingerprint }: Tables['regions']['columns'],
  row: number,
  ranks: Int32Array,
  { order, chunk }: Batch,
  names: Int32Array,
): void {
  const { ends, cells } = chunk.events;
  for (let at = 0; at < ranks.length; at++, row++) {
    const index = order[ranks[at]];
    const base = index * MAX_FIELDS;
    const region = Math.min(cells[base + RegionField.index] >>> 0, MAX_REGION_INDEX);
    const previousName = names[cells[base + RegionField.previous] | 0];
    regions[row] = region;
    kind[row] = names[cells[base + RegionField.state] | 0];
    if (previousName !== NO_STRING) previous[row] = previousName;
    fingerprint[row] = fingerprintOf(ends[index], region);
  }
}

/** `telling` tells an event from others of the same moment. */
function fingerprintOf(end: number, telling: number): number {
  return (end * 1000) ^ (telling << 16);
}
