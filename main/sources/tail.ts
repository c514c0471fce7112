import { constants } from 'node:fs';
import { stat } from 'node:fs/promises';
import { InputError } from '../../app/errors';
import { mayFinishLine } from './cut-lines';
import { DiskFile } from './disk-file';
import { CHUNK_BYTES, closeAll } from './evidence';
import { FOLLOWING, WAITING, type Feed, type LogSink } from './feed';
import { codeOf, explain, ifExists } from './system-errors';
import { LogFiles } from './tailing/log-files';
import { Member } from './tailing/member';
import { isFileOf, KEEP_DELETED_MS, keyOf, strayOf, Strays, type Stray } from './tailing/strays';
import { Succession, type Plan } from './tailing/succession';
import { beginAlike, NEWLINE, type Imprint } from './tailing/imprint';

/** Where one poll's bytes go, and who waits for it. */
interface Poll {
  sink: LogSink;
  signal: AbortSignal;
  onProgress?: (storedBytes: number) => void;
}

interface TailOptions {
  /** Those of the feeds that a run being resumed already holds. */
  earlierKeys?: readonly string[];
  /** Follows this file of the log alone. */
  stray?: Stray;
  openFile?: (file: string) => Promise<DiskFile>;
}

/** Opening a named pipe would wait for its writer. */
const WITHOUT_WAITING = constants.O_RDONLY | constants.O_NONBLOCK;
/** One poll in this many looks at the log's other files though the followed one is in its place. */
const POLLS_PER_SURVEY = 16;
const COARSEST_DATE_MS = 2000;
/** Without a whole line, fewer bytes than these cannot tell a file from its successor. */
const TELLING_BYTES = 256;

/**
 * Follows a log through rotation, reading each byte once. It polls an open handle, which stays on its
 * file through a rename, and so works on file systems that send no events.
 */
export class Tail implements Feed {
  readonly name: string;
  readonly resumption: Feed['resumption'];
  readonly warnings = new Set<string>();
  status: Feed['status'] = FOLLOWING;
  private readonly files: LogFiles;
  private readonly succession: Succession;
  private readonly stray: Stray | null;
  private readonly strays: Strays;
  private polls = 0;
  /** The file that the latest imprint is of, for as long as it holds those bytes. */
  private followed: Member | null = null;
  /** The followed file as it was when last read, and from when to when it was seen so. */
  private drained: { size: number; ctimeMs: number; firstAt: number; lastAt: number } | null = null;
  private lastListing: string | null = null;
  private moment: 'first' | 'later' | 'last' = 'first';

  constructor(path: string, { earlierKeys = [], stray, openFile }: TailOptions = {}) {
    this.files = new LogFiles(path, openFile ?? ((file) => DiskFile.open(file, WITHOUT_WAITING)));
    this.name = stray?.name ?? this.files.name;
    this.stray = stray ?? null;
    this.strays = new Strays(
      this.name,
      earlierKeys.flatMap((key) => strayOf(key, path)),
    );
    this.succession = new Succession(this.files);
    this.resumption = { key: keyOf(path, this.stray), memory: this.succession };
  }

  /** A tail for each stray that has none yet. */
  takeStrays(): Tail[] {
    return this.strays.unclaimed.splice(0).map((stray) => new Tail(this.files.path, { stray }));
  }

  async backlogBytes(): Promise<number> {
    if (this.stray) return 0;
    return (await this.files.list()).reduce((bytes, { size }) => bytes + size, 0);
  }

  /** Passes on all that is new, the first time with the files already rotated out. */
  async poll(sink: LogSink, signal: AbortSignal, onProgress?: Poll['onProgress']): Promise<void> {
    try {
      await this.look({ sink, signal, onProgress });
    } catch (error) {
      // A file can be unreadable for a moment after rotation, and a network mount for an hour.
      const code = codeOf(error);
      if (signal.aborted || !code || code === 'ELOOP' || this.moment === 'first') throw error;
      const cause = explain(error, this.name, 'read').message.slice(this.name.length + 1, -1);
      this.status = { state: 'retrying', cause, retryAt: null };
      this.lastListing = null;
      if (code === 'ESTALE' || code === 'EIO') await this.letGo().catch(() => {});
    }
    if (this.moment === 'first') this.moment = 'later';
  }

