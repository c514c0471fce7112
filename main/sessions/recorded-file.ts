import { mkdir, open, readdir, readFile, rm, type FileHandle } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { constants, gunzip, gzip } from 'node:zlib';
import { skipping, type EvidenceFile } from '../sources/evidence';
import { ifExists } from '../sources/system-errors';
import { PRIVATE_FILE, PRIVATE_FOLDER, writePrivately } from './private-files';

const BLOCK_BYTES = 4 << 20;
const BLOCK_NAME = /^(\d{15})\.(?:gz|raw)$/;

/**
 * One file of evidence in the library: a folder of blocks, each named by its offset. Bytes go to a
 * plain `.raw` block as they arrive, so a crash loses none. A full block is replaced by a `.gz`.
 */
export class RecordedFile implements EvidenceFile {
  readonly modifiedAt = 0;
  private block: { offset: number; handle: FileHandle; chunks: Uint8Array[] } | null = null;
  private length = 0;
  private sealing = Promise.resolve();

  constructor(
    private readonly folder: string,
    readonly name: string,
    readonly blankedUnreadLines = 0,
    readonly storedBytes: number | null = null,
  ) {}

  static async open(folder: string, name: string, blankedUnreadLines: number): Promise<RecordedFile> {
    // The last block's size is unknown until it is unpacked, which is close enough for a progress bar.
    const lastOffset = (await blockOffsets(folder)).at(-1) ?? 0;
    return new RecordedFile(folder, name, blankedUnreadLines, lastOffset + BLOCK_BYTES);
  }

  async append(chunk: Uint8Array): Promise<void> {
    if (!this.block) {
      await mkdir(this.folder, { recursive: true, mode: PRIVATE_FOLDER });
      this.block = {
        offset: this.length,
        handle: await open(this.blockPath(this.length, 'raw'), 'w', PRIVATE_FILE),
        chunks: [],
      };
    }
    await this.block.handle.writeFile(chunk);
    this.block.chunks.push(chunk);
    this.length += chunk.length;
    if (this.length - this.block.offset >= BLOCK_BYTES) await this.sealBlock();
  }

  /** Compresses what is still plain. */
  async close(): Promise<void> {
    await this.sealBlock();
    await this.sealing;
  }

  async *read(start = 0, onProgress?: (storedBytes: number) => void): AsyncGenerator<Uint8Array> {
    const offsets = await blockOffsets(this.folder);
    const wanted = offsets.slice(
      Math.max(
        0,
        offsets.findLastIndex((offset) => offset <= start),
      ),
    );
    yield* skipping(this.blocks(wanted, onProgress), start - (wanted[0] ?? 0));
  }

  private async *blocks(offsets: number[], onProgress?: (storedBytes: number) => void): AsyncGenerator<Uint8Array> {
    for (const offset of offsets) {
      // The `.gz` exists before the `.raw` goes, so in this order one of them is always found.
      const plain = await ifExists(readFile(this.blockPath(offset, 'raw')));
      const block =
        plain ??
        (await promisify(gunzip)(await readFile(this.blockPath(offset, 'gz')), { chunkSize: BLOCK_BYTES * 1.5 }));
      onProgress?.(block.length);
      yield block;
    }
  }

  /** Starts compressing the open block, after waiting for the one before. */
  private async sealBlock(): Promise<void> {
    const { block } = this;
    if (!block) return;
    this.block = null;
    await block.handle.close();
    await this.sealing;
    this.sealing = (async () => {
      const packed = await promisify(gzip)(Buffer.concat(block.chunks), {
        level: constants.Z_BEST_SPEED,
        chunkSize: BLOCK_BYTES / 4,
      });
      await writePrivately(this.blockPath(block.offset, 'gz'), packed);
      await rm(this.blockPath(block.offset, 'raw'));
    })();
    // A failure surfaces at the next block, or at `close`.
    this.sealing.catch(() => {});
  }

  private blockPath(offset: number, extension: 'gz' | 'raw'): string {
    return join(this.folder, `${String(offset).padStart(15, '0')}.${extension}`);
  }
}

async function blockOffsets(folder: string): Promise<number[]> {
  const names = (await ifExists(readdir(folder))) ?? [];
  const offsets = names.map((name) => Number(BLOCK_NAME.exec(name)?.[1])).filter((offset) => offset >= 0);
  return [...new Set(offsets)].sort((a, b) => a - b);
}
