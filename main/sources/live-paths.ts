import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import { InputError } from '../../app/errors';
import { rotationStem } from '../../app/readers/rotation';
import type { FeedGroup } from './feed';
import { filesIn } from './paths';
import { explain, ifExists } from './system-errors';
import { Tail } from './tail';

const NOT_A_LOG = /\.(?:zip|stallsight)$/;

/** One tail for each log, however many of its rotated files were named. */
export async function tailsOf(paths: readonly string[]): Promise<FeedGroup> {
  const logs = new Map<string, string>();
  for (const path of paths) {
    const files = await filesAt(path).catch((error: unknown) => Promise.reject(explain(error, path, 'read')));
    for (const file of files.map((file) => resolve(file))) {
      const stem = rotationStem(file);
      logs.set(stem, logs.has(stem) ? stem : file);
    }
  }
  return { feeds: [...logs.values()].map((path) => new Tail(path)) };
}

async function filesAt(path: string): Promise<string[]> {
  const stats = await ifExists(stat(path));
  if (!stats) {
    // With rotation on, JDK 8 never creates a file of the name that it was given.
    const siblings = await readdir(dirname(path));
    if (siblings.some((name) => rotationStem(name) === basename(path))) return [path];
    throw new InputError(path, 'does not exist');
  }
  if (stats.isDirectory()) {
    const files = (await filesIn(path)).filter((file) => !NOT_A_LOG.test(file));
    if (files.length === 0) throw new InputError(path, 'is a folder with no logs in it');
    return files;
  }
  if (!stats.isFile() || NOT_A_LOG.test(path)) throw new InputError(path, 'cannot be followed: it is not a log file');
  return [path];
}
