import type { FileHandle } from 'node:fs/promises';
import { CHUNK_BYTES } from '../evidence';
import type { FeedSink } from '../feed';

export const HEADER_BYTES = 68;
const MAGIC = 'FLR\0';
const STATE_AT = 64;
const FINISHED = 0;
const BEING_REWRITTEN = 255;

/** As much of a JFR chunk's header as it takes to pass the chunk on. */
export interface ChunkHeader {
  bytes: Buffer;
  size: number;
  startNanos: bigint;
  end: Date;
  finished: boolean;
}

/** Null if there is no whole header, or the JVM is just rewriting it. */
export async function readHeader(file: FileHandle, offset = 0): Promise<ChunkHeader | null> {
  const read = (): Promise<Buffer> => readBytes(file, offset, HEADER_BYTES);
  const bytes = await read();
  if (bytes.length < HEADER_BYTES || bytes.toString('latin1', 0, MAGIC.length) !== MAGIC) return null;
  if (bytes[STATE_AT] === BEING_REWRITTEN || !bytes.equals(await read())) return null;
  const size = Number(bytes.readBigUInt64BE(8));
  const startNanos = bytes.readBigUInt64BE(32);
  const end = new Date(Number((startNanos + bytes.readBigUInt64BE(40)) / 1_000_000n));
  return size < HEADER_BYTES ? null : { bytes, size, startNanos, end, finished: bytes[STATE_AT] === FINISHED };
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
