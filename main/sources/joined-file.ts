import { closeAll, type EvidenceFile } from './evidence';

/** Files that read as one, because they were cut from one without regard to its lines. */
export class JoinedFile implements EvidenceFile {
  readonly name: string;
  readonly storedBytes: number;
  readonly modifiedAt: number;
  /** Of the parts that have been read to their end. A packed one's size does not tell. */
  private readonly lengths = new Map<EvidenceFile, number>();

  constructor(private readonly parts: readonly EvidenceFile[]) {
    const last = parts[parts.length - 1];
    this.name = `${parts[0].name} to ${last.name}`;
    this.storedBytes = parts.reduce((bytes, { storedBytes }) => bytes + (storedBytes ?? 0), 0);
    this.modifiedAt = last.modifiedAt;
  }

  get damage(): string | undefined {
    return this.parts.find(({ damage }) => damage)?.damage;
  }

  async *read(start = 0, onProgress?: (storedBytes: number) => void): AsyncGenerator<Uint8Array> {
    for (const part of this.parts) {
      const length = this.lengths.get(part);
      let offset = length === undefined ? 0 : Math.min(start, length);
      if (offset !== length) {
        for await (const chunk of part.read(offset, onProgress)) {
          const skipped = Math.max(0, start - offset);
          offset += chunk.length;
          if (skipped < chunk.length) yield chunk.subarray(skipped);
        }
      }
      this.lengths.set(part, offset);
      start = Math.max(0, start - offset);
    }
  }

  close(): Promise<void> {
    return closeAll(this.parts);
  }
}
