import { skipping, type EvidenceFile } from './evidence';

/** What telling a stream's format may read before the real reading starts. */
const SNIFF_BYTES = 64 * 1024;

/** Standard input, a pipe or pasted text. Unless it is to be read again, only its start stays in memory. */
export class StreamFile implements EvidenceFile {
  readonly storedBytes = null;
  readonly modifiedAt = Date.now();
  private readonly kept: Uint8Array[] = [];
  private keptBytes = 0;
  private readonly rest: AsyncIterator<Uint8Array> | Iterator<Uint8Array>;

  constructor(
    readonly name: string,
    chunks: AsyncIterable<Uint8Array> | Uint8Array[],
    private readonly readAgain: boolean,
  ) {
    this.rest = Array.isArray(chunks) ? chunks.values() : chunks[Symbol.asyncIterator]();
  }

  read(start = 0, onProgress?: (storedBytes: number) => void): AsyncIterable<Uint8Array> {
    return skipping(this.chunks(onProgress), start);
  }

  async close(): Promise<void> {
    await this.rest.return?.();
  }

  private async *chunks(onProgress?: (storedBytes: number) => void): AsyncGenerator<Uint8Array> {
    yield* [...this.kept];
    for (let next; !(next = await this.rest.next()).done;) {
      if (this.readAgain || this.keptBytes < SNIFF_BYTES) {
        this.kept.push(next.value);
        this.keptBytes += next.value.length;
      }
      onProgress?.(next.value.length);
      yield next.value;
    }
  }
}
