import { setTimeout as sleep } from 'node:timers/promises';
import type { SessionFolder } from '../sessions/library';
import type { RecordedFile } from '../sessions/recorded-file';
import { explain } from '../sources/system-errors';
import { Tail } from '../sources/tail';
import type { OpenSource } from './open-source';
import type { Work } from './work';

const POLL_MS = 50;

/** Tails one log into a source. Each byte is in the library before it is shown. */
export class Follower {
  readonly tail: Tail;
  grewAt: number | null = null;
  active = true;
  private recording: RecordedFile | null = null;
  private readonly stopping = new AbortController();
  private loop: Promise<void> | null = null;

  constructor(
    private readonly path: string,
    private readonly open: OpenSource,
    private readonly folder: SessionFolder,
  ) {
    open.inLibrary = true;
    this.tail = new Tail(path, { beginFile: (name) => this.beginFile(name), push: (chunk) => this.push(chunk) });
  }

  /** Reads what the log already holds. */
  async catchUp(work: Work): Promise<void> {
    try {
      await this.tail.poll(work.signal, (bytes) => work.advance(bytes));
    } catch (error) {
      work.signal.throwIfAborted();
      throw explain(error, this.path, 'read');
    }
  }

  start(): void {
    this.loop = this.follow();
  }

  /** Reads what is left, and closes the recording. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await (this.loop ??= this.finish());
  }

  private async follow(): Promise<void> {
    const never = new AbortController().signal;
    try {
      while (!this.stopping.signal.aborted) {
        await sleep(POLL_MS);
        await this.tail.poll(never);
      }
    } catch (error) {
      this.report(explain(error, this.path, 'read'));
    }
    await this.finish();
  }

  private async finish(): Promise<void> {
    await this.tail.close();
    await this.record(async () => this.recording?.close()).catch((error: Error) => this.report(error));
    this.active = false;
    this.open.end();
  }

  private report({ message }: Error): void {
    this.open.source.problems.add(`is no longer followed: ${message.replace(/\.$/, '')}`);
  }

  private async beginFile(name: string): Promise<void> {
    const { files, source, reader } = this.open;
    const file = this.folder.createFile(source.id, files.length, name);
    await this.record(async () => {
      await this.recording?.close();
      await this.folder.writeFileList(source.id, [...files, file]);
    });
    this.recording = file;
    files.push(file);
    reader.beginFile(name);
    this.open.changed();
  }

  private async push(chunk: Uint8Array): Promise<void> {
    await this.record(async () => this.recording?.append(chunk));
    this.grewAt = Date.now();
    this.open.push(chunk);
  }

  private async record(write: () => Promise<void>): Promise<void> {
    try {
      await write();
    } catch (error) {
      throw explain(error, `The recording in ${this.folder.path}`, 'written');
    }
  }
}
