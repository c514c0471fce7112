import type { Readable } from 'node:stream';
import type { Feed, FeedGroup, LogSink } from './feed';

/** Beyond this the writer waits for us. */
const QUEUE_BYTES = 8 << 20;

/** Collects a stream's bytes between polls. */
export class StreamQueue {
  /** Resolves when no more will come, with the error if there was one. */
  readonly ended: Promise<Error | null>;
  private chunks: Buffer[] = [];
  private bytes = 0;

  constructor(private readonly stream: Readable) {
    this.ended = new Promise((resolve) => {
      stream.on('error', resolve);
      for (const event of ['end', 'close']) stream.on(event, () => resolve(null));
    });
    stream.on('data', (chunk: Buffer) => {
      this.chunks.push(chunk);
      if ((this.bytes += chunk.length) >= QUEUE_BYTES) stream.pause();
    });
  }

  get isEmpty(): boolean {
    return this.bytes === 0;
  }

  take(): Buffer {
    const bytes = Buffer.concat(this.chunks);
    [this.chunks, this.bytes] = [[], 0];
    this.stream.resume();
    return bytes;
  }
}

/** A stream that is read once, to its end. */
export function streamFeeds(name: string, stream: Readable): FeedGroup {
  const queue = new StreamQueue(stream);
  let hasBegun = false;
  const feed: Feed = {
    name,
    async poll(sink: LogSink) {
      if (queue.isEmpty) return;
      if (!hasBegun) await sink.beginFile(name);
      hasBegun = true;
      await sink.push(queue.take());
    },
    close: () => Promise.resolve(void stream.destroy()),
  };
  return { feeds: [feed], ended: queue.ended.then((error) => error && `cannot be read: ${error.message}`) };
}
