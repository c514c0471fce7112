import { Damage, NO_CELL, type Cursor } from './cursor';
import type { Decoder } from './decoder';
import { Cell, CELLS } from './event-list';
import { KeyCache } from './key-cache';
import { isVarint, type Field, type Type } from './metadata';
import { skipField } from './skip';
import { comesInFloods, eventNameOf, type Use } from './used-events';
import type { Value } from './value';

/** How to take the events of one type into an `EventList`, worked out once from a chunk's metadata. */
export class Layout {
  readonly name: string;
  /** The fields that `use.fields` names. An older JDK may lack some. */
  readonly fields: (Field | undefined)[];
  /** Used events in the batch. */
  count = 0;
  /** For each field of the type, its cell. */
  private readonly targets: Int8Array;
  /** The same for the varints that the type begins with, which in most types are all its fields. */
  private readonly leadingTargets: Int8Array;
  /** Whether the fields after `targets` are varints that nothing reads, and so need no look. */
  private readonly hasUnreadTail: boolean;
  private readonly testedCell: number;
  /** By key or number, or by hash for any other field: 0 to leave the event out, and else 1 or the field's offset. */
  private readonly verdicts: KeyCache;
  /** Where the tested field of the latest event lies, if it is no varint. */
  private testedAt = -1;

  constructor(
    readonly type: Type,
    readonly use: Use,
    private readonly decoder: Decoder,
  ) {
    const { fields } = type;
    this.name = eventNameOf(type);
    if (fields[0]?.name !== 'startTime' || !isVarint(fields[0])) throw new Damage(`${this.name} events have no time`);
    this.fields = use.fields.map((name) => fields.find((field) => field.name === name));
    const cellNames = ['startTime', 'duration', ...use.fields].slice(0, CELLS);
    const targets = Int8Array.from(fields, ({ name }) => cellNames.indexOf(name));
    const lastNeeded = fields.findLastIndex((field, index) => targets[index] !== NO_CELL || !isVarint(field));
    this.targets = comesInFloods(use) ? targets.slice(0, lastNeeded + 1) : targets;
    this.hasUnreadTail = this.targets.length < fields.length;
    const firstOther = fields.findIndex((field) => !isVarint(field));
    this.leadingTargets = this.targets.slice(0, firstOther < 0 ? fields.length : firstOther);
    const tested = use.fields.indexOf(use.only?.field ?? '');
    this.testedCell = tested < 0 ? NO_CELL : Cell.firstField + tested;
    this.verdicts = new KeyCache((key) => {
      const isInline = this.testedAt >= 0;
      if (!use.only?.test(this.valueOf(tested, isInline ? this.testedAt : key), decoder.metadata)) return 0;
      return isInline ? this.testedAt : 1;
    });
  }

  /**
   * Fills the cells from `base` on, with the start in place of the end, and both times in ticks.
   * A field that is no varint gets its offset. Returns whether the event is used.
   */
  take(cursor: Cursor, cells: Float64Array, base: number): boolean {
    const { targets, leadingTargets, testedCell } = this;
    cells[base + Cell.duration] = 0;
    cursor.varintsInto(leadingTargets, cells, base);
    if (leadingTargets.length < targets.length) this.takeRest(cursor, cells, base);
    if (this.hasUnreadTail ? cursor.at >= cursor.end : cursor.at !== cursor.end) this.refuseSize();
    if (testedCell === NO_CELL) return true;
    const verdict = this.verdicts.at(cells, base + testedCell);
    // Equal texts get one offset, that of the first, so that each is decoded once.
    if (this.testedAt >= 0) cells[base + testedCell] = verdict;
    return verdict !== 0;
  }

  /** The value of `fields[index]`, from its cell. */
  valueOf(index: number, cell: number): Value {
    const field = this.fields[index];
    if (!field) return null;
    if (!isVarint(field)) return this.decoder.field(this.decoder.cursorAt(cell), field);
    return field.encoding === 'key' ? this.decoder.constant(field.type, cell) : cell;
  }

  /** Turns the cells of `fields[index]` into numbers, such as string ids, once for each distinct cell. */
  cacheOf(index: number, convert: (value: Value) => number): KeyCache {
    return new KeyCache((cell) => convert(this.valueOf(index, cell)));
  }

  private refuseSize(): never {
    throw new Damage(`a ${this.name} event does not match its size`);
  }

  private takeRest(cursor: Cursor, cells: Float64Array, base: number): void {
    for (let index = this.leadingTargets.length; index < this.targets.length; index++) {
      const field = this.type.fields[index];
      const target = this.targets[index];
      const at = cursor.at;
      if (target !== NO_CELL) cells[base + target] = isVarint(field) ? cursor.varint() : at;
      if (cursor.at === at) skipField(cursor, field);
      if (target === NO_CELL || target !== this.testedCell || isVarint(field)) continue;
      cursor.check();
      this.testedAt = at;
      cells[base + target] = hashOf(cursor.bytes, at, cursor.at);
    }
  }
}

/** FNV-1a. It tells apart the few dozen names of phases without decoding each. */
function hashOf(bytes: Uint8Array, from: number, to: number): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = from; at < to; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
  return hash;
}
