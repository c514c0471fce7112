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

  /** Its first field, which ties it to a collection or a safepoint. */
  get id(): number {
    return this.layout.numberOf(0, this.cells, this.base);
  }

  number(path: string): number {
    return this.layout.numberOf(this.layout.paths.indexOf(path), this.cells, this.base);
  }

  value(path: string): Value {
    const index = this.layout.paths.indexOf(path);
    return this.layout.valueOf(index, this.cells[this.base + Cell.firstField + index]);
  }

  text(path: string): string {
    return this.layout.textOf(this.layout.paths.indexOf(path), this.cells, this.base);
  }
}
