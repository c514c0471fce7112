import type { Stats } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { isLiveName, rotationStem } from '../../app/readers/rotation';
import { DiskFile, HEAD_BYTES } from './disk-file';
import { closeAll, headOf, type EvidenceFile } from './evidence';
import type { Feed, FeedSink } from './feed';
import { unpacked } from './gzip-file';
import { oldestFirst } from './rotated-sets';
import { ifExists } from './system-errors';

/** Where one poll's bytes go, and who waits for it. */
interface Poll {
  sink: FeedSink;
  signal: AbortSignal;
  onProgress?: (storedBytes: number) => void;
}

interface Candidate {
  disk: DiskFile;
  content: EvidenceFile;
  head: Buffer;
}

/** The file being followed, and what tells that it is still the same. */
interface Followed {
  disk: DiskFile;
  offset: number;
  head: Buffer;
  lastBytes: Buffer;
  modifiedAt: number;
}

/** Reaches back past the last stamp, which tells a file that was truncated and has grown back. */
const LAST_BYTES = 256;

/**
 * Follows a log through rotation, reading each byte once. It polls an open handle, which stays on its
 * file through a rename, and so works on file systems that send no events.
 */
export class Tail implements Feed {
  readonly name: string;
  private readonly folder: string;
  private readonly rotates: boolean;
  private followed: Followed | null = null;
  /** Files are known by how they begin: names are reused, and so are the inodes of deleted files. */
  private readonly finishedHeads = new Set<string>();
  private lastListing = '';

  constructor(
    path: string,
    private readonly openFile = (file: string): Promise<DiskFile> => DiskFile.open(file),
  ) {
    this.folder = dirname(path);
    this.rotates = isLiveName(basename(path));
    this.name = followedName(path);
  }

  async backlogBytes(): Promise<number> {
    return (await this.memberStats()).reduce((bytes, stats) => bytes + (stats?.size ?? 0), 0);
  }

  /** Passes on all that is new, the first time with the files already rotated out. */
  async poll(sink: FeedSink, signal: AbortSignal, onProgress?: Poll['onProgress']): Promise<void> {
    const poll = { sink, signal, onProgress };
    const { followed } = this;
    const intact = followed !== null && (await this.drain(followed, poll));
    if (intact) {
      const atPath = await ifExists(stat(followed.disk.path));
      // A `.current` file stays behind when its JVM ends, and the next JVM writes to another.
      if (followed.disk.name === this.name && atPath && followed.disk.isSameFileAs(atPath)) return;
    }

    const listing = (await this.memberStats())
      .map((stats) =>
        stats && intact && followed.disk.isSameFileAs(stats)
          ? 'followed'
          : `${stats?.ino} ${stats?.size} ${stats?.ctimeMs}`,
      )
      .join();
    if (listing === this.lastListing) return;
    this.lastListing = listing;

    const candidates = await this.openMembers();
    try {
      await this.moveOn(candidates, poll);
    } finally {
      await closeAll(candidates.map(({ disk }) => disk).filter((disk) => disk !== this.followed?.disk));
    }
  }

  async close(): Promise<void> {
    await this.followed?.disk.close();
    this.followed = null;
  }

  private async moveOn(candidates: Candidate[], poll: Poll): Promise<void> {
    const { followed } = this;
    // Its successors exist by now, so this reads the followed file to its very end.
    const intact = followed !== null && (await this.drain(followed, poll));
    const isFollowed = ({ disk, head }: Candidate): boolean =>
      followed !== null &&
      ((intact && followed.disk.isSameFileAs(disk.stats)) ||
        (startsWith(head, followed.head) && !isLiveName(disk.name)));

    if (followed && !intact) {
      // After copy-truncate, what we had not yet read is in the copy.
      const copy = candidates.find(isFollowed);
      for await (const chunk of copy?.content.read(followed.offset) ?? []) await poll.sink.push(chunk);
      if (copy) this.finishedHeads.add(copy.head.toString('latin1'));
    }

    const isNew = ({ disk, content, head }: Candidate): boolean =>
      (disk.name === this.name && disk === content) ||
      (head.length > 0 && !this.finishedHeads.has(head.toString('latin1')));
    const fresh = await oldestFirst(
      candidates.filter((candidate) => !isFollowed(candidate) && isNew(candidate)),
      ({ content }) => content,
    );
    const live = fresh
      .filter(({ disk }) => this.isLive(disk))
      .sort((a, b) => a.disk.modifiedAt - b.disk.modifiedAt)
      .pop();
    for (const next of [...fresh.filter((candidate) => candidate !== live), ...(live ? [live] : [])]) {
      poll.signal.throwIfAborted();
      await this.begin(next, poll);
    }
  }

