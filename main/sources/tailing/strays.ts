import { HEAD_BYTES } from '../disk-file';
import { closeAll } from '../evidence';
import type { Member } from './member';
import { DURATION } from './trace';

/**
 * A file that goes on growing after its log has moved on to the next, because two VMs were given one name.
 * It is read from its start as a source of its own, and the run counts once what the log already held of it.
 */
export interface Stray {
  name: string;
  /** Its first bytes, which tell it under any later name. */
  head: Buffer;
  /** Set for one that the log's folder no longer lists. */
  unlisted?: Member;
}

/** A handle keeps a deleted file's space in use. */
export const KEEP_DELETED_MS = 10 * 60_000;

export function isFileOf({ head }: Stray, member: Member): boolean {
  return head.equals(member.head.subarray(0, head.length));
}

/** What a recording keeps, to resume the log or its stray. */
export function keyOf(path: string, stray: Stray | null): string {
  return stray ? [path, stray.name, stray.head.toString('base64')].join('\0') : path;
}

export function strayOf(key: string, path: string): Stray[] {
  const [log, name, head] = key.split('\0');
  return log === path && name ? [{ name, head: Buffer.from(head, 'base64') }] : [];
}

export function isStrayKey(key: string): boolean {
  return key.includes('\0');
}

/** The strays of one log. */
export class Strays {
  /** Those that nothing follows yet. */
  readonly unclaimed: Stray[];
  private readonly all: Stray[];
  /** Files that were moved away or deleted, which only a handle can reach. */
  private readonly unlisted = new Map<Member, { size: number; leftAt: number }>();

  constructor(known: readonly Stray[]) {
    [this.all, this.unclaimed] = [[...known], [...known]];
  }

  has(member: Member): boolean {
    return this.all.some((stray) => isFileOf(stray, member));
  }

  /** False while it holds no more than a banner, which another VM's file could begin with too. */
  add(member: Member, isListed = true): boolean {
    const { head, disk } = member;
    if (this.has(member) || (head.length < HEAD_BYTES && !DURATION.test(head.toString('latin1')))) return false;
    const stray = isListed ? { name: disk.name, head } : { name: `${disk.name} (moved away)`, head, unlisted: member };
    this.all.push(stray);
    this.unclaimed.push(stray);
    return true;
  }

  /** Takes over a file that was read up to `size`. */
  hold(member: Member, size: number): void {
    this.unlisted.set(member, { size, leftAt: Date.now() });
  }

  async checkHeld(): Promise<void> {
    for (const [member, { size, leftAt }] of this.unlisted) {
      const { disk } = member;
      const hasGrown = (await disk.handle.stat().catch(() => ({ size }))).size > size;
      if (hasGrown && this.add(await member.grown(), false)) this.unlisted.delete(member);
      else if (Date.now() - leftAt > KEEP_DELETED_MS && this.unlisted.delete(member)) await disk.close();
    }
  }

  async close(): Promise<void> {
    await closeAll([...this.unlisted.keys()].map(({ disk }) => disk));
    this.unlisted.clear();
  }
}
