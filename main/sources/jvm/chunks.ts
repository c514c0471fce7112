import { HEADER_BYTES, parseChunkHeader, type ChunkHeader } from '../../../app/readers/jfr/chunk-header';
import type { DiskFile } from '../disk-file';
import type { FeedSink } from '../feed';

export interface StoredHeader extends ChunkHeader {
  bytes: Buffer;
}

/** Null if there is no sound header, or the JVM is just rewriting it. */
export async function readStableHeader(file: DiskFile, offset = 0): Promise<StoredHeader | null> {
  const bytes = await file.bytesAt(offset, HEADER_BYTES);
  const header = parseChunkHeader(bytes);
  if (!header || header.torn || !bytes.equals(await file.bytesAt(offset, HEADER_BYTES))) return null;
  return { ...header, bytes };
}

export async function passBytes(file: DiskFile, start: number, end: number, sink: FeedSink): Promise<void> {
  for await (const bytes of file.chunks(start, end)) {
    await sink.push(bytes);
    start += bytes.length;
  }
  if (start < end) throw new Error('a chunk is shorter than its header says');
}