  private async begin({ disk, content, head }: Candidate, poll: Poll): Promise<void> {
    if (this.followed) this.finishedHeads.add(this.followed.head.toString('latin1'));
    await this.close();
    // An empty file is not followed yet: nothing would tell that it had filled and been truncated meanwhile.
    if (head.length === 0) return;
    await poll.sink.beginFile(disk.name);
    if (content === disk) {
      this.followed = { disk, offset: 0, head: Buffer.alloc(0), lastBytes: Buffer.alloc(0), modifiedAt: NaN };
      await this.drain(this.followed, poll);
      return;
    }
    this.finishedHeads.add(head.toString('latin1'));
    for await (const chunk of content.read(0, poll.onProgress)) {
      poll.signal.throwIfAborted();
      await poll.sink.push(chunk);
    }
  }

  /** Passes on the file's new bytes. False if it was truncated, even if it has since grown back. */
  private async drain(followed: Followed, poll: Poll): Promise<boolean> {
    const { disk, lastBytes } = followed;
    const { size, mtimeMs } = await disk.handle.stat();
    if (size === followed.offset && mtimeMs === followed.modifiedAt) return true;
    if (!lastBytes.equals(await disk.bytesAt(followed.offset - lastBytes.length, lastBytes.length))) return false;

    for await (const chunk of disk.chunks(followed.offset, size)) {
      poll.signal.throwIfAborted();
      await poll.sink.push(chunk);
      poll.onProgress?.(chunk.length);
      followed.offset += chunk.length;
      if (followed.head.length < HEAD_BYTES)
        followed.head = Buffer.concat([followed.head, chunk.subarray(0, HEAD_BYTES - followed.head.length)]);
      followed.lastBytes = Buffer.concat([followed.lastBytes, chunk.subarray(-LAST_BYTES)]).subarray(-LAST_BYTES);
    }
    followed.modifiedAt = mtimeMs;
    return true;
  }

  private isLive(disk: DiskFile): boolean {
    return !this.rotates || isLiveName(disk.name);
  }

  private async memberPaths(): Promise<string[]> {
    const names = this.rotates
      ? ((await ifExists(readdir(this.folder))) ?? []).filter((name) => rotationStem(name) === this.name)
      : [this.name];
    return names.map((name) => join(this.folder, name));
  }

  private async memberStats(): Promise<(Stats | null)[]> {
    return Promise.all((await this.memberPaths()).map((path) => ifExists(stat(path))));
  }

  /** Opens every file of the log at one moment: a rotation meanwhile could hide one, so then it starts over. */
  private async openMembers(): Promise<Candidate[]> {
    for (;;) {
      const paths = await this.memberPaths();
      const disks = (await Promise.all(paths.map((path) => ifExists(this.openFile(path))))).filter(
        (disk) => disk !== null,
      );
      const stayed = await Promise.all(
        disks.map(async (disk) => ifExists(stat(disk.path)).then((now) => now !== null && disk.isSameFileAs(now))),
      );
      if (stayed.every(Boolean) && (await this.memberPaths()).join() === paths.join()) {
        const files = disks.filter((disk) => disk.stats.isFile());
        await closeAll(disks.filter((disk) => !files.includes(disk)));
        return Promise.all(files.map(candidateOf));
      }
      await closeAll(disks);
    }
  }
}

/** The log's name without rotation suffixes. Naming one rotated file asks for that file alone. */
function followedName(path: string): string {
  const name = basename(path);
  return isLiveName(name) ? rotationStem(name) : name;
}

async function candidateOf(disk: DiskFile): Promise<Candidate> {
  const content = await unpacked(disk);
  return { disk, content, head: await headOf(content, HEAD_BYTES) };
}

function startsWith(bytes: Buffer, prefix: Buffer): boolean {
  return prefix.equals(bytes.subarray(0, prefix.length));
}
