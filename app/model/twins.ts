import type { Dataset } from './dataset';
import type { StringId } from './strings';
import { firstAtLeast } from './table';
import type { EventTable, EventTableName } from './tables';

/** Rows `from` up to, not including, `to`. */
export interface Rows {
  from: number;
  to: number;
}

/** Equal events in a row that rule out chance. */
const CONVINCING_RUN = 8;
/** Two outputs of one VM stamp a line within this of each other. */
const STAMP_TOLERANCE_MS = 2;
/** A recording and a log each time an event for themselves, and a busy machine can come between them. */
const TIMING_TOLERANCE_MS = 25;
/** A recording and a log can count uptime from slightly different moments of the VM's start. */
export const START_TOLERANCE_MS = 500;
/** A recording's clock against a log's. */
const CLOCK_DRIFT = 1e-4;
const COMPARED_PAUSES = 64;
/** A log's duration of a pause is mostly within 0.1 ms of the recording's. */
const TIMER_GAP_MS = 0.5;
const LOGGED_PRECISION_MS = 0.001;
const EXCEPTIONAL_SHARE = 0.03;
const NO_ROWS: Rows = { from: 0, to: 0 };

/**
 * Whether two datasets saw the same events, as two outputs of one JVM or two copies of a log do.
 * Returns what to add to a time of `second` to get that of `first`, or null.
 */
export function twinOffset(first: Dataset, second: Dataset): number | null {
  // Lock samples are told apart by their stamps alone.
  const telling: EventTableName[] = [
    'pauses',
    'queueTables',
    'waits',
    ...(first.clock === 'wall' ? ['lockSamples' as const] : []),
  ];
  for (const name of telling) {
    const common = firstCommonRows(first, second, name);
    if (common) return first.tables[name].columns.end[common[0]] - second.tables[name].columns.end[common[1]];
  }
  return null;
}

/** A recorded pause and the logged one that is like it. */
interface Match {
  kind: StringId;
  recordedEnd: number;
  /** The log's end and duration, less the recording's. */
  offset: number;
  extraMs: number;
}

/**
 * The same for a log and a recording, whose figures for one pause differ a little. Two runs of one
 * program have alike pauses too, so most of those that both should have must agree closely in time.
 */
export function recordingOffset(log: Dataset, recording: Dataset): number | null {
  const expected = log.clock === 'wall' ? 0 : -recording.uptimeZero;
  const [logged, recorded] = [log.tables.pauses.columns, recording.tables.pauses];
  const { kind, end, duration } = recorded.columns;
  const matches: Match[] = [];
  let tried = 0;
  for (let row = 0; row < recorded.length && tried < COMPARED_PAUSES; row++) {
    const at = findLogged(log, recorded, row, expected);
    if (at !== null) tried++;
    if (at === null || at < 0) continue;
    const extraMs = logged.duration[at] - duration[row];
    matches.push({ kind: kind[row], recordedEnd: end[row], offset: logged.end[at] - end[row], extraMs });
  }
  if (matches.length <= tried / 2) return null;

  const middle = matches.sort((a, b) => a.offset - b.offset)[matches.length >> 1];
  if (log.clock === 'order') return haveNestedTimers(matches, tried) ? middle.offset : null;
  const agreeing = matches.filter(
    ({ offset, recordedEnd }) =>
      Math.abs(offset - middle.offset) <= STAMP_TOLERANCE_MS + Math.abs(recordedEnd - middle.recordedEnd) * CLOCK_DRIFT,
  );
  if (agreeing.length <= tried / 2) return null;

  const error = Math.abs(middle.offset - expected);
  if (log.clock === 'wall') return error > TIMING_TOLERANCE_MS ? null : middle.offset;
  if (error <= STAMP_TOLERANCE_MS + (middle.recordedEnd + expected) * CLOCK_DRIFT) return middle.offset;
  // Where the starts differ, a program that runs by the clock could be pausing in step with another run.
  return !(error > START_TOLERANCE_MS) && haveNestedTimers(matches, tried) ? middle.offset : null;
}

/**
 * For where stamps cannot tell. A JVM runs one of its two timers of a pause just inside
 * the other, so for each kind of pause the same one is longer, by little. Between two JVMs it is chance.
 */
function haveNestedTimers(matches: readonly Match[], tried: number): boolean {
  let exceptions = 0;
  for (const kind of new Set(matches.map((match) => match.kind))) {
    const countOf = (sign: number): number =>
      matches.filter((match) => match.kind === kind && match.extraMs * sign > LOGGED_PRECISION_MS).length;
    exceptions += Math.min(countOf(1), countOf(-1));
  }
  const close = matches.filter(({ extraMs }) => Math.abs(extraMs) < TIMER_GAP_MS);
  return close.length > tried / 2 && exceptions <= tried * EXCEPTIONAL_SHARE;
}

