import { readdir, type FileHandle } from 'node:fs/promises';
import { join } from 'node:path';
import type { FeedSink } from '../feed';
import { explain, ifExists } from '../system-errors';
import { HEADER_BYTES, passBytes, readHeader, type ChunkHeader } from './chunks';
import { openOwnedFile, pinFolder, type PinnedFolder } from './guarded-files';
import type { JvmProcess } from './jvm-process';
import { RECORDING_NAME, type RecordingFeed } from './recording-feed';

/** Held open, because the JVM deletes a chunk as soon as no recording needs it. */
interface HeldChunk {
  name: string;
  file: FileHandle;
  startNanos: bigint;
  passedBytes: number;
}

/** Follows the chunk files that JDK 14 and later flush once a second. It asks nothing of the JVM. */
export class RepositoryFeed implements RecordingFeed {
  readonly name = RECORDING_NAME;
  /** Oldest first. */
  private readonly held: HeldChunk[] = [];
  private readonly knownNames = new Set<string>();
  private stopping = false;

  private constructor(
    private readonly repository: PinnedFolder,
    private readonly uid: number | null,
    private readonly sinceNanos: bigint,
  ) {}

  /** Starting a recording begins a chunk. Those from before `since` belong to the user's recordings alone. */
  static async open(jvm: JvmProcess, path: string, since: Date): Promise<RepositoryFeed> {
    const repository = await pinFolder(jvm.root + path).catch((error: unknown) => {
      throw explain(error, path, 'read');
    });
    return new RepositoryFeed(repository, jvm.owner?.uid ?? null, BigInt(since.getTime()) * 1_000_000n);
  }

  backlogBytes(): Promise<number> {
    return Promise.resolve(0);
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
    const header = await readHeader(chunk.file);
    if (!header) return false;
    if (header.size > chunk.passedBytes) await this.passGrowth(chunk, header, sink);
    if (!header.finished) return false;
    this.held.shift();
    await chunk.file.close();
    return true;
  }

  private async passGrowth(chunk: HeldChunk, header: ChunkHeader, sink: FeedSink): Promise<void> {
    if (chunk.passedBytes === HEADER_BYTES) {
      await sink.beginFile(chunk.name);
      await sink.push(header.bytes);
    }
    await passBytes(chunk.file, chunk.passedBytes, header.size, sink);
    chunk.passedBytes = header.size;
  }

  private async holdNewChunks(): Promise<void> {
    for (const name of (await ifExists(readdir(this.repository.path))) ?? []) {
      if (!name.endsWith('.jfr') || this.knownNames.has(name)) continue;
      const file = await ifExists(openOwnedFile(join(this.repository.path, name), this.uid));
      const header = file && (await readHeader(file));
      if (header) this.knownNames.add(name);
      if (header && header.startNanos >= this.sinceNanos)
        this.held.push({ name, file, startNanos: header.startNanos, passedBytes: HEADER_BYTES });
      else await file?.close();
    }
    this.held.sort((a, b) => Number(a.startNanos - b.startNanos));
  }
}
