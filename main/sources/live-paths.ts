import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import { InputError } from '../../app/errors';
import { rotationStem } from '../../app/readers/rotation';
import { filesIn } from './paths';
import { explain, ifExists } from './system-errors';

const NOT_A_LOG = /\.(?:zip|stallsight)$/;

/** One path for each log to follow, however many of its rotated files were named. */
export async function logsToFollow(paths: readonly string[]): Promise<string[]> {
  const logs = new Map<string, string>();
  for (const path of paths) {
    const files = await filesAt(path).catch((error: unknown) => Promise.reject(explain(error, path, 'read')));
    for (const file of files.map((file) => resolve(file))) {
      const stem = rotationStem(file);
      logs.set(stem, logs.has(stem) ? stem : file);
    }
  }
  return [...logs.values()];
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
