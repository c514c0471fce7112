// In a flood of events, half of the time goes to scanning the records, which needs no names and no tables.
// So another thread scans the next chunk while this one turns the last into rows.
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Chunk } from '../../../app/readers/jfr/chunk';
import { HEADER_BYTES, parseChunkHeader, type ChunkHeader } from '../../../app/readers/jfr/chunk-header';
import type { ScannedBytes } from '../../../app/readers/jfr/chunk-stream';
import { Damage } from '../../../app/readers/jfr/cursor';
import type { DiskFile } from '../disk-file';
import { ScanThread } from './scan-thread';

/** With less after the first chunk, the thread would not earn its start. */
const MIN_BYTES_AHEAD = 32 * 2 ** 20;

/** Whether the file is a recording that is worth a thread. */
export async function gainsFromScanningAhead(file: DiskFile): Promise<boolean> {
  const first = file.storedBytes > MIN_BYTES_AHEAD ? await finishedHeaderAt(file, 0) : null;
  return first !== null && file.storedBytes - first.size >= MIN_BYTES_AHEAD && availableParallelism() > 1;
}

/**
 * The same bytes as `file.read` gives, each piece valid until the next is asked for. Whole, sound chunks come
 * scanned. From anything else on, the bytes come as they are, so that damage is handled in one place.
 */
export async function* scanAhead(
  file: DiskFile,
  onProgress: (storedBytes: number) => void,
  workerScript = join(import.meta.dirname, 'scan-worker.js'),
): AsyncGenerator<ScannedBytes> {
  const thread = ScanThread.take(workerScript);
  let offset = 0;
  try {
    for (let chunk = await beginChunk(file, 0, thread, null); chunk;) {
      const { size } = chunk.header;
      const next = await beginChunk(file, offset + size, thread, chunk);
      const events = await thread.nextEvents();
      if (!events) break;
      offset += size;
      onProgress(size);
      yield Object.assign(chunk.decoder.bytes.subarray(0, size), { scanned: { chunk, events } });
      chunk = next;
    }
  } finally {
    thread.release();
  }
  yield* file.read(offset, onProgress);
}

/** Null unless a whole, sound chunk lies at the offset. */
async function beginChunk(
  file: DiskFile,
  offset: number,
  thread: ScanThread,
  previous: Chunk | null,
): Promise<Chunk | null> {
  const header = await finishedHeaderAt(file, offset);
  if (!header) return null;
  const bytes = thread.roomFor(header.size);
  const { bytesRead } = await file.handle.read(bytes, 0, header.size, offset);
  if (bytesRead < header.size) return null;
  try {
    const chunk = new Chunk(header, bytes, previous);
    thread.begin(chunk);
    chunk.indexConstants();
    return chunk;
  } catch (error) {
    if (error instanceof Damage) return null;
    throw error;
  }
}

async function finishedHeaderAt(file: DiskFile, offset: number): Promise<ChunkHeader | null> {
  const header = parseChunkHeader(await file.bytesAt(offset, HEADER_BYTES));
  return header?.finished && offset + header.size <= file.storedBytes ? header : null;
}
