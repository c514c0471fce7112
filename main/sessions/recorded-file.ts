import { open, readdir, readFile, rm, type FileHandle } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { constants, gunzip, gzip } from 'node:zlib';
import { InputError } from '../../app/errors';
import type { EvidenceFile } from '../sources/evidence';
import { ifExists } from '../sources/system-errors';
import type { Unpacked, UnpackGuard } from '../sources/unpack-budget';
import { makePrivateFolder, PRIVATE_FILE, writePrivately } from './private-files';

const BLOCK_BYTES = 4 << 20;
/** A block ends with the chunk that fills it, and pasted text is one chunk. */
const MAX_BLOCK_BYTES = 256 << 20;
const BLOCK_NAME = /^(\d{15})\.(?:gz|raw)$/;
/** A gzip file ends with its unpacked size. */
const GZIP_SIZE_BYTES = 4;

/**
 * One file of evidence in the library: a folder of blocks, each named by its offset. Bytes go to a
 * plain `.raw` block as they arrive, so a crash loses none. A full block is replaced by a `.gz`.
 */
export class RecordedFile implements EvidenceFile {
  readonly modifiedAt = 0;
  damage?: string;
  private offsets: number[] = [];
  private length = 0;
  private growing: { offset: number; handle: FileHandle } | null = null;
  private sealing = Promise.resolve();
  private guard?: UnpackGuard;
  private packedBytesRead = 0;

  constructor(
    private readonly folder: string,
    readonly name: string,
    readonly blankedUnreadLines = 0,
  ) {}

  get storedBytes(): number {
    return this.length;
  }

  /** Takes in what the folder holds now. What another process adds later is not seen, and `append` goes on from here. */
  async load(guard?: UnpackGuard): Promise<this> {
    const entries = (await ifExists(readdir(this.folder, { withFileTypes: true }))) ?? [];
    const blocks = entries.filter(({ name }) => BLOCK_NAME.test(name));
    if (blocks.some((block) => !block.isFile()))
      throw new InputError(this.folder, 'holds a link or a device, which a session may not');
    this.offsets = [...new Set(blocks.map(({ name }) => parseInt(name, 10)))].sort((a, b) => a - b);
    const last = this.offsets.at(-1);
    if (last !== undefined) this.length = last + (await this.withBlock(last, unpackedSize));
    this.guard = guard;
    return this;
  }

  async append(chunk: Uint8Array): Promise<void> {
    if (chunk.length === 0) return;
    if (!this.growing) {
      await makePrivateFolder(this.folder);
      this.growing = { offset: this.length, handle: await open(this.blockPath(this.length, 'raw'), 'a', PRIVATE_FILE) };
      if (this.offsets.at(-1) !== this.length) this.offsets.push(this.length);
    }
    const { offset, handle } = this.growing;
    try {
      await handle.writeFile(chunk);
    } catch (error) {
      // A full disk takes part of the chunk, and half a number would read as a wrong one.
      await handle.truncate(this.length - offset).catch(() => {});
      throw error;
    }
    this.length += chunk.length;
    if (this.length - offset >= BLOCK_BYTES) await this.sealBlock();
  }

  /** Compresses what it wrote and is still plain. */
  async close(): Promise<void> {
    await this.sealBlock();
    await this.sealing;
  }

  /** Compresses what a killed recorder left plain. Only for the process that holds the session. */
  async compressLeftovers(): Promise<void> {
    for (const name of (await ifExists(readdir(this.folder))) ?? [])
      if (BLOCK_NAME.test(name) && name.endsWith('.raw')) await this.compress(parseInt(name, 10));
  }

  async *read(start = 0, onProgress?: (storedBytes: number) => void): AsyncGenerator<Uint8Array> {
    const first = this.offsets.findLastIndex((offset) => offset <= start);
    const blocks = this.blocksBetween([...this.offsets.slice(Math.max(0, first)), this.length], start, onProgress);
    if (this.guard) yield* this.guard(blocks);
    else for await (const { chunk } of blocks) yield chunk;
  }

  private async *blocksBetween(
    bounds: readonly number[],
    start: number,
    onProgress?: (storedBytes: number) => void,
  ): AsyncGenerator<Unpacked> {
    for (let index = 0; index + 1 < bounds.length; index++) {
      const [offset, end] = [bounds[index], bounds[index + 1]];
      const lacksStart = index === 0 && offset > start;
      const block = lacksStart ? null : await this.readBlock(offset, end - offset);
      if (!block) {
        this.damage = `is damaged in its session, and is read only up to byte ${lacksStart ? 0 : offset}`;
        return;
      }
      onProgress?.(block.length);
      yield { chunk: block.subarray(Math.max(0, start - offset)), end, packedEnd: this.packedBytesRead };
    }
  }

  /** Null if it does not hold that many sound bytes. */
  private readBlock(offset: number, length: number): Promise<Buffer | null> {
    return this.withBlock(offset, async (handle, isPacked) => {
      if (Math.max(length, (await handle.stat()).size) > MAX_BLOCK_BYTES) return null;
      const stored = await handle.readFile();
      this.packedBytesRead += stored.length;
      const options = { chunkSize: Math.max(length + 1, constants.Z_MIN_CHUNK), maxOutputLength: MAX_BLOCK_BYTES };
      const block = isPacked ? await promisify(gunzip)(stored, options).catch(() => null) : stored;
      return block && block.length >= length ? block.subarray(0, length) : null;
    });
  }

  private async withBlock<Result>(
    offset: number,
    use: (handle: FileHandle, isPacked: boolean) => Promise<Result>,
  ): Promise<Result> {
    // The `.gz` exists before the `.raw` goes, so in this order one of them is always found.
    const plain = await ifExists(open(this.blockPath(offset, 'raw')));
    const handle = plain ?? (await open(this.blockPath(offset, 'gz')));
    try {
      return await use(handle, plain === null);
    } finally {
      await handle.close();
    }
  }

  /** Starts compressing the growing block, after waiting for the one before. */
  private async sealBlock(): Promise<void> {
    const { growing } = this;
    if (!growing) return;
    this.growing = null;
    await growing.handle.close();
    await this.sealing;
    this.sealing = this.compress(growing.offset);
  }

  /** A block that cannot be compressed, as on a full disk, stays plain and is as good. */
  private compress(offset: number): Promise<void> {
    return this.replaceByGzip(offset).catch(() => {});
  }

  private async replaceByGzip(offset: number): Promise<void> {
    const plain = await readFile(this.blockPath(offset, 'raw'));
    // An empty block stays, for the next bytes to go into.
    if (plain.length === 0) return;
    const packed = await promisify(gzip)(plain, { level: constants.Z_BEST_SPEED, chunkSize: BLOCK_BYTES / 4 });
    await writePrivately(this.blockPath(offset, 'gz'), packed);
    await rm(this.blockPath(offset, 'raw'));
  }

  private blockPath(offset: number, extension: 'gz' | 'raw'): string {
    return join(this.folder, `${String(offset).padStart(15, '0')}.${extension}`);
  }
}

async function unpackedSize(handle: FileHandle, isPacked: boolean): Promise<number> {
  const { size } = await handle.stat();
  if (!isPacked) return size;
  const { buffer } = await handle.read({
    buffer: Buffer.alloc(GZIP_SIZE_BYTES),
    position: Math.max(0, size - GZIP_SIZE_BYTES),
  });
  return buffer.readUInt32LE();
}
