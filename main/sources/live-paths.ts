import { readdir, stat } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { InputError } from '../../app/errors';
import { rotationStem } from '../../app/readers/rotation';
import { MANIFEST_FILE } from '../../app/session/layout';
import { DiskFile } from './disk-file';
import type { Feed, FeedGroup } from './feed';
import { explain, explaining, ifExists } from './system-errors';
import { Tail } from './tail';
import { Member } from './tailing/member';
import { filesMatching, isPattern } from './tailing/patterns';
import { isStrayKey } from './tailing/strays';

const NOT_A_LOG = /\.(?:zip|stallsight)$/;

/** A folder or a pattern, whose files come and go. */
interface Place {
  name: string;
  list(): Promise<{ file: string; log: string }[]>;
}

/**
 * One tail for each log that the paths name, now or later, however many of its rotated files they name.
 * `earlierKeys` are those of the feeds that a run being resumed already holds.
 */
export async function tailsOf(paths: readonly string[], earlierKeys: readonly string[] = []): Promise<FeedGroup> {
  const logs = new Map<string, string>();
  const places: Place[] = [];
  for (const path of paths) {
    const place = await placeAt(path).catch(explaining(path, 'read'));
    if (place) places.push(place);
    else {
      // Naming one rotated file asks for that file alone.
      const [file, stem] = [resolve(path), rotationStem(resolve(path))];
      logs.set(stem, logs.has(stem) || file.endsWith('.current') ? stem : file);
    }
  }
  const named = new Set([...earlierKeys.filter((key) => !isStrayKey(key)), ...logs.values()]);
  const tails = [...named].map((log) => new Tail(log, { earlierKeys }));
  const group = new LogGroup(tails, named, places);
  group.feeds.push(...(await group.discover()));
  return group;
}

/** Null for a single log, which need not exist yet. */
async function placeAt(path: string): Promise<Place | null> {
  const [stats, absolute] = [await ifExists(stat(path)), resolve(path)];
  const name = basename(absolute);
  if (!stats && !/[\\/]$/.test(path)) return isPattern(path) ? { name, list: () => filesMatching(absolute) } : null;
  if (stats && !stats.isDirectory()) {
    if (!stats.isFile() || NOT_A_LOG.test(path)) throw new InputError(path, 'cannot be followed: it is not a log file');
    return null;
  }
  if ((await ifExists(readdir(path)))?.includes(MANIFEST_FILE))
    throw new InputError(path, 'is a session. Open it and resume it, or give it to watch --resume');
  return {
    name,
    list: async () =>
      (await readdir(absolute).catch(() => []))
        .filter((file) => !file.startsWith('.'))
        .map((file) => ({ file: join(absolute, file), log: join(absolute, rotationStem(file)) })),
  };
}

class LogGroup implements FeedGroup {
  awaited: string[] = [];
  warnings: string[] = [];
  readonly feeds: Feed[];

  constructor(
    private readonly tails: Tail[],
    private readonly logs: Set<string>,
    private readonly places: readonly Place[],
  ) {
    this.feeds = [...tails];
  }

  get isOpenEnded(): boolean {
    return this.places.length > 0;
  }

  /** Oldest first, which is how logs without a wall clock are lined up. */
  async discover(): Promise<Feed[]> {
    const found: { log: string; modifiedAt: number }[] = [];
    const [awaited, warnings]: string[][] = [[], []];
    for (const place of this.places) {
      const files = (await place.list()).filter(({ file }) => !NOT_A_LOG.test(file));
      for (const { file, log } of files) {
        if (this.logs.has(log)) continue;
        const modifiedAt = await whenLogged(file).catch((error: unknown) => {
          warnings.push(explain(error, basename(file), 'read').message);
          return null;
        });
        if (modifiedAt !== null && this.logs.add(log)) found.push({ log, modifiedAt });
      }
      if (!files.some(({ log }) => this.logs.has(log))) awaited.push(place.name);
    }
    Object.assign(this, { awaited, warnings });
    const tails = found.sort((a, b) => a.modifiedAt - b.modifiedAt).map(({ log }) => new Tail(log));
    this.tails.push(...tails);
    return [...tails, ...this.tails.flatMap((tail) => tail.takeStrays())];
  }
}

/** When a file was last written. Null if it is no log, or too short to tell. */
async function whenLogged(path: string): Promise<number | null> {
  const stats = await ifExists(stat(path));
  if (!stats?.isFile() || stats.size === 0) return null;
  const disk = await ifExists(DiskFile.open(path));
  try {
    return disk && (await Member.of(disk)).couldBeLog ? stats.mtimeMs : null;
  } finally {
    await disk?.close();
  }
}
