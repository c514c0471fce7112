/** One file's worth of evidence, wherever it lies: on disk, in an archive, in the library or in memory. */
export interface EvidenceFile {
  readonly name: string;
  /** As stored, which is what `onProgress` counts. Null for a stream. */
  readonly storedBytes: number | null;
  readonly modifiedAt: number;
  /** Unread lines that were blanked when the file was shared. */
  readonly blankedUnreadLines?: number;
  /** Why `read` ended early, as the rest of a sentence about the file. */
  readonly damage?: string;
  /** The unpacked bytes from an offset on, at least as far as `wantedEnd`. Every call gives the same bytes. */
  read(start?: number, onProgress?: (storedBytes: number) => void, wantedEnd?: number): AsyncIterable<Uint8Array>;
  /** Takes back a chunk of `read` that the caller is done with, which spares the cost of fresh memory. */
  recycle?(chunk: Uint8Array): void;
  close(): Promise<void>;
}

export const CHUNK_BYTES = 1 << 20;

/** For what cannot seek. */
export async function* skipping(chunks: AsyncIterable<Uint8Array>, bytes: number): AsyncGenerator<Uint8Array> {
  for await (const chunk of chunks) {
    if (bytes < chunk.length) yield chunk.subarray(Math.max(0, bytes));
    bytes -= chunk.length;
  }
}

/** The first bytes of a file, or those from `start` on: `length` of them, unless it is shorter. */
export async function headOf(file: EvidenceFile, length: number, start = 0): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let total = 0;
  for await (const chunk of file.read(start, undefined, start + length)) {
    chunks.push(chunk.subarray(0, length));
    if ((total += chunk.length) >= length) break;
  }
  return Buffer.concat(chunks).subarray(0, length);
}

export async function closeAll(files: readonly { close(): Promise<void> }[]): Promise<void> {
  await Promise.all(files.map((file) => file.close()));
}
