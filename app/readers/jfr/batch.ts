import { BLOCK_ROWS, inBlocks } from '../../model/table';
import type { Chunk } from './chunk';
import type { Event } from './event';
import type { Layout } from './layout';
import type { Subject } from './used-events';

/** A chunk's latest events, of which those from index `firstNew` on were not seen before. */
export interface Batch {
  chunk: Chunk;
  order: Int32Array;
  firstNew: number;
  /** Of `order[0]`. */
  firstLine: number;
  /** How many such batches a table should make room for, or 0 if that is unknown. */
  expected: number;
}

const blockRanks = new Int32Array(BLOCK_ROWS);

/** Hands over, a block at a time, the places in `order` of the new events whose layouts are wanted. */
export function visitRanks(
  { chunk, order, firstNew }: Batch,
  isWanted: (layout: Layout) => boolean,
  visit: (ranks: Int32Array, count: number) => void,
): void {
  const areWanted = Uint8Array.from(chunk.layouts, (layout) => Number(layout.count > 0 && isWanted(layout)));
  if (!areWanted.includes(1)) return;
  inBlocks({ from: 0, to: order.length }, (from, to) => {
    const count = findRanks(order, chunk.events.layouts, areWanted, firstNew, from, to);
    if (count > 0) visit(blockRanks, count);
  });
}

export function visitEvents(batch: Batch, subject: Subject, visit: (event: Event) => void): void {
  const { chunk, order, firstLine } = batch;
  visitRanks(
    batch,
    ({ use }) => use.subject === subject,
    (ranks, count) => {
      for (let at = 0; at < count; at++) visit(chunk.event(order[ranks[at]], firstLine + ranks[at]));
    },
  );
}

function findRanks(
  order: Int32Array,
  layouts: Uint16Array,
  areWanted: Uint8Array,
  firstNew: number,
  from: number,
  to: number,
): number {
  let count = 0;
  for (let rank = from; rank < to; rank++) {
    blockRanks[count] = rank;
    if (order[rank] >= firstNew) count += areWanted[layouts[order[rank]]];
  }
  return count;
}
