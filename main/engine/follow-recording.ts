import { setImmediate as yieldToEvents } from 'node:timers/promises';
import { InputError } from '../../app/errors';
import { LOST_LINES } from '../../app/readers/timeline';
import type { SessionFolder } from '../sessions/library';
import { RecordedFile } from '../sessions/recorded-file';
import type { Feed, FeedMemory, LogSink } from '../sources/feed';
import { explain } from '../sources/system-errors';
import type { OpenSource } from './open-source';
import type { Work } from './work';

const NEVER_ABORTED = new AbortController().signal;

/** Where a recording notes the files that began within a line. */
export interface Joins {
  offsets: number[];
  save(): Promise<void>;
}

/** One feed on its way into a source. Each byte is in the library before it is shown. */
export class Recording implements LogSink {
  grewAt = 0;
  /** Whether the library could not be written. */
  isBroken = false;
  private file: RecordedFile | null = null;

  constructor(
    readonly feed: Feed,
    readonly open: OpenSource,
    private readonly folder: SessionFolder,
    private readonly joins: Joins | null,
  ) {
    open.inLibrary = true;
  }

  /** A source with no files yet reopens as empty, and not as missing. */
  create(): Promise<void> {
    return this.record(() => this.folder.writeFileList(this.open.source.id, []));
  }

  /** Reads the source's recorded files into it and into the feed's memory, and leaves the last open for more. */
  async recall(memory: FeedMemory, work: Work): Promise<void> {
    const { open } = this;
    const joins = [...(this.joins?.offsets ?? [])];
    for (const file of open.files) {
      open.reader.beginFile(file.name);
      memory.beginFile();
      for await (const chunk of file.read(0, (bytes) => work.advance(bytes))) {
        let rest = chunk;
        for (const end = open.bytesRead + chunk.length; joins[0] < end; joins.shift()) {
          const before = rest.length - (end - joins[0]);
          memory.push(rest.subarray(0, before));
          memory.beginFile();
          rest = rest.subarray(before);
        }
        memory.push(rest);
        open.push(chunk);
        await yieldToEvents();
        work.signal.throwIfAborted();
      }
      if (file.damage || !(file instanceof RecordedFile))
        throw new InputError(open.source.name, 'cannot be resumed, because its recording is damaged');
      this.file = file;
    }
    // A crash came between noting a join and recording the bytes after it.
    if (joins.length > 0) await this.changeJoins((offsets) => offsets.splice(-joins.length));
  }

  async poll(signal = NEVER_ABORTED, onProgress?: (bytes: number) => void): Promise<void> {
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

  joinFile(): Promise<void> {
    return this.changeJoins((offsets) => offsets.push(this.open.bytesRead));
  }

  markLoss(): Promise<void> {
    return this.beginFile(LOST_LINES);
  }

  async push(chunk: Uint8Array): Promise<void> {
    await this.record(async () => this.file?.append(chunk));
    this.grewAt = Date.now();
    this.open.push(chunk);
  }

  async close(): Promise<void> {
    await this.feed.close?.();
    // What cannot be compressed stays plain, and the cause has been reported.
    if (this.isBroken) await this.file?.close().catch(() => {});
    else await this.record(async () => this.file?.close());
  }

  private changeJoins(change: (offsets: number[]) => unknown): Promise<void> {
    if (this.joins) change(this.joins.offsets);
    return this.record(async () => this.joins?.save());
  }

  private async record(write: () => Promise<void>): Promise<void> {
    try {
      await write();
    } catch (error) {
      this.isBroken = true;
      throw explain(error, `The recording in ${this.folder.path}`, 'written');
    }
  }
}
