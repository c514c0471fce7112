import { rowCount, type Run } from '../model/run';
import type { EventTable, EventTableName } from '../model/tables';

/** In the order in which they happened: all of a table's events, or those of one kind. */
export function durationsOf(run: Run, table: EventTableName, kindName: string | null = null): Float64Array {
  const slices = run.slices(table, null);
  const durations = new Float64Array(rowCount(slices));
  let filled = 0;
  for (const { tables, from, to } of slices) {
    const { duration, kind } = (tables[table] as EventTable).columns;
    for (let row = from; row < to; row++) {
      if (kindName === null || run.strings.textOf(kind[row]) === kindName) durations[filled++] = duration[row];
    }
  }
  return durations.subarray(0, filled);
}
