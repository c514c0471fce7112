import { unlink } from 'node:fs/promises';
import type { FeedSink } from '../feed';
import { ifExists } from '../system-errors';
import { passBytes, readStableHeader } from './chunks';
import { openOwnedFile } from './guarded-files';
import { dumpRecording } from './recording';
import { RECORDING_NAME, type RecordingFeed } from './recording-feed';
import { NoAnswerError, type Target } from './target';
import { FILES, type WorkFolder } from './work-folder';

/** Each dump starts a jcmd and stops the JVM's threads briefly to end a chunk, so they must not be frequent. */
export const DUMP_INTERVAL_MS = 5000;
const FIRST_DUMP_MS = 1000;

/**
 * Follows a recording by dumping it, for JDKs that write nothing readable until a chunk ends. Dumps overlap, so
 * nothing falls between them, and a chunk that was passed on before is known by its id.
 */
export class DumpFeed implements RecordingFeed {
  readonly name = RECORDING_NAME;
  private passedUntil: Date | null = null;
  private readonly passedIds = new Set<string>();
  private nextDumpAt = performance.now() + FIRST_DUMP_MS;
  private stopping = false;

  constructor(
    private readonly target: Target,
    private readonly folder: WorkFolder,
  ) {}

  async poll(sink: FeedSink): Promise<void> {
    if (this.stopping) return this.passNewChunks(FILES.lastDump, sink);
    if (performance.now() < this.nextDumpAt) return;
    try {
      await dumpRecording(this.target, this.folder, this.passedUntil);
    } catch (error) {
      // The recording keeps its chunks, so a later dump, or the one written at exit, has them.
      if (error instanceof NoAnswerError || (await this.target.hasExited())) return;
      // The flight recorder ends early in a slow shutdown.
      await this.passNewChunks(FILES.lastDump, sink);
      throw error;
    } finally {
      this.nextDumpAt = performance.now() + DUMP_INTERVAL_MS;
    }
    await this.passNewChunks(FILES.dump, sink);
  }

  prepareForStop(): Promise<void> {
    this.stopping = true;
    return Promise.resolve();
  }

  private async passNewChunks(name: string, sink: FeedSink): Promise<void> {
    const path = this.folder.ourPath(name);
    const file = await ifExists(openOwnedFile(path, this.target.jvm.owner?.uid));
    if (!file) return;
    try {
      for (let offset = 0, header; (header = await readStableHeader(file, offset)); offset += header.size) {
        // A JVM that is killed while it dumps leaves part of a chunk.
        if (!header.flushed || offset + header.size > file.storedBytes) break;
        if (this.passedIds.has(header.id)) continue;
        if (this.passedUntil === null) await sink.beginFile(this.name);
        await passBytes(file, offset, offset + header.size, sink);
        this.passedIds.add(header.id);
        this.passedUntil = new Date(header.startMs + header.durationMs);
      }
    } finally {
      await file.close();
    }
    await unlink(path);
  }
}
