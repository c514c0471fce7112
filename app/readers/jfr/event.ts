import { MAX_FIELDS } from './block';
import type { Chunk } from './chunk';
import type { Layout } from './layout';
import { asNumber, asText, type Value } from './value';

/** A look at one of the rarer events, which is valid as long as its batch. A field that the JDK lacks is NaN or ''. */
export class Event {
  readonly name: string;
  /** In epoch milliseconds. */
  readonly end: number;
  readonly duration: number;
  private readonly layout: Layout;

  constructor(
    private readonly chunk: Chunk,
    private readonly index: number,
    readonly line: number,
  ) {
    this.layout = chunk.layoutOf(index);
    this.name = this.layout.name;
    this.end = chunk.events.ends[index];
    this.duration = chunk.events.durations[index];
  }

  value(path: string): Value {
    const field = this.layout.paths.indexOf(path);
    return this.layout.valueOf(field, this.chunk.events.cells[this.index * MAX_FIELDS + field]);
  }

  number(path: string): number {
    const number = asNumber(this.value(path));
    return this.layout.fields[this.layout.paths.indexOf(path)]?.type.isInt ? number | 0 : number;
  }

  text(path: string): string {
    return asText(this.value(path));
  }
}