  finish(): Promise<void> {
    this.moment = 'last';
    this.lastListing = null;
    return Promise.resolve();
  }

  async close(): Promise<void> {
    await this.letGo();
    await this.strays.close();
    await this.stray?.held?.disk.close();
  }

  private async letGo(): Promise<void> {
    const { followed } = this;
    this.followed = this.drained = null;
    await followed?.disk.close();
  }

  /** A system call or two, which is all that a quiet log costs. A date can be as coarse as two seconds, so a new one proves nothing. */
  private async isUntouched(): Promise<boolean> {
    const disk = this.followed?.disk;
    if (!disk || !this.files.isLive(disk) || !this.drained || this.moment === 'last') return false;
    const { size, ctimeMs, firstAt, lastAt } = this.drained;
    const now = lastAt - firstAt > COARSEST_DATE_MS ? await ifExists(stat(disk.path)) : null;
    if (!now || !disk.isSameFileAs(now) || now.size !== size || now.ctimeMs !== ctimeMs) return false;
    // The next VM's `.current` file has another name.
    return disk.name === this.name || !(await this.files.hasFolderChanged());
  }

  private async look(poll: Poll): Promise<void> {
    const isDue = this.polls++ % POLLS_PER_SURVEY === 0 || this.moment === 'last';
    const surveys = isDue && (this.followed?.disk.name !== this.name || this.succession.hasEarlierFiles);
    if (surveys) await this.strays.checkHeld();
    else if (this.status === FOLLOWING && (await this.isUntouched())) return;
    await this.drain(poll);
    if (this.stray && !surveys) return;
    const disk = this.followed?.disk;
    // A `.current` file stays behind when its JVM ends, and the next JVM writes to another.
    if (!surveys && disk?.name === this.name && (await this.files.isAtPath(disk))) {
      this.status = FOLLOWING;
      return;
    }

    const listed = await this.files.list();
    const listing = listed
      .map((file) => `${file.path} ${disk?.isSameFileAs(file) ? '' : [file.ino, file.size, file.ctimeMs].join()}`)
      .join();
    if (listing === this.lastListing && !(this.stray && !this.succession.latest)) return;

    const disks = await this.files.open();
    try {
      // Its successors exist by now, so this reads the followed file to its very end.
      await this.drain(poll);
      await this.strays.checkHeld();
      const plan = await this.plan(disks);
      for (const [member, read] of plan?.grown ?? []) this.strays.add(member, read);
      this.lastListing = plan && (await this.carryOut(plan, poll)) ? listing : null;
      this.status = (this.stray ? this.followed : listed.length > 0) ? FOLLOWING : WAITING;
    } finally {
      await closeAll(disks.filter((opened) => opened !== this.followed?.disk && !this.strays.holds(opened)));
    }
  }

  /** Null if a file was overwritten meanwhile. */
  private async plan(disks: readonly DiskFile[]): Promise<Plan | null> {
    try {
      const { stray, strays } = this;
      const members = stray?.held && !this.succession.latest ? [stray.held] : [];
      if (members.length === 0) for (const disk of disks) members.push(await Member.of(disk));
      const own: Member[] = [];
      for (const member of members) {
        if (!stray && !strays.has(member)) own.push(member);
        else if (stray && isFileOf(stray, member)) own.push(await member.from(stray.offset));
      }
      return await this.succession.plan(own, this.followed);
    } catch (error) {
      if (error instanceof InputError && (await Promise.all(disks.map(hasChanged))).some(Boolean)) return null;
      throw error;
    }
  }

