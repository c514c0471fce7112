import type { Tables } from '../../model/tables';

/** One worker's row of a task-queue table. What its layout lacks is NaN. */
export class QueueRow {
  worker = NaN;
  push = NaN;
  pop = NaN;
  stealAttempts = NaN;
  steals = NaN;
  stealsEmpty = NaN;
  stealsContended = NaN;
  biasDrops = NaN;
  overflowPush = NaN;
  overflowMax = NaN;
}

export function writeQueueRows(table: Tables['queues'], rows: readonly QueueRow[]): void {
  // With over two queues, the new layout counts no attempt in a round where both victims look
  // empty, but drops its bias after every failed round. With two, each round is an attempt.
  const countsBiasDrops = rows.some((queue) => queue.biasDrops > 0);
  for (const queue of rows) {
    const row = table.add();
    const { columns } = table;
    columns.worker[row] = queue.worker;
    columns.push[row] = queue.push;
    columns.pop[row] = queue.pop;
    columns.stealAttempts[row] = queue.stealAttempts;
    columns.stealRounds[row] = countsBiasDrops ? queue.steals + queue.biasDrops : queue.stealAttempts;
    columns.steals[row] = queue.steals;
    columns.stealsEmpty[row] = queue.stealsEmpty;
    columns.stealsContended[row] = queue.stealsContended;
    columns.overflowPush[row] = queue.overflowPush;
    columns.overflowMax[row] = queue.overflowMax;
  }
}
