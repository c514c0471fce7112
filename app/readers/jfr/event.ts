import { Cell } from './event-list';
import type { Layout } from './layout';
import type { Value } from './value';

/** When an event happened, in epoch milliseconds, and its line. */
export interface Span {
  start: number;
  end: number;
  duration: number;
  line: number;
}

/** A look at one event's cells, which is valid as long as its batch. A field that the JDK lacks is NaN or ''. */
export class Event implements Span {
  constructor(
    readonly layout: Layout,
    private readonly cells: Float64Array,
    private readonly base: number,
    readonly line: number,
  ) {}

  get name(): string {
    return this.layout.name;
  }

  get start(): number {
    return this.end - this.duration;
  }

  get end(): number {
    return this.cells[this.base + Cell.end];
  }

  get duration(): number {
    return this.cells[this.base + Cell.duration];
  }

  number(path: string): number {
    const index = this.layout.paths.indexOf(path);
    const field = this.layout.fields[index];
    if (field === undefined || field.encoding !== 'varint') return NaN;
    const cell = this.cells[this.base + Cell.firstField + index];
    // An int is written as its 32 bits, so -1 looks like 2^32 - 1.
    return field.type.name === 'int' ? cell | 0 : cell;
  }

  value(path: string): Value {
    const index = this.layout.paths.indexOf(path);
    return this.layout.valueOf(index, this.cells[this.base + Cell.firstField + index]);
  }

  text(path: string): string {
    return this.layout.textOf(this.layout.paths.indexOf(path), this.cells, this.base);
  }
}