  /** False if a file was overwritten meanwhile. */
  private async carryOut({ rest, fresh, mayHaveLost }: Plan, poll: Poll): Promise<boolean> {
    if (rest && !(await this.readOn(rest, poll))) return false;
    for (const [index, member] of fresh.entries()) {
      const { disk, head } = member;
      const isTelling = head.includes(NEWLINE) || head.length >= TELLING_BYTES;
      if (!isTelling && index === fresh.length - 1 && this.moment !== 'last') break;
      if (!member.isPacked && !head.equals(await disk.bytesAt(member.start, head.length))) return false;

      await this.holdFollowed();
      const followsLoss = index === 0 && mayHaveLost;
      if (followsLoss) await poll.sink.markLoss();
      if (!followsLoss && finishesLine(member, this.succession.latest)) await poll.sink.joinFile();
      else await poll.sink.beginFile(disk.name);
      this.succession.beginFile();
      if (!(await this.readOn(member, poll))) return false;
    }
    return true;
  }

  /** The followed file's writer may go on after the next has begun. */
  private async holdFollowed(): Promise<void> {
    const [{ followed }, { latest }] = [this, this.succession];
    if (!followed || !latest) return;
    this.followed = this.drained = null;
    await this.strays.hold(followed, latest);
  }

  /** Reads a file from where the latest imprint ends, and follows it. False if it was overwritten. */
  private async readOn(member: Member, poll: Poll): Promise<boolean> {
    await this.letGo();
    if (!member.isPacked) {
      this.followed = member;
      return this.drain(poll);
    }
    for await (const chunk of member.content.read(member.start + this.succession.offset, poll.onProgress))
      await this.pass(chunk, poll);
    if (member.content.damage) this.warnings.add(`${member.disk.name} ${member.content.damage}.`);
    return true;
  }

  /** Passes on the followed file's new bytes. False, and it is let go, if it was truncated, even if it has grown back. */
  private async drain(poll: Poll): Promise<boolean> {
    if (!this.followed) return false;
    const { disk, start, head } = this.followed;
    const { size, nlink, ctimeMs } = await disk.handle.stat();
    for (let more = true; more;) {
      const offset = start + this.succession.offset;
      const known = offset > start ? (this.succession.latest?.lastBytes ?? head) : head.subarray(0, 0);
      const wanted = Math.max(0, Math.min(CHUNK_BYTES, size - offset));
      // One read takes the old bytes with the new, so no truncation can come between them.
      const bytes = await disk.bytesAt(offset - known.length, known.length + wanted);
      if (bytes.length < known.length || !beginAlike(bytes, offset > start ? known : head)) {
        await this.letGo();
        return false;
      }
      const chunk = bytes.subarray(known.length);
      if (chunk.length > 0) await this.pass(chunk, poll);
      poll.onProgress?.(chunk.length);
      more = chunk.length === CHUNK_BYTES;
    }
    const lastAt = performance.now();
    const isAsBefore = this.drained?.size === size && this.drained.ctimeMs === ctimeMs;
    this.drained = { size, ctimeMs, firstAt: (isAsBefore && this.drained?.firstAt) || lastAt, lastAt };
    if (nlink === 0 && Date.now() - ctimeMs > KEEP_DELETED_MS) await this.letGo();
    return true;
  }

  private async pass(chunk: Uint8Array, { sink, signal }: Poll): Promise<void> {
    signal.throwIfAborted();
    await sink.push(chunk);
    this.succession.push(chunk);
  }
}

function finishesLine({ head }: Member, before: Imprint | null): boolean {
  return before !== null && mayFinishLine(before.lastBytes.toString('latin1'), head.toString('latin1'));
}

async function hasChanged({ handle, stats }: DiskFile): Promise<boolean> {
  const { size, mtimeMs } = await handle.stat();
  return size !== stats.size || mtimeMs !== stats.mtimeMs;
}
