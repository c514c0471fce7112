import type { FeedMemory } from '../feed';
import { oldestFirst } from '../rotated-sets';
import type { LogFiles } from './log-files';
import type { Member } from './member';
import { beginAlike, DATE, Imprint } from './imprint';

/** What to read next. */
export interface Plan {
  /** Where the file that was being read goes on, if that is no longer in the open handle. */
  rest: Member | null;
  /** The files that are yet to be read, oldest first. */
  fresh: Member[];
  /** Whether bytes between the two may be gone. */
  mayHaveLost: boolean;
  /** Earlier files that have grown since they were left, each with what was read of it. */
  grown: Map<Member, Imprint>;
}

/** More than any scheme of rotation keeps. */
const REMEMBERED_FILES = 2000;

/** Remembers the files of a log that have been read, and tells which come next. */
export class Succession implements FeedMemory {
  /** Of the file that was read last. */
  latest: Imprint | null = null;
  private readonly finished: Imprint[] = [];
  private atFileStart = true;
  private hasLooked = false;
  /** The versions of files that hold nothing new, which spares unpacking them again. */
  private settled = new Set<string>();

  constructor(private readonly files: LogFiles) {}

  get hasEarlierFiles(): boolean {
    return this.finished.length > 0;
  }

  /** How much of the current file has been read. */
  get offset(): number {
    return this.atFileStart ? 0 : (this.latest?.length ?? 0);
  }

  beginFile(): void {
    this.atFileStart = true;
  }

  push(chunk: Uint8Array): void {
    if (chunk.length === 0) return;
    if (this.atFileStart || !this.latest) {
      if (this.latest && this.finished.push(this.latest) > REMEMBERED_FILES) this.finished.shift();
      this.latest = new Imprint();
      this.atFileStart = false;
    }
    this.latest.add(chunk);
  }

  /** `followed` is the open file of the latest imprint, if it is intact. It has been read to its end. */
  async plan(members: readonly Member[], followed: Member | null): Promise<Plan> {
    this.atFileStart = false;
    const held = members.find(({ disk }) => followed?.disk.isSameFileAs(disk.stats));
    const grown = new Map<Member, Imprint>();
    const unfinished = await this.withoutFinished(
      members.filter((member) => member !== held && member.head.length > 0),
      grown,
    );
    const fresh: Member[] = [];
    let rest: Member | null = null;
    let isCopied = false;
    for (const member of await this.inOrder(await this.withoutCopies(unfinished))) {
      const relation = this.latest ? await member.relationTo(this.latest) : 'other';
      const holdsAll = relation === 'all' || relation === 'more';
      if (holdsAll && !held && !rest) rest = member;
      else if (relation !== 'other' && relation !== 'more' && !this.isLive(member)) isCopied = true;
      // A copy of the open file that was opened as it grew.
      else if (relation !== 'more' || this.isLive(member) || this.latest?.isShort) fresh.push(member);
    }

    this.hasLooked = true;

    const current = held ?? rest;
    // While the file is still the one that is written, no rotated file is its successor.
    if (current && this.isWritten(current, fresh) && !fresh.some((member) => this.isLive(member))) {
      for (const member of fresh.splice(0)) {
        const read = (await this.imprintsIn(member))?.at(0);
        if (read) grown.set(member, read);
      }
    }
    // Rotation drops the oldest file first, so nothing after a file that is still there has been dropped.
    const isGone = this.latest !== null && !current && !isCopied;
    return { rest, fresh, grown, mayHaveLost: isGone && (!followed || fresh.some((member) => !this.isLive(member))) };
  }

  private isLive({ disk }: Member): boolean {
    return this.files.isLive(disk);
  }

  /** A `.current` file that is older than another was left behind by a VM that ended. */
  private isWritten(member: Member, others: readonly Member[]): boolean {
    const { name, modifiedAt } = member.disk;
    return (
      name === this.files.name || (this.isLive(member) && others.every(({ disk }) => disk.modifiedAt <= modifiedAt))
    );
  }

  private async withoutFinished(members: readonly Member[], grown: Plan['grown']): Promise<Member[]> {
    const settled = new Set<string>();
    for (const member of members) {
      const imprints = this.settled.has(member.version) ? null : await this.imprintsIn(member);
      // A short one may be the banner of the next VM's file too, which only the files around it can tell.
      const read = imprints?.find(({ isShort }) => !isShort);
      if (read && this.latest && (await member.relationTo(this.latest)) === 'other') grown.set(member, read);
      if (!imprints || grown.has(member)) settled.add(member.version);
    }
    this.settled = settled;
    return members.filter(({ version }) => !settled.has(version));
  }

  /** The finished files that it holds and goes beyond, longest first. Null if it holds nothing new. */
  private async imprintsIn(member: Member): Promise<Imprint[] | null> {
    const imprints: Imprint[] = [];
    for (const imprint of this.finished.filter(({ head }) => beginAlike(head, member.head))) {
      const relation = await member.relationTo(imprint);
      if (relation === 'all' || (relation === 'less' && !this.isLive(member))) return null;
      if (relation === 'more') imprints.push(imprint);
    }
    return imprints.sort((a, b) => b.length - a.length);
  }

  /** While a file is being copied or compressed, its bytes are there twice. */
  private async withoutCopies(members: readonly Member[]): Promise<Member[]> {
    const rank = (member: Member): number => 2 * Number(this.isLive(member)) + Number(!member.isPacked);
    const kept: Member[] = [];
    for (const member of members.toSorted((a, b) => rank(b) - rank(a) || b.disk.storedBytes - a.disk.storedBytes)) {
      let isCopy = false;
      for (const original of this.isLive(member) ? [] : kept) isCopy ||= await original.holdsAllOf(member);
      if (!isCopy) kept.push(member);
    }
    return kept;
  }

  private async inOrder(members: readonly Member[]): Promise<Member[]> {
    const ordered = await oldestFirst(members, ({ content }) => content);
    // Without a wall clock, content cannot tell which life of a VM a file is of. These were written in place, so their dates can.
    if ((this.latest || this.hasLooked) && !members.every(({ head }) => DATE.test(head.toString('latin1'))))
      ordered.sort((a, b) => a.disk.modifiedAt - b.disk.modifiedAt);
    const written = ordered.findLast((member) => this.isWritten(member, members));
    return written ? [...ordered.filter((member) => member !== written), written] : ordered;
  }
}
