import { binaryFormatOf } from '../../../app/readers/file-router';
import { HEAD_BYTES, type DiskFile } from '../disk-file';
import { headOf, type EvidenceFile } from '../evidence';
import { unpacked } from '../gzip-file';
import { beginAlike, Imprint } from './imprint';

/** How a file's bytes stand to an imprint: they are `less` than all of it, `all` of it, all and `more`, or `other` bytes. */
export type Relation = 'less' | 'all' | 'more' | 'other';

const NULS = Buffer.alloc(HEAD_BYTES);

/** One file of a log, opened. */
export class Member {
  private constructor(
    readonly disk: DiskFile,
    readonly content: EvidenceFile,
    /** Where the text begins. After copy-truncate, a writer that keeps its offset leaves NULs up to there. */
    readonly start: number,
    readonly head: Buffer,
  ) {}

  static async of(disk: DiskFile): Promise<Member> {
    const content = await unpacked(disk);
    const start = await nulsIn(content);
    return new Member(disk, content, start, await headOf(content, HEAD_BYTES, start));
  }

  /** The file as it is now, as if it began `offset` bytes further on. */
  async from(offset: number): Promise<Member> {
    const { disk, content } = this;
    const start = this.start + offset;
    const head = await (this.isPacked ? headOf(content, HEAD_BYTES, start) : disk.bytesAt(start, HEAD_BYTES));
    return new Member(disk, content, start, head);
  }

  /** Whether a plain file now has more bytes after those of an imprint. */
  async continues({ lastBytes, length }: Imprint): Promise<boolean> {
    const bytes = await this.disk.bytesAt(this.start + length - lastBytes.length, lastBytes.length + 1);
    return bytes.length > lastBytes.length && beginAlike(bytes, lastBytes);
  }

  get isPacked(): boolean {
    return this.content !== this.disk;
  }

  /** The same while the file is only renamed. */
  get version(): string {
    return `${this.disk.storedBytes} ${this.disk.modifiedAt} ${this.head.toString('latin1')}`;
  }

  /** False for a heap dump, a core file or an archive that lies among the logs. */
  get couldBeLog(): boolean {
    const isUtf16 = ['fffe', 'feff'].includes(this.head.toString('hex', 0, 2));
    return isUtf16 || !this.head.subarray(0, 64).includes(0) || binaryFormatOf(this.head) !== null;
  }

  async relationTo({ head, lastBytes, length }: Imprint): Promise<Relation> {
    if (!beginAlike(this.head, head)) return 'other';
    const bytes = await headOf(this.content, lastBytes.length + 1, this.start + length - lastBytes.length);
    if (!beginAlike(bytes, lastBytes)) return 'other';
    if (bytes.length === lastBytes.length) return 'all';
    return bytes.length < lastBytes.length ? 'less' : 'more';
  }

  async holdsAllOf(other: Member): Promise<boolean> {
    if (!beginAlike(this.head, other.head)) return false;
    const imprint = new Imprint();
    for await (const chunk of other.content.read(other.start)) imprint.add(chunk);
    return ['all', 'more'].includes(await this.relationTo(imprint));
  }
}

async function nulsIn(file: EvidenceFile): Promise<number> {
  let nuls = 0;
  for await (const chunk of file.read()) {
    for (let at = 0; at < chunk.length; at += NULS.length) {
      const piece = chunk.subarray(at, at + NULS.length);
      if (!NULS.subarray(0, piece.length).equals(piece)) return nuls + at + piece.findIndex((byte) => byte !== 0);
    }
    nuls += chunk.length;
  }
  return nuls;
}
