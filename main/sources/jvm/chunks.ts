import type { FileHandle } from 'node:fs/promises';
import { HEADER_BYTES, parseChunkHeader, type ChunkHeader } from '../../../app/readers/jfr/chunk-header';
import { CHUNK_BYTES } from '../evidence';
import type { FeedSink } from '../feed';

export interface StoredHeader extends ChunkHeader {
  bytes: Buffer;
}

/** Null if there is no sound header, or the JVM is just rewriting it. */
export async function readStableHeader(file: FileHandle, offset = 0): Promise<StoredHeader | null> {
  const bytes = await readBytes(file, offset, HEADER_BYTES);
  const header = parseChunkHeader(bytes);
  if (!header || header.torn || !bytes.equals(await readBytes(file, offset, HEADER_BYTES))) return null;
  return { ...header, bytes };
}

export async function passBytes(file: FileHandle, start: number, end: number, sink: FeedSink): Promise<void> {
  while (start < end) {
    const bytes = await readBytes(file, start, Math.min(CHUNK_BYTES, end - start));
    if (bytes.length === 0) throw new Error('a chunk is shorter than its header says');
    await sink.push(bytes);
    start += bytes.length;
  }
}

async function readBytes(file: FileHandle, offset: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafeSlow(length), 0, length, offset);
  return buffer.subarray(0, bytesRead);
}
