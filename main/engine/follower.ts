import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../app/errors';
import type { SessionFolder } from '../sessions/library';
import type { RecordedFile } from '../sessions/recorded-file';
import type { Feed, FeedGroup, FeedSink } from '../sources/feed';
import { explain } from '../sources/system-errors';
import type { OpenSource } from './open-source';
import type { Work } from './work';

/** A quiet log is polled less often, which keeps following it nearly free. */
const POLL_MS = { busy: 40, quiet: 140 };
const QUIET_AFTER_MS = 3000;

/** Follows a group of feeds, each into its source, until it is stopped or none is left. */
export class Follower {
  active = true;
  /** Whether a feed or the recording broke, as against the evidence coming to an end. */
  failed = false;
  private readonly recordings: Recording[];
  private stopping = false;
  private done: Promise<void> | null = null;

  constructor(
    private readonly group: FeedGroup,
    sources: readonly OpenSource[],
    folder: SessionFolder,
    private readonly report: (cause: string) => void,
  ) {
    this.recordings = group.feeds.map((feed, index) => new Recording(feed, sources[index], folder));
  }

  get grewAt(): number {
    return Math.max(0, ...this.recordings.map((recording) => recording.grewAt));
  }

  get warnings(): readonly string[] {
    return this.group.warnings ?? [];
  }

  /** Reads what the feeds already hold. */
  async catchUp(work: Work): Promise<void> {
    for (const { feed } of this.recordings) work.expect(await feed.backlogBytes());
    for (const recording of this.recordings) await recording.poll(work.signal, (bytes) => work.advance(bytes));
  }

  start(): void {
    // What was there before is not growth.
    for (const recording of this.recordings) recording.grewAt = 0;
    void this.group.ended?.then((reason) => {
      if (!this.stopping) this.report(reason);
      this.stopping = true;
    });
    this.done = Promise.all(this.recordings.map((recording) => this.follow(recording))).then((sound) =>
      this.finish(this.recordings.filter((_, index) => sound[index])),
    );
  }

  /** Reads what is left, undoes what following changed, and closes the recordings. */
  async stop(): Promise<void> {
    this.stopping = true;
    await (this.done ??= this.finish([]));
  }

  /** False if the feed failed. */
  private async follow(recording: Recording): Promise<boolean> {
    while (!this.stopping) {
      await sleep(Date.now() - recording.grewAt < QUIET_AFTER_MS ? POLL_MS.busy : POLL_MS.quiet);
      if (!(await this.attempt(() => recording.poll()))) return false;
    }
    return true;
  }

  private async finish(withMore: readonly Recording[]): Promise<void> {
    await this.attempt(async () => this.group.detach?.());
    for (const recording of withMore) await this.attempt(() => recording.poll());
    for (const recording of this.recordings) await this.attempt(() => recording.close());
    await this.attempt(async () => this.group.cleanUp?.());
    this.active = false;
    for (const { open } of this.recordings) open.end();
  }

  private async attempt(step: () => Promise<void>): Promise<boolean> {
    try {
      await step();
      return true;
    } catch (error) {
      this.failed = true;
      this.report(`is no longer followed in full: ${messageOf(error).replace(/\.$/, '')}`);
      return false;
    }
  }
}

/** One feed on its way into a source. Each byte is in the library before it is shown. */
class Recording implements FeedSink {
  grewAt = 0;
  private file: RecordedFile | null = null;

  constructor(
    readonly feed: Feed,
    readonly open: OpenSource,
    private readonly folder: SessionFolder,
  ) {
    open.inLibrary = true;
  }

  async poll(signal = new AbortController().signal, onProgress?: (bytes: number) => void): Promise<void> {
    try {
      await this.feed.poll(this, signal, onProgress);
    } catch (error) {
      signal.throwIfAborted();
      throw explain(error, this.feed.name, 'read');
    }
  }

  async beginFile(name: string): Promise<void> {
    const { files, source, reader } = this.open;
    const file = this.folder.createFile(source.id, files.length, name);
    await this.record(async () => {
      await this.file?.close();
      await this.folder.writeFileList(source.id, [...files, file]);
    });
    this.file = file;
    files.push(file);
    reader.beginFile(name);
    this.open.changed();
  }

  async push(chunk: Uint8Array): Promise<void> {
    await this.record(async () => this.file?.append(chunk));
    this.grewAt = Date.now();
    this.open.push(chunk);
  }

  async close(): Promise<void> {
    await this.feed.close();
    await this.record(async () => this.file?.close());
  }

  private async record(write: () => Promise<void>): Promise<void> {
    try {
      await write();
    } catch (error) {
      throw explain(error, `The recording in ${this.folder.path}`, 'written');
    }
  }
}
