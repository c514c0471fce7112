import { COMMON_EVENT } from './readings';

const SEPARATORS = [',', ';', '\t', '|'];
const NAMES_EVENT = /[,;\t|].{0,16}(?:clock|switches|migrations|faults|cycles|instructions|branch|cache-)/i;
/** The run time, its percentage, and a metric. A row that was only cut short lacks the last. */
const CELLS_AFTER_EVENT = 3;

/** Stands for such a row in a shared file, and is one itself. */
export const ALTERED_ROW = '?,,cycles,0,0,,';

/**
 * For a line that `readingOf` leaves: whether it is a row of `perf stat -x` that something has written again.
 * A spreadsheet rounds and groups numbers, so the rows that still read as perf's cannot be trusted either.
 */
export function isAlteredRow(text: string, isAmongRows: boolean): boolean {
  if (!isAmongRows && !NAMES_EVENT.test(text)) return false;
  return SEPARATORS.some((separator) => {
    const cells = text
      .normalize('NFKC')
      .split(separator)
      .map((cell) => cell.replaceAll('"', '').trim());
    return cells.slice(0, -CELLS_AFTER_EVENT).some((cell, at) => {
      const isEvent = COMMON_EVENT.test(cell) || (isAmongRows && cells[at - 1] === '' && /^[a-z]\S+$/i.test(cell));
      return at >= 2 && isEvent && cells.slice(at + 1, at + 1 + CELLS_AFTER_EVENT).some((next) => /^\d/.test(next));
    });
  });
}
