import { lstat, readdir, realpath, rename, rmdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { LibraryEntry } from '../../app/api';
import { InputError } from '../../app/errors';
import { MANIFEST_FILE } from '../../app/session/layout';
import type { Manifest } from '../../app/session/manifest';
import { explain, ifExists } from '../sources/system-errors';
import { Holds, type HoldState } from './holds';
import { makePrivateFolder } from './private-files';
import { FolderReader, measure, removeSession, SessionFolder } from './session-folder';

export type { SessionFolder };

/** The sessions that the user has kept, a folder each, and those that were deleted. Several processes may share it. */
export class Library {
  readonly folder: string;
  private readonly trash: string;
  private readonly holds: Holds;

  constructor(home: string) {
    this.folder = join(home, 'sessions');
    this.trash = join(home, 'trash');
    this.holds = new Holds(join(home, 'holds'));
  }

  sessionFolder(id: string): SessionFolder {
    return new SessionFolder(join(this.folder, id), this.holds);
  }

  /** The session of this library that a path leads to, by whatever links. */
  async sessionAt(path: string): Promise<SessionFolder | null> {
    const [session, library] = await Promise.all([realpath(path), realpath(this.folder).catch(() => null)]);
    return dirname(session) === library ? this.sessionFolder(basename(session)) : null;
  }

  list(search = ''): Promise<LibraryEntry[]> {
    return this.entriesIn(this.folder, search);
  }

  listTrash(search = ''): Promise<LibraryEntry[]> {
    return this.entriesIn(this.trash, search);
  }

  rename(id: string, name: string): Promise<void> {
    return this.change(this.folder, id, async (session) =>
      session.writeManifest({ ...(await session.storedManifest()), name }),
    );
  }

  delete(id: string): Promise<void> {
    return this.move(id, this.folder, this.trash);
  }

  undelete(id: string): Promise<void> {
    return this.move(id, this.trash, this.folder);
  }

  async emptyTrash(ids: readonly string[]): Promise<void> {
    for (const id of ids) await this.change(this.trash, id, () => removeSession(join(this.trash, id)));
  }

  private move(id: string, from: string, to: string): Promise<void> {
    return this.change(from, id, async () => {
      if (await isSession(join(to, id))) throw new InputError(join(to, id), 'already exists');
      await makePrivateFolder(to);
      await rename(join(from, id), join(to, id));
    });
  }

  private async change(parent: string, id: string, change: (session: SessionFolder) => Promise<void>): Promise<void> {
    const session = this.sessionFolder(id);
    try {
      await session.hold();
      if (!(await isSession(join(parent, id)))) throw new InputError(join(parent, id), 'does not exist');
      await change(session);
    } catch (error) {
      throw explain(error, join(parent, id), 'written');
    } finally {
      await session.release();
    }
  }

  /** Newest first. */
  private async entriesIn(parent: string, search: string): Promise<LibraryEntry[]> {
    try {
      const folders = (await ifExists(readdir(parent, { withFileTypes: true }))) ?? [];
      // A writer takes its hold before it makes its folder, so in this order no new folder passes for a forgotten one.
      const holdOf = await this.holds.survey();
      const words = search.toLowerCase().split(/\s+/);
      const entries: LibraryEntry[] = [];
      for (const { name } of folders.filter((folder) => folder.isDirectory() && !folder.name.startsWith('.'))) {
        const entry = await ifExists(libraryEntryOf(join(parent, name), holdOf(name), words));
        if (entry) entries.push(entry);
      }
      return entries.sort((a, b) => b.savedAt - a.savedAt);
    } catch (error) {
      throw explain(error, parent, 'read');
    }
  }
}

async function isSession(path: string): Promise<boolean> {
  return Boolean((await ifExists(lstat(path)))?.isDirectory() && (await ifExists(lstat(join(path, MANIFEST_FILE)))));
}

async function hasEvidence(path: string): Promise<boolean> {
  const entries = await readdir(path, { recursive: true, withFileTypes: true });
  return entries.some((entry) => !entry.isDirectory() && !/\.(?:json|tmp)$/.test(entry.name));
}

/** One that cannot be read is listed by its folder's name, with the cause. */
async function libraryEntryOf(path: string, hold: HoldState, words: readonly string[]): Promise<LibraryEntry | null> {
  const id = basename(path);
  let manifest: Manifest | null = null;
  let problem: string | null = null;
  try {
    if (!(await isSession(path))) {
      // Killed before its first write was whole. Only an empty folder goes.
      if (!hold.held && (await measure(path)).bytes === 0) await rmdir(path).catch(() => {});
      return null;
    }
    manifest = await new FolderReader(path).readManifest();
    if (manifest.runs.length === 0 && manifest.notes.length === 0 && !(await hasEvidence(path))) {
      // It has only just begun, or was killed before its first byte.
      if (!hold.held) await removeSession(path);
      return null;
    }
  } catch (error) {
    problem = explain(error, path, 'read').message;
  }

  const { name = id, runs = [], notes = [] } = manifest ?? {};
  const runNames = runs.map((run) => run.name);
  const sourceNames = runs.flatMap(({ sources }) => sources.map((source) => source.name));
  const text = [name, ...runNames, ...sourceNames, ...notes.map((note) => note.text)].join('\n').toLowerCase();
  if (!words.every((word) => text.includes(word))) return null;
  const kind = manifest?.comparison ? 'comparison' : manifest?.fleet ? 'fleet' : 'runs';
  return {
    name,
    path,
    id,
    kind,
    ...(await measure(path)),
    runs: runs.length,
    runNames,
    notes: notes.length,
    ...hold,
    problem,
  };
}
