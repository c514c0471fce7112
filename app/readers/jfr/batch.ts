import { inBlocks } from '../../model/table';
import type { Chunk } from './chunk';
import { Event } from './event';
import type { Layout } from './layout';
import { SUBJECTS, type Subject } from './used-events';
import { asText, type Value } from './value';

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
    const subjects = this.byLayout(({ use }) => SUBJECTS.indexOf(use.subject));
    chunk.layouts.forEach(({ count }, layout) => {
      for (let later = subjects[layout] + 1; later < SUBJECTS.length; later++) this.firsts[later] += count;
    });
    this.nexts = this.firsts.slice();
    this.order = chunk.events.orderByEnd();
    inBlocks({ from: 0, to: this.order.length }, (from, to) => this.deal(from, to, subjects, firstNew));
  }

  ranksOf(subject: Subject): Int32Array {
    const index = SUBJECTS.indexOf(subject);
    return this.chunk.events.ranks.subarray(this.firsts[index], this.nexts[index]);
  }

  /** In the order of their ends. */
  eventsOf(subject: Subject): Event[] {
    return Array.from(this.ranksOf(subject), (rank) => new Event(this.chunk, this.order[rank], this.firstLine + rank));
  }

  byLayout(numberOf: (layout: Layout) => number): Uint8Array {
    return Uint8Array.from(this.chunk.layouts, numberOf);
  }

  /** What each code in a subject's events means, such as a string id. Any other means 0. */
  byCode(subject: Subject, meaningOf: (value: Value, layout: Layout, field: number) => number): Int32Array {
    const meanings = new Int32Array(this.chunk.codeCount);
    this.chunk.visitCodes(subject, (code, value, layout, field) => (meanings[code] = meaningOf(value, layout, field)));
    return meanings;
  }

  /** By code, likewise. */
  textsOf(subject: Subject): string[] {
    const texts = new Array<string>(this.chunk.codeCount).fill('');
    this.chunk.visitCodes(subject, (code, value) => (texts[code] = asText(value)));
    return texts;
  }

  /** Gives each rank to its subject. */
  private deal(from: number, to: number, subjects: Uint8Array, firstNew: number): void {
    const { order, nexts } = this;
    const { layouts, ranks } = this.chunk.events;
    for (let rank = from; rank < to; rank++) {
      const index = order[rank];
      if (index >= firstNew) ranks[nexts[subjects[layouts[index]]]++] = rank;
    }
  }
}