/** The log's row for a recorded pause; -1 if it has none, and null if the pause lies outside the log. */
function findLogged(log: Dataset, recorded: EventTable, row: number, expectedOffset: number): number | null {
  const { columns, length } = log.tables.pauses;
  const { gcId, kind, end, duration } = recorded.columns;
  if (length === 0) return null;
  // JDK 8 logs have no ids, so there the time must find the pause.
  const byId = columns.gcId[0] >= 0;
  const time = end[row] + expectedOffset;
  if (
    byId
      ? gcId[row] < columns.gcId[0] || gcId[row] > columns.gcId[length - 1]
      : !(time >= log.from && time <= log.to + TIMING_TOLERANCE_MS)
  )
    return null;

  const isAlike = (at: number): boolean =>
    columns.kind[at] === kind[row] && Math.abs(columns.duration[at] - duration[row]) < 1 + duration[row] / 4;
  let nearest = -1;
  if (byId) {
    // One cycle of ZGC can have two pauses of a kind.
    const ids = columns.gcId.subarray(0, length);
    const gapOf = (at: number): number => Math.abs(columns.duration[at] - duration[row]);
    for (let at = ids.indexOf(gcId[row]); at >= 0; at = ids.indexOf(gcId[row], at + 1))
      if (isAlike(at) && (nearest < 0 || gapOf(at) < gapOf(nearest))) nearest = at;
    return nearest;
  }
  for (
    let at = firstAtLeast(columns.end, length, time - TIMING_TOLERANCE_MS);
    at < length && columns.end[at] <= time + TIMING_TOLERANCE_MS;
    at++
  ) {
    if (isAlike(at) && (nearest < 0 || Math.abs(columns.end[at] - time) < Math.abs(columns.end[nearest] - time)))
      nearest = at;
  }
  return nearest;
}

/** The rows of a table of `second` that its twin `first` covers too. */
export function rowsCoveredBy(first: Dataset, second: Dataset, offset: number, name: EventTableName): Rows {
  const [kept, other]: EventTable[] = [first.tables[name], second.tables[name]];
  if (kept.length === 0) return NO_ROWS;

  const common = firstCommonRows(first, second, name);
  if (common) {
    const [keptRow, from] = common;
    const lastKept = kept.columns.fingerprint[kept.length - 1];
    // Searching, not counting, stays right when one of the two dropped some lines.
    const expected = from + kept.length - 1 - keptRow;
    const last =
      other.columns.fingerprint[expected] === lastKept ? expected : fingerprintsOf(other).lastIndexOf(lastKept);
    return { from, to: last >= from && last < other.length ? last + 1 : other.length };
  }
  if (first.clock === 'order' || second.clock === 'order') return rowsWithinIds(kept, other);
  return rowsWithinTime(kept, other, offset);
}

function rowsWithinIds(kept: EventTable, other: EventTable): Rows {
  const ids = other.columns.gcId.subarray(0, other.length);
  const from = ids.findIndex((id) => id >= kept.columns.gcId[0]);
  return from < 0
    ? NO_ROWS
    : { from, to: Math.max(from, ids.findLastIndex((id) => id <= kept.columns.gcId[kept.length - 1]) + 1) };
}

/** Close to either end time cannot tell, so there a row is covered only if the kept table has one like it. */
function rowsWithinTime(kept: EventTable, other: EventTable, offset: number): Rows {
  const rowAt = (table: EventTable, time: number): number => firstAtLeast(table.columns.end, table.length, time);
  const hasCounterpart = (row: number): boolean => {
    const { end, gcId, kind } = other.columns;
    // Without ids, only a closer time tells one event from the next of its kind.
    const tolerance = Math.min(gcId[row], kept.columns.gcId[0]) >= 0 ? TIMING_TOLERANCE_MS : STAMP_TOLERANCE_MS;
    for (let at = rowAt(kept, end[row] + offset - tolerance); at < rowAt(kept, end[row] + offset + tolerance); at++) {
      if (
        tolerance === STAMP_TOLERANCE_MS ||
        (kept.columns.gcId[at] === gcId[row] && kept.columns.kind[at] === kind[row])
      )
        return true;
    }
    return false;
  };
  let from = rowAt(other, kept.columns.end[0] - offset);
  let to = rowAt(other, kept.columns.end[kept.length - 1] - offset);
  while (from > 0 && hasCounterpart(from - 1)) from--;
  while (to < other.length && hasCounterpart(to)) to++;
  return { from, to };
}

/** Where an overlap begins, which is at the first row of one table or the other. */
function firstCommonRows(first: Dataset, second: Dataset, name: EventTableName): [number, number] | null {
  const sameClock = first.clock === second.clock && first.clock !== 'order';
  const inFirst = findStart(second.tables[name], first.tables[name], sameClock);
  if (inFirst >= 0) return [inFirst, 0];
  const inSecond = findStart(first.tables[name], second.tables[name], sameClock);
  return inSecond >= 0 ? [0, inSecond] : null;
}

/** The row of `within` from which the first rows of `table` follow, or -1. */
function findStart(table: EventTable, within: EventTable, sameClock: boolean): number {
  if (table.length === 0) return -1;
  const [sought, all] = [fingerprintsOf(table), fingerprintsOf(within)];
  for (let row = all.indexOf(sought[0]); row >= 0; row = all.indexOf(sought[0], row + 1)) {
    const isTimely = !sameClock || Math.abs(within.columns.end[row] - table.columns.end[0]) <= STAMP_TOLERANCE_MS;
    const run = Math.min(CONVINCING_RUN, sought.length, all.length - row);
    if (isTimely && sought.subarray(0, run).every((fingerprint, index) => fingerprint === all[row + index])) return row;
  }
  return -1;
}

function fingerprintsOf(table: EventTable): Uint32Array {
  return table.columns.fingerprint.subarray(0, table.length);
}
