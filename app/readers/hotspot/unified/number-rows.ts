import { NO_SLOT } from '../../text/numbers';
import { looseRule, type LogState, type Rule } from './log-state';
import type { TaskQueueTables } from './task-queues';
import type { WorkerLines } from './workers';

/** The slot of each cell in a row of numbers and dashes: `NO_SLOT` for a dash. */
export function slotsOfRow(row: string, firstSlot: number): number[] {
  let slot = firstSlot;
  return (row.match(/\S+/g) ?? []).map((cell) => (cell.startsWith('-') ? NO_SLOT : slot++));
}

/** A line of bare numbers means whatever the lines before it announced. */
export function numberRowRule(log: LogState, queues: TaskQueueTables, workers: WorkerLines): Rule {
  return looseRule(' *(?<row>(?:#|-)(?: +(?:#|-))*)', (match) => {
    const firstSlot = match.slot('row');
    const slots = slotsOfRow(match.peek('row'), firstSlot);
    const count = slots.filter((slot) => slot !== NO_SLOT).length;
    return () => {
      if (queues.takeRow(firstSlot, count)) return true;
      // Only task-queue tables are ever pasted without their ids. Any other bare number is the service's.
      if (log.gcId >= 0) workers.takeRow(slots);
      return log.gcId >= 0;
    };
  });
}
