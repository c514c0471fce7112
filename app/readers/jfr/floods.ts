import type { Dataset } from '../../model/dataset';
import { NO_STRING, type StringPool } from '../../model/strings';
import { inBlocks } from '../../model/table';
import { waitMechanisms, type EventTable, type Tables } from '../../model/tables';
import type { Batch } from './batch';
import type { Lanes } from './lanes';
import type { Layout } from './layout';
import { classNameOf, siteOfPinning, siteOfStack, stackTextOf, threadNameOf } from './names';
import { MAX_FIELDS } from './scan-plan';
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

/** In place of a string id. It has all bits set. */
const UNNAMED = -1;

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
        const { earliest, longestMs } = writeTimesAndLines(table.columns, first + from, part, batch);
        dataset.from = Math.min(dataset.from, earliest);
        if (subject === 'wait') dataset.longestWaitMs = Math.max(dataset.longestWaitMs, longestMs);
        write(dataset.tables, first + from, part);
      });
      dataset.to = Math.max(dataset.to, table.columns.end[table.length - 1]);
    };
    // Late rows come first, and each may need another lane. All after them go to the main one.
    while (left.length > 0) {
      const dataset = lanes.datasetFor(name, batch.events.ends[batch.order[left[0]]]);
      const count = dataset === lanes.main ? left.length : 1;
      addRows(dataset, left.subarray(0, count));
      left = left.subarray(count);
    }
  }
}

/** Returns the earliest start, and the longest duration. */
function writeTimesAndLines(
  columns: EventTable['columns'],
  row: number,
  ranks: Int32Array,
  batch: Batch,
): { earliest: number; longestMs: number } {
  const { end: rowEnds, duration: rowDurations, line: lines } = columns;
  const { order, firstLine } = batch;
  const { ends, durations } = batch.events;
  let earliest = Infinity;
  let longestMs = 0;
  let latest = row > 0 ? rowEnds[row - 1] : -Infinity;
  for (let at = 0; at < ranks.length; at++, row++) {
    const index = order[ranks[at]];
    const end = ends[index];
    const duration = durations[index];
    const start = end - duration;
    if (start < earliest) earliest = start;
    if (duration > longestMs) longestMs = duration;
    if (end > latest) latest = end;
    lines[row] = firstLine + ranks[at];
    rowEnds[row] = latest;
    if (duration > 0) rowDurations[row] = duration;
  }
  return { earliest, longestMs };
}

/** Most parks are of idle threads, so a code is named only when a wait has it. */
function waitWriterOf(batch: Batch, strings: StringPool): RowWriter {
  const mechanisms = batch.byLayout((layout) => waitMechanisms.indexOf(mechanismOf(layout)));
  const names = new Int32Array(batch.events.keyOfCode.length).fill(UNNAMED, 1);
  const sites = new Int32Array(names.length);
  const nameCodesOf = (index: number): void => {
    const layout = batch.layoutOf(index);
    for (let field = 0; field < MAX_FIELDS; field++) {
      const code = batch.events.cells[index * MAX_FIELDS + field];
      if (names[code] !== UNNAMED) continue;
      const value = batch.valueOf(index, field);
      names[code] = strings.idOf(nameInWait(value, layout, field));
      if (field === WaitField.stack)
        sites[code] = strings.idOf(mechanismOf(layout) === 'pinned' ? siteOfPinning(value) : siteOfStack(value));
    }
  };
  return ({ waits }, row, ranks) => {
    for (let at = 0; (at = writeWaits(waits.columns, row, ranks, at, batch, mechanisms, names, sites)) < ranks.length;)
      nameCodesOf(batch.order[ranks[at]]);
  };
}

function mechanismOf({ name }: Layout): (typeof waitMechanisms)[number] {
  return name === 'VirtualThreadPinned' ? 'pinned' : name === 'ThreadPark' ? 'park' : 'monitor';
}

function nameInWait(value: Value, layout: Layout, field: number): string {
  if (field === WaitField.stack) return stackTextOf(value);
  if (field !== WaitField.lock) return threadNameOf(value);
  return mechanismOf(layout) === 'pinned' ? asText(value) || 'Pinned virtual thread' : classNameOf(value);
}

/** Goes from `ranks[from]` up to a wait with an unnamed code, and returns its place in `ranks`. */
function writeWaits(
  { kind, thread, stack, site, owner, mechanism, fingerprint }: Tables['waits']['columns'],
  firstRow: number,
  ranks: Int32Array,
  from: number,
  { order, events }: Batch,
  mechanisms: Uint8Array,
  names: Int32Array,
  sites: Int32Array,
): number {
  const { ends, cells, layouts } = events;
  let at = from;
  for (let row = firstRow + from; at < ranks.length; at++, row++) {
    const index = order[ranks[at]];
    const base = index * MAX_FIELDS;
    const stackCode = cells[base + WaitField.stack];
    const lockName = names[cells[base + WaitField.lock]];
    const threadName = names[cells[base + WaitField.thread]];
    const stackName = names[stackCode];
    const ownerName = names[cells[base + WaitField.owner]];
    if ((lockName | threadName | stackName | ownerName) === UNNAMED) break;
    kind[row] = lockName;
    thread[row] = threadName;
    stack[row] = stackName;
    site[row] = sites[stackCode];
    if (ownerName !== NO_STRING) owner[row] = ownerName;
    mechanism[row] = mechanisms[layouts[index]];
    fingerprint[row] = fingerprintOf(ends[index], threadName);
  }
  return at;
}

function regionWriterOf(batch: Batch, strings: StringPool): RowWriter {
  const names = batch.byCode('region', (state) => strings.idOf(asText(state)));
  return ({ regions }, row, ranks) => writeRegions(regions.columns, row, ranks, batch, names);
}

function writeRegions(
  { kind, previous, index: regions, fingerprint }: Tables['regions']['columns'],
  row: number,
  ranks: Int32Array,
  { order, events }: Batch,
  names: Int32Array,
): void {
  const { ends, cells } = events;
  for (let at = 0; at < ranks.length; at++, row++) {
    const index = order[ranks[at]];
    const base = index * MAX_FIELDS;
    const region = Math.min(cells[base + RegionField.index] >>> 0, MAX_REGION_INDEX);
    const previousName = names[cells[base + RegionField.previous]];
    regions[row] = region;
    kind[row] = names[cells[base + RegionField.state]];
    if (previousName !== NO_STRING) previous[row] = previousName;
    fingerprint[row] = fingerprintOf(ends[index], region);
  }
}

/** `telling` tells an event from others of the same moment. */
function fingerprintOf(end: number, telling: number): number {
  return (end * 1000) ^ (telling << 16);
}
