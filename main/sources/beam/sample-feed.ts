import { EventEmitter, once } from 'node:events';
import { lineOf, type Readings } from '../../../app/readers/beam/samples/tick';
import type { Feed, FeedSink } from '../feed';

/** Holds a node's readings, a line a tick, until they are polled. */
export class SampleFeed implements Feed {
  private unsent = '';
  private hasBegun = false;
  private readonly events = new EventEmitter();

  constructor(readonly name: string) {}

  write(readings: Readings): void {
    this.unsent += `${lineOf(readings)}\n`;
    this.events.emit('written');
  }

  async awaitNews(signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    if (this.unsent === '') await once(this.events, 'written', { signal });
  }

  async poll(sink: FeedSink): Promise<void> {
    if (this.unsent === '') return;
    if (!this.hasBegun) await sink.beginFile('samples.jsonl');
    this.hasBegun = true;
    const lines = Buffer.from(this.unsent);
    this.unsent = '';
    await sink.push(lines);
  }
}
