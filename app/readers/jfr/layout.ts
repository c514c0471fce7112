import { Damage, type Cursor } from './cursor';
import type { Decoder } from './decoder';
import { Cell, CELLS } from './event-list';
import { KeyCache } from './key-cache';
import { isVarint, type Field, type Type } from './metadata';
import { skipField } from './skip';
import { eventNameOf, type Use } from './used-events';
import type { Value } from './value';

const NO_CELL = -1;

/** How to take the events of one type into an `EventList`, worked out once from a chunk's metadata. */
export class Layout {
  readonly name: string;
  /** The fields that `use.fields` names. An older JDK may lack some. */
  readonly fields: (Field | undefined)[];
  /** For each field of the type, its cell. */
  private readonly targets: Int8Array;
  private readonly areVarints: Uint8Array;
  private readonly testedField: number;
  private readonly verdicts: KeyCache;
  /** Where the field that `verdicts` is asked about lies. */
  private testedAt = 0;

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
    this.targets = Int8Array.from(fields, ({ name }) => cellNames.indexOf(name));
    this.areVarints = Uint8Array.from(fields, (field) => Number(isVarint(field)));
    this.testedField = fields.findIndex(({ name }) => name === use.only?.field);
    this.verdicts = new KeyCache(() => {
      const value = decoder.field(decoder.cursorAt(this.testedAt), fields[this.testedField]);
      return Number(use.only?.test(value, decoder.metadata));
    });
  }

  /**
   * Fills the cells from `base` on, with the start in place of the end, and both times in ticks.
   * A field that is no varint gets its offset. Returns whether the event is used.
   */
  take(cursor: Cursor, cells: Float64Array, base: number): boolean {
    const { targets, areVarints, testedField } = this;
    cells[base + Cell.duration] = 0;
    for (let index = 0; index < targets.length; index++) {
      const target = targets[index];
      const at = cursor.at;
      let value = at;
      if (areVarints[index] === 0) skipField(cursor, this.type.fields[index]);
      else if (target !== NO_CELL || index === testedField) value = cursor.varint();
      else cursor.skipVarints(1);
      if (target !== NO_CELL) cells[base + target] = value;
      if (index === testedField) {
        cursor.check();
        this.testedAt = at;
        if (this.verdicts.get(areVarints[index] ? value : hashOf(cursor.bytes, at, cursor.at)) === 0) return false;
      }
    }
    if (cursor.at !== cursor.end) throw new Damage(`a ${this.name} event does not match its size`);
    return testedField >= 0 || !this.use.only;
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
}

/** FNV-1a. It tells apart the few dozen names of phases without decoding each. */
function hashOf(bytes: Uint8Array, from: number, to: number): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = from; at < to; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
  return hash;
}
