import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { continuationOf, HEADER_BYTES } from '../../../app/readers/jfr/chunk-header';
import type { DiskFile } from '../disk-file';
import type { FeedSink } from '../feed';
import { explaining, ifExists } from '../system-errors';
import { passBytes, readStableHeader, type StoredHeader } from './chunks';
import { openOwnedFile, pinFolder, type PinnedFolder } from './guarded-files';
import type { JvmProcess } from './jvm-process';
import { RECORDING_NAME, type RecordingFeed } from './recording-feed';

/** Held open, because the JVM deletes a chunk as soon as no recording needs it. */
interface HeldChunk {
  file: DiskFile;
  startMs: number;
  /** 0 until its header is passed on. */
  passedBytes: number;
}

/** Follows the chunk files that JDK 14 and later flush once a second. It asks nothing of the JVM. */
export class RepositoryFeed implements RecordingFeed {
  readonly name = RECORDING_NAME;
  /** Oldest first. */
  private readonly held: HeldChunk[] = [];
  private readonly knownNames = new Set<string>();
  private begun = false;
  private stopping = false;

  private constructor(
    private readonly repository: PinnedFolder,
    private readonly uid: number | undefined,
    private readonly sinceMs: number,
  ) {}

  /** Starting a recording begins a chunk. Those from before `since` belong to the user's recordings alone. */
  static async open(jvm: JvmProcess, path: string, since: Date): Promise<RepositoryFeed> {
    const repository = await pinFolder(jvm.root + path).catch(explaining(path, 'read'));
    return new RepositoryFeed(repository, jvm.owner?.uid, since.getTime());
  }

  async poll(sink: FeedSink): Promise<void> {
    do {
      if (this.held.length === 0 && !this.stopping) await this.holdNewChunks();
    } while (this.held.length > 0 && (await this.passOldest(sink)));
  }

  async prepareForStop(): Promise<void> {
    this.stopping = true;
    await this.holdNewChunks();
  }

  async close(): Promise<void> {
    for (const { file } of this.held.splice(0)) await file.close();
    await this.repository.handle?.close();
  }

  /** True if the chunk is finished, and now passed on in full. */
  private async passOldest(sink: FeedSink): Promise<boolean> {
    const [chunk] = this.held;
    const header = await readStableHeader(chunk.file);
    if (!header?.flushed) return false;
    if (header.size > chunk.passedBytes || header.finished) await this.passGrowth(chunk, header, sink);
    if (!header.finished) return false;
    this.held.shift();
    await chunk.file.close();
    return true;
  }

  private async passGrowth(chunk: HeldChunk, header: StoredHeader, sink: FeedSink): Promise<void> {
    if (!this.begun) await sink.beginFile(this.name);
    this.begun = true;
    await sink.push(chunk.passedBytes === 0 ? header.bytes : continuationOf(header.bytes, chunk.passedBytes));
    await passBytes(chunk.file, Math.max(HEADER_BYTES, chunk.passedBytes), header.size, sink);
    chunk.passedBytes = header.size;
  }

  private async holdNewChunks(): Promise<void> {
    for (const name of (await ifExists(readdir(this.repository.path))) ?? []) {
      if (!name.endsWith('.jfr') || this.knownNames.has(name)) continue;
      const file = await ifExists(openOwnedFile(join(this.repository.path, name), this.uid));
      const header = file && (await readStableHeader(file));
      if (header) this.knownNames.add(name);
      if (header && header.startMs >= this.sinceMs) this.held.push({ file, startMs: header.startMs, passedBytes: 0 });
      else await file?.close();
    }
    this.held.sort((a, b) => a.startMs - b.startMs);
  }
}
