import { HEAD_BYTES, type DiskFile } from '../disk-file';
import { closeAll } from '../evidence';
import type { Member } from './member';
import { DURATION, type Imprint } from './imprint';

/**
 * A file that goes on growing after its log has moved on to the next, because two VMs were given one name.
 * The rest of it is a source of its own, as one reader cannot follow two VMs at once.
 */
export interface Stray {
  name: string;
  /** Its first bytes, which tell it under any later name. */
  head: Buffer;
  /** Where the rest begins. */
  offset: number;
  /** Set if it is still open, and so can be read though it was moved away or deleted. */
  held?: Member;
}

/** A handle keeps a deleted file's space in use. */
export const KEEP_DELETED_MS = 10 * 60_000;
const HELD_FILES = 4;

export function isFileOf({ head }: Stray, member: Member): boolean {
  return head.equals(member.head.subarray(0, head.length));
}

/** What a recording keeps, to resume the log or its stray. */
export function keyOf(path: string, stray: Stray | null): string {
  return stray ? [path, stray.name, stray.head.toString('base64'), stray.offset].join('\0') : path;
}

export function strayOf(key: string, path: string): Stray[] {
  const [log, name, head, offset] = key.split('\0');
  return log === path && name ? [{ name, head: Buffer.from(head, 'base64'), offset: Number(offset) }] : [];
}

export function isStrayKey(key: string): boolean {
  return key.includes('\0');
}

/** The strays of one log. */
export class Strays {
  /** Those that nothing follows yet. */
  readonly unclaimed: Stray[];
  private readonly all: Stray[];
  /** The files that were left last, oldest first. */
  private held: { member: Member; imprint: Imprint; leftAt: number }[] = [];

  constructor(
    private readonly log: string,
    known: readonly Stray[],
  ) {
    [this.all, this.unclaimed] = [[...known], [...known]];
  }

  has(member: Member): boolean {
    return this.all.some((stray) => isFileOf(stray, member));
  }

  /** False while it holds no more than a banner, which another VM's file could begin with too. */
  add(member: Member, read: Imprint, held?: Member): boolean {
    const { head } = member;
    if (this.has(member) || (head.length < HEAD_BYTES && !DURATION.test(head.toString('latin1')))) return false;
    const name = `${this.log} (writer ${this.all.length + 2})`;
    const stray = { name, head, offset: read.lengthOfEvents, held };
    this.all.push(stray);
    this.unclaimed.push(stray);
    return true;
  }

  /** Takes over an open file, of which `imprint` was read. */
  async hold(member: Member, imprint: Imprint): Promise<void> {
    if (this.held.push({ member, imprint, leftAt: Date.now() }) > HELD_FILES)
      await this.held.shift()?.member.disk.close();
  }

  holds(disk: DiskFile): boolean {
    return this.held.some(({ member }) => member.disk === disk);
  }

  async checkHeld(): Promise<void> {
    for (const file of [...this.held]) {
      const { member, imprint, leftAt } = file;
      const hasGrown = await member.continues(imprint).catch(() => false);
      const now = hasGrown ? await member.from(0) : null;
      const isStray = now !== null && this.add(now, imprint, now);
      if (!isStray && Date.now() - leftAt < KEEP_DELETED_MS) continue;
      this.held = this.held.filter((other) => other !== file);
      if (!isStray) await member.disk.close();
    }
  }

  close(): Promise<void> {
    return closeAll(this.held.splice(0).map(({ member }) => member.disk));
  }
}
