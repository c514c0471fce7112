import { NO_STRING, type StringId, type StringPool } from './strings';
import type { Tables } from './tables';
import type { Rows } from './twins';

/** The name of the one row of `lcnt:information`. */
export const ALL_LOCKS = 'all locks';

/** Two prints of a wait are equal to the microsecond. */
const SAME_WAIT_MS = 1e-6;
/** lcnt gives a window's length through percentages with four decimals, in up to 20 rows that are summed here. */
const PERCENT_ERROR = 20 * 5e-7;
const WINDOW_TOLERANCE = { least: 1e-6, most: 1e-3 };
/** A printout that names tables is preferred as long as it lists this much of the waiting. */
const NEARLY_ALL = 0.9;

interface LockSlice extends Rows {
  tables: Tables;
  placement: { dataset: { clock: string | null } };
}

interface Printout<Slice> {
  slice: Slice;
  windowMs: number;
  waitMs: number;
  namesTables: boolean;
  isSummary: boolean;
  waitByClass: Map<StringId, number>;
}

/**
 * Drops untimed lock samples that show the same collection as a more telling one in another file,
 * as `conflicts`, `locations` and `save` do. They have no stamp to tell it by, only their figures.
 */
export function withoutRepeatedWindows<Slice extends LockSlice>(
  slices: readonly Slice[],
  strings: StringPool,
): Slice[] {
  const printouts = slices
    .filter(({ placement, tables }) => placement.dataset.clock === 'order' && tables.lockSamples.length === 1)
    .map((slice) => printoutOf(slice, strings));
  const rank = (printout: Printout<Slice>): number => {
    if (printout.isSummary) return -1;
    const fullestMs = Math.max(...printouts.filter((other) => repeat(printout, other)).map(({ waitMs }) => waitMs));
    return Number(printout.namesTables && printout.waitMs >= fullestMs * NEARLY_ALL);
  };
  const ranks = new Map(printouts.map((printout) => [printout, rank(printout)]));
  printouts.sort((a, b) => (ranks.get(b) ?? 0) - (ranks.get(a) ?? 0) || b.waitMs - a.waitMs || b.windowMs - a.windowMs);

  const kept: Printout<Slice>[] = [];
  const dropped = new Set<Slice>();
  for (const printout of printouts) {
    if (kept.some((other) => repeat(printout, other))) dropped.add(printout.slice);
    else kept.push(printout);
  }
  return slices.filter((slice) => !dropped.has(slice));
}

function printoutOf<Slice extends LockSlice>(slice: Slice, strings: StringPool): Printout<Slice> {
  const { lockSamples, lockWaits } = slice.tables;
  const { name, id, waitMs } = lockWaits.columns;
  const windowMs = lockSamples.columns.duration[0];
  const isSummary = lockWaits.length === 1 && strings.textOf(name[0]) === ALL_LOCKS;
  const printout = {
    slice,
    windowMs,
    isSummary,
    waitMs: 0,
    namesTables: false,
    waitByClass: new Map<StringId, number>(),
  };
  for (let row = 0; row < lockWaits.length; row++) {
    if (!(waitMs[row] > 0)) continue;
    printout.waitMs += waitMs[row];
    printout.namesTables ||= id[row] !== NO_STRING;
    printout.waitByClass.set(name[row], (printout.waitByClass.get(name[row]) ?? 0) + waitMs[row]);
  }
  return printout;
}

/** Whether adding the two would count some wait twice. Prints of different classes in one window do not. */
function repeat<Slice>(a: Printout<Slice>, b: Printout<Slice>): boolean {
  if (a.waitMs === 0 || b.waitMs === 0) return false;
  const common = [...a.waitByClass].filter(([name]) => b.waitByClass.has(name));
  if (a.windowMs === 0 || b.windowMs === 0)
    return common.some(([name, ms]) => Math.abs(ms - (b.waitByClass.get(name) ?? 0)) < SAME_WAIT_MS);

  const error = (PERCENT_ERROR * a.windowMs) / Math.min(a.waitMs, b.waitMs);
  const tolerance = Math.min(WINDOW_TOLERANCE.most, WINDOW_TOLERANCE.least + error);
  return Math.abs(a.windowMs / b.windowMs - 1) < tolerance && (common.length > 0 || a.isSummary || b.isSummary);
}
