import { inBlocks } from '../../model/table';
import type { Chunk } from './chunk';
import type { Event } from './event';
import { SUBJECTS, type Subject } from './used-events';

/** A chunk's latest events that were not seen before, by subject. An event's rank is its place in the order of ends. */
export class Batch {
  /** The index of each rank's event. */
  readonly order: Int32Array;
  /** By subject, where its ranks begin and end in `EventList.ranks`. */
  private readonly firsts = new Int32Array(SUBJECTS.length);
  private readonly nexts: Int32Array;

  /** `firstLine` is that of rank 0. The events before index `firstNew` are left out. */
  constructor(
    readonly chunk: Chunk,
    readonly firstLine: number,
    firstNew: number,
  ) {
    const { events } = chunk;
    const subjects = Uint8Array.from(chunk.layouts, ({ use }) => SUBJECTS.indexOf(use.subject));
    chunk.layouts.forEach(({ count }, layout) => {
      for (let later = subjects[layout] + 1; later < SUBJECTS.length; later++) this.firsts[later] += count;
    });
    const nexts = (this.nexts = this.firsts.slice());
    const order = (this.order = events.orderByEnd());
    inBlocks({ from: 0, to: order.length }, (from, to) => {
      const { layouts, ranks } = events;
      for (let rank = from; rank < to; rank++)
        if (order[rank] >= firstNew) ranks[nexts[subjects[layouts[order[rank]]]]++] = rank;
    });
  }

  ranksOf(subject: Subject): Int32Array {
    const index = SUBJECTS.indexOf(subject);
    return this.chunk.events.ranks.subarray(this.firsts[index], this.nexts[index]);
  }

  /** In the order of their ends. */
  visit(subject: Subject, visit: (event: Event) => void): void {
    const { chunk, order, firstLine } = this;
    const ranks = this.ranksOf(subject);
    for (let at = 0; at < ranks.length; at++) visit(chunk.event(order[ranks[at]], firstLine + ranks[at]));
  }
}
