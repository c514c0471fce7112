import { readdir, stat } from 'node:fs/promises';
import { basename, join, resolve, sep } from 'node:path';
import { InputError } from '../../app/errors';
import { entryOf } from '../../app/maps';
import { rotationStem } from '../../app/readers/rotation';
import { MANIFEST_FILE, SESSION_EXTENSION } from '../../app/session/layout';
import { filesIn, STANDARD_INPUT } from './paths';
import { explain, ifExists } from './system-errors';

/** The paths that make one run. */
export interface RunPaths {
  name: string;
  paths: string[];
}

/** Each path as one run, named by as much of its end as tells it from the others: "a/gc.log" and "b/gc.log". */
export function eachAsRun(paths: readonly string[]): RunPaths[] {
  const parts = paths.map((path) => (path === STANDARD_INPUT ? ['standard input'] : resolve(path).split(sep)));
  const distinct = new Set(parts.map((part) => part.join('/'))).size;
  const namesAt = (depth: number): string[] => parts.map((part) => part.slice(-depth).join('/'));
  let depth = 1;
  while (new Set(namesAt(depth)).size < distinct) depth++;
  return namesAt(depth).map((name, index) => ({ name, paths: [paths[index]] }));
}

/** The nodes in a folder: each subfolder, and each log with its rotated files. Null for any other path. */
export async function nodesIn(folder: string): Promise<RunPaths[] | null> {
  try {
    if (folder === STANDARD_INPUT || !(await stat(folder)).isDirectory()) return null;
    const names = await readdir(folder);
    if (names.includes(MANIFEST_FILE)) return null;

    const logs = new Map<string, string[]>();
    for (const path of await filesIn(folder)) {
      // In 10.0.0.7 the last number names a host, and no rotated file.
      const stem = /\d+\.\d+\.\d+\.\d+(?:\.gz)?$/.test(path) ? path : rotationStem(path);
      if (!path.endsWith(`.${SESSION_EXTENSION}`)) entryOf(logs, stem, () => []).push(path);
    }
    const nodes = [...logs].map(([stem, paths]) => ({ name: basename(paths.length > 1 ? stem : paths[0]), paths }));
    for (const name of names.filter((name) => !name.startsWith('.'))) {
      const path = join(folder, name);
      if ((await ifExists(stat(path)))?.isDirectory()) nodes.push({ name, paths: [path] });
    }
    if (nodes.length === 0) throw new InputError(folder, 'is a folder with no logs in it');
    return nodes.sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  } catch (error) {
    throw explain(error, folder, 'read');
  }
}
