import { inBlocks } from '../../model/table';
import type { Chunk } from './chunk';
import { numberIn, type EventList } from './event-list';
import type { Layout } from './layout';
import { MAX_FIELDS, UNUSED } from './scan-plan';
import { isCoded, SUBJECTS, type Subject } from './used-events';
import { asText, type Value } from './value';

/**
 * The used events of a finished chunk, or of what a live one gained. An event's index is its place in `events`, which
 * has some that are not used too. Its rank is its place among the used ones, in the order of their ends.
 */
export class Batch {
  length = 0;
  /** The index of each rank's event. */
  readonly order: Int32Array;
  /** The line of rank 0, for a reader to set. */
  firstLine = 1;
  /** By code, 1 for a value whose events are not used. */
  private readonly refusals: Uint8Array;
  /** By layout, the tested field, and a mask that is 0 if there is none. */
  private readonly testedFields: Uint8Array;
  private readonly testMasks: Int32Array;
  private readonly ranks: Int32Array[];

  constructor(
    readonly chunk: Chunk,
    readonly events: EventList,
  ) {
    this.testedFields = this.byLayout(({ tested }) => Math.max(0, tested));
    this.testMasks = Int32Array.from(chunk.layouts, ({ tested }) => (tested < 0 ? 0 : -1));
    this.refusals = new Uint8Array(events.keyOfCode.length);
    this.visitCodes(
      ({ tested }, field) => field === tested,
      (code, value, { use }) => (this.refusals[code] = use.only?.test(value, chunk.decoder.metadata) ? 0 : 1),
    );

    const { ranks } = events;
    const firsts = Int32Array.from(SUBJECTS, (_, subject) => (subject * ranks.length) / SUBJECTS.length);
    const nexts = firsts.slice();
    const subjects = this.byLayout(({ use }) => SUBJECTS.indexOf(use.subject));
    inBlocks({ from: 0, to: events.length }, (from, to) => this.deal(from, to, subjects, ranks, nexts));
    this.order = events.order.subarray(0, this.length);
    this.ranks = SUBJECTS.map((_, subject) => ranks.subarray(firsts[subject], nexts[subject]));
  }

  ranksOf(subject: Subject): Int32Array {
    return this.ranks[SUBJECTS.indexOf(subject)];
  }

  /** The indexes of the used events, as they lie in the file. */
  inFileOrder(): Int32Array {
    return this.order.toSorted();
  }

  /** Takes the file's first used events, which were seen before, out of their subjects. They keep their ranks. */
  dropFirst(count: number): void {
    if (count === 0) return;
    const firstKept = this.inFileOrder().at(count) ?? Infinity;
    this.ranks.forEach(
      (ranks, subject) => (this.ranks[subject] = ranks.filter((rank) => this.order[rank] >= firstKept)),
    );
  }

  layoutOf(index: number): Layout {
    return this.chunk.layouts[this.events.layouts[index]];
  }

  valueOf(index: number, field: number): Value {
    const { cells, keyOfCode, largeNumbers } = this.events;
    const [layout, cell] = [this.layoutOf(index), cells[index * MAX_FIELDS + field]];
    if (isCoded(layout.paths[field])) return layout.valueOfKey(field, keyOfCode[cell], this.chunk.decoder);
    return layout.fields[field] ? numberIn(cell, largeNumbers) : null;
  }

  byLayout(numberOf: (layout: Layout) => number): Uint8Array {
    return Uint8Array.from(this.chunk.layouts, numberOf);
  }

  /** What each code in a subject's events means, such as a string id. Any other means 0. */
  byCode(subject: Subject, meaningOf: (value: Value, layout: Layout, field: number) => number): Int32Array {
    const meanings = new Int32Array(this.refusals.length);
    this.visitCodes(
      ({ use }) => use.subject === subject,
      (code, value, layout, field) => (meanings[code] = meaningOf(value, layout, field)),
    );
    return meanings;
  }

  /** By code, likewise. */
  textsOf(subject: Subject): string[] {
    const texts = new Array<string>(this.refusals.length).fill('');
    this.visitCodes(
      ({ use }) => use.subject === subject,
      (code, value) => (texts[code] = asText(value)),
    );
    return texts;
  }

  private visitCodes(
    isWanted: (layout: Layout, field: number) => boolean,
    visit: (code: number, value: Value, layout: Layout, field: number) => void,
  ): void {
    const { layouts, decoder } = this.chunk;
    const { keyOfCode, fieldOfCode } = this.events;
    const layoutOf = (code: number): Layout => layouts[Math.floor(fieldOfCode[code] / MAX_FIELDS)];
    const wanted: number[] = [];
    for (let code = 1; code < keyOfCode.length; code++)
      if (this.refusals[code] === 0 && isWanted(layoutOf(code), fieldOfCode[code] % MAX_FIELDS)) wanted.push(code);
    // Across fields, the codes' order depends on where blocks end. A saved copy must give its strings the same ids.
    for (const code of wanted.sort((a, b) => fieldOfCode[a] - fieldOfCode[b])) {
      const [layout, field] = [layoutOf(code), fieldOfCode[code] % MAX_FIELDS];
      visit(code, layout.valueOfKey(field, keyOfCode[code], decoder), layout, field);
    }
  }

  /** Ranks the used ones of these events, and gives each rank to its subject. */
  private deal(from: number, to: number, subjects: Uint8Array, ranks: Int32Array, nexts: Int32Array): void {
    const { refusals, testedFields, testMasks } = this;
    const { order, layouts, cells } = this.events;
    let rank = this.length;
    for (let at = from; at < to; at++) {
      const index = order[at];
      const layout = layouts[index];
      if (layout === UNUSED) continue;
      if (refusals[cells[index * MAX_FIELDS + testedFields[layout]] & testMasks[layout]] === 1) continue;
      order[rank] = index;
      ranks[nexts[subjects[layout]]++] = rank++;
    }
    this.length = rank;
  }
}
