import { lineOf, type Readings } from '../../../app/readers/beam/samples/tick';
import type { Feed, FeedSink } from '../feed';

/** Holds a node's readings, a line a tick, until they are polled. */
export class SampleFeed implements Feed {
  private unsent = '';
  private hasBegun = false;

  constructor(readonly name: string) {}

  write(readings: Readings): void {
    this.unsent += `${lineOf(readings)}\n`;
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
