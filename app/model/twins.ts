import type { Dataset } from './dataset';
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

/**
 * Whether two datasets saw the same events, as two outputs of one JVM or two copies of a log do.
 * Returns what to add to a time of `second` to get that of `first`, or null.
 */
export function twinOffset(first: Dataset, second: Dataset): number | null {
  // Lock samples are told apart by their stamps alone.
  const telling: EventTableName[] =
    first.clock === 'wall' ? ['pauses', 'queueTables', 'lockSamples'] : ['pauses', 'queueTables'];
  for (const name of telling) {
    const common = firstCommonRows(first, second, name);
    if (common) return first.tables[name].columns.end[common[0]] - second.tables[name].columns.end[common[1]];
  }
  return null;
}

/** The rows of a table of `second` that its twin `first` covers too. */
export function rowsCoveredBy(first: Dataset, second: Dataset, offset: number, name: EventTableName): Rows {
  const [kept, other]: EventTable[] = [first.tables[name], second.tables[name]];
  if (kept.length === 0) return { from: 0, to: 0 };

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
  if (first.clock === 'order' || second.clock === 'order') return { from: 0, to: 0 };
  const rowAt = (time: number): number => firstAtLeast(other.columns.end, other.length, time - offset);
  return {
    from: rowAt(kept.columns.end[0] - STAMP_TOLERANCE_MS),
    to: rowAt(kept.columns.end[kept.length - 1] + STAMP_TOLERANCE_MS),
  };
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
