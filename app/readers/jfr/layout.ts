import { Damage, NO_CELL, Step, stepOf, type Cursor } from './cursor';
import type { Decoder } from './decoder';
import { Cell } from './event-list';
import { KeyCache } from './key-cache';
import { isVarint, type Shape, type Type } from './metadata';
import { stepsOf } from './steps';
import { comesInFloods, eventNameOf, type Use } from './used-events';
import { asText, type Value } from './value';

/** How to take the events of one type into an `EventList`, worked out once from a chunk's metadata. */
export class Layout {
  readonly name: string;
  /** Of the fields that have cells. */
  readonly paths: readonly string[];
  /** By the index in `paths`. An older JDK may lack some. */
  readonly fields: (Shape | undefined)[];
  /** Used events in the batch. */
  count = 0;
  private readonly steps: Int32Array;
  /** Whether the fields after `steps` are varints that nothing reads, and so need no look. */
  private readonly hasUnreadTail: boolean;
  private readonly testedCell: number;
  /** By the tested cell, 1 if the event is used. */
  private readonly verdicts: KeyCache | null;
  /** Where the tested field is the last and must be one of some texts, 1 for each byte that ends one of them. */
  private readonly lastLetters: Uint8Array | null = null;
  private readonly texts: string[] = [];
  private readonly textIndexes: (KeyCache | undefined)[];

  constructor(
    readonly type: Type,
    readonly use: Use,
    private readonly decoder: Decoder,
  ) {
    const [first, last] = [type.fields[0], type.fields.at(-1)];
    this.name = eventNameOf(type);
    if (first?.name !== 'startTime' || !isVarint(first)) throw new Damage(`${this.name} events have no time`);
    this.paths = [...use.fields, ...(use.unshown ?? [])];
    this.fields = this.paths.map(() => undefined);
    this.textIndexes = this.paths.map(() => undefined);
    const steps = stepsOf(type, (path, shape) => this.cellFor(path, shape));
    // Where a field takes several steps, the last ones may be an array's.
    const mayCut = comesInFloods(use) && type.fields.length === steps.length;
    const needed = mayCut ? steps.findLastIndex((step) => step !== stepOf(Step.varint)) + 1 : steps.length;
    this.steps = Int32Array.from(steps.slice(0, needed));
    this.hasUnreadTail = needed < steps.length;

    const { only } = use;
    const tested = only ? this.paths.indexOf(only.field) : -1;
    this.testedCell = Cell.firstField + tested;
    this.verdicts = only ? this.cacheOf(tested, (value) => Number(only.test(value, decoder.metadata))) : null;
    if (only?.texts && last === this.fields[tested] && last?.encoding === 'string') {
      this.lastLetters = new Uint8Array(0x100);
      for (const text of only.texts) this.lastLetters[text.charCodeAt(text.length - 1)] = 1;
    }
  }

  /**
   * Fills the cells from `base` on, with the start in place of the end, and both times in ticks.
   * Returns whether the event is used.
   */
  take(cursor: Cursor, cells: Float64Array, base: number): boolean {
    const { verdicts, lastLetters } = this;
    // Most of a service's events are phases of workers that we do not use, and this spares reading them.
    if (lastLetters !== null && lastLetters[cursor.bytes[cursor.end - 1]] === 0 && cursor.endsInLetters()) return false;
    cells[base + Cell.duration] = 0;
    cursor.follow(this.steps, cells, base);
    if (this.hasUnreadTail ? cursor.at >= cursor.end : cursor.at !== cursor.end) this.refuseSize();
    return verdicts === null || verdicts.at(cells, base + this.testedCell) !== 0;
  }

  /** Turns the cells of `fields[index]` into numbers, such as string ids, once for each distinct cell. */
  cacheOf(index: number, convert: (value: Value) => number): KeyCache {
    return new KeyCache((cell) => convert(this.valueOf(index, cell)));
  }

  /** Of the event whose cells begin at `base`. */
  numberOf(index: number, cells: Float64Array, base: number): number {
    const field = this.fields[index];
    if (field?.encoding !== 'varint') return NaN;
    const cell = cells[base + Cell.firstField + index];
    return field.type.isInt ? cell | 0 : cell;
  }

  textOf(index: number, cells: Float64Array, base: number): string {
    const indexes = this.textIndexes[index] ?? this.beginTexts(index);
    return this.texts[indexes.at(cells, base + Cell.firstField + index)];
  }

  valueOf(index: number, cell: number): Value {
    const field = this.fields[index];
    if (field?.encoding === 'string') return this.decoder.value(this.decoder.cursorAt(cell), field);
    if (field?.encoding === 'key') return this.decoder.constant(field.type, cell);
    return field ? cell : null;
  }

  private beginTexts(index: number): KeyCache {
    return (this.textIndexes[index] = this.cacheOf(index, (value) => this.texts.push(asText(value)) - 1));
  }

  private cellFor(path: string, shape: Shape): number {
    if (path === 'startTime') return Cell.end;
    if (path === 'duration') return Cell.duration;
    const index = this.paths.indexOf(path);
    if (index < 0) return NO_CELL;
    this.fields[index] = shape;
    return Cell.firstField + index;
  }

  private refuseSize(): never {
    throw new Damage(`a ${this.name} event does not match its size`);
  }
}
