import {
  DURATION_COLUMN,
  START_COLUMN,
  UNREAD_COLUMN,
  columnOf,
  dropNegative,
  fillColumn,
  followSteps,
  haveLeft,
  readVarints,
} from './block';
import { FieldCodes, REFUSED } from './codes';
import { Damage, NO_CELL, Step, stepOf, type Cursor } from './cursor';
import type { Decoder } from './decoder';
import { isVarint, type Shape, type Type } from './metadata';
import { movesOf, stepsOf, type Move } from './steps';
import { comesInFloods, eventNameOf, isCoded, type Use } from './used-events';
import type { Value } from './value';

const ANY_LENGTH = 2 ** 30 - 1;

/** How to decode the events of one type, worked out once from a chunk's metadata. */
export class Layout {
  readonly name: string;
  /** Of the fields that have cells. */
  readonly paths: readonly string[];
  /** By the index in `paths`. An older JDK may lack some: a number is NaN then, and a code stands for null. */
  readonly fields: (Shape | undefined)[];
  /** Where the tested field is the last and must be one of some texts, the bytes that end those. */
  readonly lastLetters: number[] | null = null;
  /** No fewer than its events in the batch. */
  count = 0;
  private readonly moves: Move[];
  /** Whether the fields after `moves` are varints that nothing reads, and so need no look. */
  private readonly hasUnreadTail: boolean;
  private readonly tested: number;
  /** By field, from the first event on. Null for a number. */
  private codes: (FieldCodes | null)[] = [];

  /** `keys` is by code, for all layouts of the batch. */
  constructor(
    readonly type: Type,
    readonly use: Use,
    private readonly decoder: Decoder,
    private readonly keys: number[],
  ) {
    const [first, last] = [type.fields[0], type.fields.at(-1)];
    this.name = eventNameOf(type);
    if (first?.name !== 'startTime' || !isVarint(first)) throw new Damage(`${this.name} events have no time`);
    this.paths = [...use.fields, ...(use.unshown ?? [])];
    this.fields = this.paths.map(() => undefined);
    const steps = stepsOf(type, (path, shape) => this.columnFor(path, shape));
    // Where a field takes several steps, the last ones may be an array's.
    const mayCut = comesInFloods(use) && type.fields.length === steps.length;
    const needed = mayCut ? steps.findLastIndex((step) => step !== stepOf(Step.varint)) + 1 : steps.length;
    this.moves = movesOf(steps.slice(0, needed));
    this.hasUnreadTail = needed < steps.length;

    const { only } = use;
    this.tested = only ? this.paths.indexOf(only.field) : -1;
    if (only?.texts && last === this.fields[this.tested] && last?.encoding === 'string')
      this.lastLetters = only.texts.map((text) => text.charCodeAt(text.length - 1));
  }

  /** Fills the block's cells for the picked records, and drops those that are not used. */
  decode(cursor: Cursor, from: number, to: number): void {
    const { moves, hasUnreadTail, tested } = this;
    for (let index = 0; index < moves.length; index++) {
      const { cell, steps } = moves[index];
      if (steps) followSteps(cursor, from, to, steps);
      else readVarints(cursor.bytes, from, to, cell === NO_CELL ? UNREAD_COLUMN : cell);
    }
    if (!haveLeft(from, to, hasUnreadTail ? 1 : 0, hasUnreadTail ? ANY_LENGTH : 0))
      throw new Damage(`a ${this.name} event does not match its size`);

    const codes = this.codes.length > 0 ? this.codes : this.beginCodes();
    if (tested >= 0) {
      codes[tested]?.encode(from, to, columnOf(tested));
      to = dropNegative(from, to, columnOf(tested));
    }
    for (let field = 0; field < codes.length; field++) {
      if (field !== tested) codes[field]?.encode(from, to, columnOf(field));
      if (!codes[field] && !this.fields[field]) fillColumn(from, to, columnOf(field), NaN);
    }
    this.count += to - from;
  }

  /** What a cell of `fields[field]` stands for. */
  valueOf(field: number, cell: number): Value {
    return this.valueOfKey(field, this.codes[field] ? this.keys[cell] : cell);
  }

  /** Visits each code of a field of the batch's events. */
  visitCodes(field: number, visit: (code: number, value: Value) => void): void {
    this.codes.at(field)?.byKey.forEach((code, key) => {
      if (code !== REFUSED) visit(code, this.valueOfKey(field, key));
    });
  }

  private valueOfKey(index: number, key: number): Value {
    const field = this.fields[index];
    if (field?.encoding === 'string') return this.decoder.value(this.decoder.cursorAt(key), field);
    if (field?.encoding === 'key') return this.decoder.constant(field.type, key);
    return field ? key : null;
  }

  private beginCodes(): (FieldCodes | null)[] {
    const isUsed = (key: number): boolean =>
      this.use.only?.test(this.valueOfKey(this.tested, key), this.decoder.metadata) ?? true;
    return (this.codes = this.paths.map((path, field) =>
      isCoded(path) ? new FieldCodes(this.keys, field === this.tested ? isUsed : undefined) : null,
    ));
  }

  private columnFor(path: string, shape: Shape): number {
    if (path === 'startTime') return START_COLUMN;
    if (path === 'duration') return DURATION_COLUMN;
    const index = this.paths.indexOf(path);
    if (index < 0 || !(isCoded(path) || shape.encoding === 'varint')) return NO_CELL;
    this.fields[index] = shape;
    return columnOf(index);
  }
}
