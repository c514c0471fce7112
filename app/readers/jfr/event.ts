import type { Batch } from './batch';
import type { Layout } from './layout';
import type { Subject } from './used-events';
import { asNumber, asText, type Value } from './value';

/** A look at one of the rarer events, which is valid as long as its batch. A field that the JDK lacks is NaN or ''. */
export class Event {
  readonly name: string;
  /** In epoch milliseconds. */
  readonly end: number;
  readonly duration: number;
  readonly line: number;
  private readonly index: number;
  private readonly layout: Layout;

  constructor(
    private readonly batch: Batch,
    rank: number,
  ) {
    this.index = batch.order[rank];
    this.layout = batch.layoutOf(this.index);
    this.name = this.layout.name;
    this.end = batch.events.ends[this.index];
    this.duration = batch.events.durations[this.index];
    this.line = batch.firstLine + rank;
  }

  value(path: string): Value {
    return this.batch.valueOf(this.index, this.layout.paths.indexOf(path));
  }

  number(path: string): number {
    const number = asNumber(this.value(path));
    return this.layout.fields[this.layout.paths.indexOf(path)]?.type.isInt ? number | 0 : number;
  }

  text(path: string): string {
    return asText(this.value(path));
  }
}

/** In the order of their ends. */
export function eventsOf(batch: Batch, subject: Subject): Event[] {
  return Array.from(batch.ranksOf(subject), (rank) => new Event(batch, rank));
}
