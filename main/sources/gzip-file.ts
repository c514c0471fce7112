import { createGunzip, type Gunzip } from 'node:zlib';
import { messageOf } from '../../app/errors';
import { headOf, skipping, type EvidenceFile } from './evidence';
import { UnpackBudget, type Unpacked, type UnpackGuard } from './unpack-budget';

const GZIP_MAGIC = Buffer.from([0x1f, 0x8b]);
/** Logs shrink about fifteenfold, so one piece unpacks in one step. */
const PIECE_BYTES = 96 * 1024;
const OUTPUT_BYTES = 4 << 20;

/** The file itself, or what it unpacks to if its first bytes say gzip. */
export async function unpacked(
  file: EvidenceFile,
  guard: UnpackGuard = new UnpackBudget().guard(file.name),
): Promise<EvidenceFile> {
  return isGzip(await headOf(file, GZIP_MAGIC.length)) ? new GzipFile(file, guard) : file;
}

export function isGzip(head: Buffer): boolean {
  return GZIP_MAGIC.equals(head.subarray(0, GZIP_MAGIC.length));
}

class GzipFile implements EvidenceFile {
  readonly name: string;
  readonly storedBytes: number | null;
  readonly modifiedAt: number;
  damage?: string;

  constructor(
    private readonly packed: EvidenceFile,
    private readonly guard: UnpackGuard,
  ) {
    ({ name: this.name, storedBytes: this.storedBytes, modifiedAt: this.modifiedAt } = packed);
  }

  read(start = 0, onProgress?: (storedBytes: number) => void): AsyncIterable<Uint8Array> {
    return skipping(this.guard(this.chunks(onProgress)), start);
  }

  close(): Promise<void> {
    return this.packed.close();
  }

  /** Fed by hand, because a piped stream drops what it had buffered when a cut archive fails. */
  private async *chunks(onProgress?: (storedBytes: number) => void): AsyncGenerator<Unpacked> {
    const output: Unpacked[] = [];
    let end = 0;
    let wake = (): void => {};
    const gunzip: Gunzip = createGunzip({ chunkSize: OUTPUT_BYTES })
      .on('data', (chunk: Buffer) => output.push({ chunk, end: (end += chunk.length), packedEnd: gunzip.bytesWritten }))
      .on('error', (error) => (this.damage = `is a cut or damaged gzip file (${messageOf(error)})`))
      .on('close', () => wake());
    const step = (start: (done: () => void) => void): Promise<void> =>
      new Promise((resolve) => (gunzip.destroyed ? resolve() : start((wake = resolve))));

    try {
      let unpacking = Promise.resolve();
      for await (const chunk of this.packed.read()) {
        for (let at = 0; at < chunk.length && !gunzip.destroyed; at += PIECE_BYTES) {
          const piece = chunk.subarray(at, at + PIECE_BYTES);
          await unpacking;
          unpacking = step((done) => gunzip.write(piece, done));
          onProgress?.(piece.length);
          yield* output.splice(0);
        }
      }
      await unpacking;
      await step(() => gunzip.end());
      yield* output;
    } finally {
      gunzip.destroy();
    }
  }
}
