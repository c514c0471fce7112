import { readdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import picomatch from 'picomatch';
import { rotationStem } from '../../../app/readers/rotation';

/** What a JVM puts into a log's name: its process id (`pid123` on JDK 8), its start time and its host. */
const PLACEHOLDERS: Readonly<Record<string, string>> = {
  '%p': '?(pid)+([0-9])',
  '%t': '+([0-9-])_+([0-9-])',
  '%hn': '*',
};
const PLACEHOLDER = /%(?:p|t|hn)/g;
const WILDCARD = /[*?]|\[.+\]|\{.*,.*\}/;

export function isPattern(path: string): boolean {
  return WILDCARD.test(path) || path.search(PLACEHOLDER) >= 0;
}

/** The files that a pattern matches now, rotated ones included, each with the path of its log. */
export async function filesMatching(pattern: string): Promise<{ file: string; log: string }[]> {
  const [folders, namePattern] = [await foldersMatching(dirname(pattern)), basename(pattern)];
  const matches = matcherOf(namePattern);
  // In `gc.log.%p` the number is no rotation, as it is in `gc.log.*`.
  const isOwnLog = namePattern.search(PLACEHOLDER) >= 0;
  const files: { file: string; log: string }[] = [];
  for (const folder of folders) {
    for (const name of await readdir(folder).catch(() => [])) {
      const stem = rotationStem(name);
      if (!matches(name) && !matches(stem)) continue;
      files.push({ file: join(folder, name), log: join(folder, isOwnLog && !matches(stem) ? name : stem) });
    }
  }
  return files;
}

async function foldersMatching(pattern: string): Promise<string[]> {
  if (!isPattern(pattern)) return [pattern];
  const name = basename(pattern);
  const matches = matcherOf(name);
  const parents = await foldersMatching(dirname(pattern));
  const folders = name === '**' ? parents : [];
  // With `**` the two lists are one, so each folder that is found is searched in turn.
  for (const parent of parents) {
    for (const entry of await readdir(parent, { withFileTypes: true }).catch(() => [])) {
      const leadsOn = entry.isDirectory() || (entry.isSymbolicLink() && name !== '**');
      if (leadsOn && matches(entry.name)) folders.push(join(parent, entry.name));
    }
  }
  return folders;
}

function matcherOf(name: string): (name: string) => boolean {
  if (!isPattern(name)) return (other) => other === name;
  const glob = name.replace(/[()|!]/g, '\\$&').replace(PLACEHOLDER, (placeholder) => PLACEHOLDERS[placeholder]);
  return picomatch(glob);
}
