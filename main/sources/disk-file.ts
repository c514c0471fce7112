import type { Stats } from 'node:fs';
import { open, type FileHandle } from 'node:fs/promises';
import { basename } from 'node:path';
import { InputError } from '../../app/errors';
import { CHUNK_BYTES, type EvidenceFile } from './evidence';

/** Enough to tell any two logs apart, even two that begin with the same banner. */
export const HEAD_BYTES = 4096;
/** Each read costs two switches of thread, so a caller that keeps reading gets longer chunks. */
const LONG_READ_BYTES = 3 * CHUNK_BYTES;

/** A file as it was when it was opened. The handle stays open, so renaming or deleting it changes nothing. */
export class DiskFile implements EvidenceFile {
  readonly name: string;
  readonly storedBytes: number;
  readonly modifiedAt: number;
  private spares: ArrayBufferLike[] = [];
  private head: Buffer | null = null;

  private constructor(
    readonly path: string,
    readonly handle: FileHandle,
    readonly stats: Stats,
  ) {
    this.name = basename(path);
    this.storedBytes = stats.size;
    this.modifiedAt = stats.mtimeMs;
  }

  static async open(path: string, flags: string | number = 'r'): Promise<DiskFile> {
    const handle = await open(path, flags);
    return new DiskFile(path, handle, await handle.stat());
  }

  async *read(start = 0, onProgress?: (storedBytes: number) => void, end = Infinity): AsyncGenerator<Uint8Array> {
    const head = await this.bytesAt(0, Math.min(HEAD_BYTES, this.storedBytes));
    if (!head.equals((this.head ??= head))) throw new InputError(this.name, 'was overwritten after it was opened');
    for await (const chunk of this.chunks(start, Math.min(end, this.storedBytes))) {
      onProgress?.(chunk.length);
      yield chunk;
    }
    this.spares = [];
  }

  /** Reads one chunk ahead, so that the disk works while the caller parses. */
  async *chunks(start: number, end: number): AsyncGenerator<Buffer> {
    const longReadsFrom = start + LONG_READ_BYTES;
    const readFrom = (offset: number): Promise<Buffer> =>
      this.bytesAt(offset, Math.max(0, Math.min(offset < longReadsFrom ? CHUNK_BYTES : LONG_READ_BYTES, end - offset)));
    let next = readFrom(start);
    try {
      for (let chunk; (chunk = await next).length > 0;) {
        next = readFrom((start += chunk.length));
        yield chunk;
      }
    } finally {
      await next.catch(() => {});
    }
  }

  async bytesAt(offset: number, length: number): Promise<Buffer> {
    const spare = length === LONG_READ_BYTES ? this.spares.pop() : undefined;
    const buffer = spare ? Buffer.from(spare) : Buffer.allocUnsafeSlow(length);
    const { bytesRead } = await this.handle.read(buffer, 0, length, offset);
    return buffer.subarray(0, bytesRead);
  }

  recycle({ buffer }: Uint8Array): void {
    if (buffer.byteLength === LONG_READ_BYTES) this.spares.push(buffer);
  }

  isSameFileAs({ dev, ino }: Stats): boolean {
    return dev === this.stats.dev && ino === this.stats.ino;
  }

  close(): Promise<void> {
    return this.handle.close();
  }
}
