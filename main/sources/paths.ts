import { createReadStream } from 'node:fs';
import { lstat, readdir, stat } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { InputError } from '../../app/errors';
import { MANIFEST_FILE } from '../../app/session/layout';
import { DiskFile } from './disk-file';
import { closeAll, headOf, type EvidenceFile } from './evidence';
import { isGzip, unpacked } from './gzip-file';
import { groupRotated, type Located, type RotatedSet } from './rotated-sets';
import { joinSplitPieces } from './split-pieces';
import { StreamFile } from './stream-file';
import { explaining, ifExists } from './system-errors';
import { UnpackBudget } from './unpack-budget';

export const STANDARD_INPUT = '-';

export type SessionLocation =
  { kind: 'library'; path: string } | { kind: 'portable'; path: string; entries: Map<string, EvidenceFile> };

/** What paths name: logs, or one session. `onDisk` says that they are plain files, which could be followed. */
export type Opened = { kind: 'logs'; sets: RotatedSet[]; onDisk: boolean } | SessionLocation;

const ZIP_MAGIC = Buffer.from('PK');
const ZIP_RECORDS = [3, 5];
const TAR_MAGIC_AT = 257;
const HIDDEN = /(?:^|\/)(?:\.[^./]|__MACOSX\/)/;

/** `readAgain` is false when each byte is needed only once, so that a stream need not stay in memory. */
export async function openPaths(paths: readonly string[], readAgain: boolean): Promise<Opened> {
  const files = new Map<string, EvidenceFile>();
  const budget = new UnpackBudget();
  try {
    for (const path of paths) {
      const session = await collect(path, files, budget, readAgain).catch(explaining(path, 'read'));
      if (!session) continue;
      if (paths.length === 1) return session;
      if (session.kind === 'portable') await closeAll([...session.entries.values()]);
      throw new InputError(path, 'is a session, and opens only by itself');
    }
    const located: Located[] = [];
    for (const { location, file } of await joinSplitPieces([...files].map(([location, file]) => ({ location, file }))))
      located.push({ location, file: await asLog(file, budget) });
    return {
      kind: 'logs',
      sets: await groupRotated(located),
      onDisk: located.every(({ file }) => file instanceof DiskFile),
    };
  } catch (error) {
    await closeAll([...files.values()]);
    throw error;
  }
}

async function asLog(packed: EvidenceFile, budget: UnpackBudget): Promise<EvidenceFile> {
  const isInZip = !(packed instanceof DiskFile || packed instanceof StreamFile);
  const file = await unpacked(packed, budget.guard(packed.name, isInZip));
  const head = await headOf(file, TAR_MAGIC_AT + 5);
  // It would read as one log, with its members in the wrong order.
  if (head.toString('latin1', TAR_MAGIC_AT) === 'ustar')
    throw new InputError(file.name, 'is a tar archive. Unpack it, and open the folder');
  if (!isZip(head) && !isGzip(head)) return file;
  return {
    name: file.name,
    storedBytes: 0,
    modifiedAt: file.modifiedAt,
    damage:
      file instanceof StreamFile
        ? 'is a zip file, which opens only by its path'
        : 'is an archive inside an archive. Unpack the outer one first',
    async *read() {},
    close: () => file.close(),
  };
}

function isZip(head: Buffer): boolean {
  return ZIP_MAGIC.equals(head.subarray(0, 2)) && ZIP_RECORDS.includes(head[2]);
}

/** The files in a folder that could be logs. */
export async function filesIn(folder: string): Promise<string[]> {
  const paths: string[] = [];
  for (const name of (await readdir(folder)).sort()) {
    if (!HIDDEN.test(name) && (await ifExists(stat(join(folder, name))))?.isFile()) paths.push(join(folder, name));
  }
  return paths;
}

async function collect(
  path: string,
  files: Map<string, EvidenceFile>,
  budget: UnpackBudget,
  readAgain: boolean,
): Promise<SessionLocation | null> {
  if (path === STANDARD_INPUT) {
    files.set(path, new StreamFile('standard input', process.stdin, readAgain));
    return null;
  }
  const stats = await stat(path);
  if (stats.isFile()) return collectFile(path, files, budget);
  if (!stats.isDirectory()) {
    files.set(path, new StreamFile(basename(path), createReadStream(path), readAgain));
    return null;
  }

  if (await ifExists(lstat(join(path, MANIFEST_FILE)))) return { kind: 'library', path: resolve(path) };
  const members = await filesIn(path);
  if (members.length === 0) throw new InputError(path, 'is a folder with no files in it');
  for (const member of members) {
    const session = await collectFile(member, files, budget).catch(explaining(member, 'read'));
    // A session saved beside its logs is not one of them.
    if (session?.kind === 'portable') await closeAll([...session.entries.values()]);
  }
  return null;
}

async function collectFile(
  path: string,
  files: Map<string, EvidenceFile>,
  budget: UnpackBudget,
): Promise<SessionLocation | null> {
  const location = resolve(path);
  if (files.has(location)) return null;
  const file = await DiskFile.open(path);
  if (!isZip(await headOf(file, 3))) {
    files.set(location, file);
    return null;
  }

  await file.close();
  const { openZip } = await import('./zip-archive');
  const entries = await openZip(path, budget);
  if (entries.has(MANIFEST_FILE)) return { kind: 'portable', path, entries };
  if (entries.size === 0) throw new InputError(path, 'is an archive with no files in it');
  for (const [name, entry] of entries) {
    if (HIDDEN.test(name)) await entry.close();
    else files.set(join(location, name), entry);
  }
  return null;
}
