import { readdir, readFile, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { LibraryEntry } from '../../app/api';
import { evidencePath, fileListPath, MANIFEST_FILE } from '../../app/session/layout';
import { parseFileList, parseManifest, type FileList, type Manifest } from '../../app/session/manifest';
import type { EvidenceFile } from '../sources/evidence';
import { ifExists } from '../sources/system-errors';
import { writePrivately } from './private-files';
import { RecordedFile } from './recorded-file';
import type { StoredSession } from './stored-session';

/** The sessions that the user has kept, a folder each. */
export class Library {
  readonly folder: string;

  constructor(home: string) {
    this.folder = join(home, 'sessions');
  }

  sessionFolder(id: string): SessionFolder {
    return new SessionFolder(join(this.folder, id));
  }

  /** Newest first. One that cannot be read is listed by its folder's name, and says why when opened. */
  async list(): Promise<LibraryEntry[]> {
    const entries: LibraryEntry[] = [];
    for (const folder of (await ifExists(readdir(this.folder, { withFileTypes: true }))) ?? []) {
      const session = this.sessionFolder(folder.name);
      const stats = folder.isDirectory() ? await ifExists(stat(join(session.path, MANIFEST_FILE))) : null;
      if (!stats) continue;
      const manifest = await session.readManifest().catch(() => null);
      entries.push({
        name: manifest?.name ?? folder.name,
        path: session.path,
        savedAt: stats.mtimeMs,
        runs: manifest?.runs.length ?? 0,
      });
    }
    return entries.sort((a, b) => b.savedAt - a.savedAt);
  }
}

export class SessionFolder implements StoredSession {
  constructor(readonly path: string) {}

  async readManifest(): Promise<Manifest> {
    return parseManifest(await readFile(join(this.path, MANIFEST_FILE), 'utf8'), this.path);
  }

  async filesOf(sourceId: string): Promise<EvidenceFile[] | null> {
    const json = await ifExists(readFile(join(this.path, fileListPath(sourceId)), 'utf8'));
    if (json === null) return null;
    const files = parseFileList(json, this.path);
    return Promise.all(
      files.map((file, index) =>
        RecordedFile.open(join(this.path, evidencePath(sourceId, index)), file.name, file.blankedUnreadLines),
      ),
    );
  }

  writeManifest(manifest: Manifest): Promise<void> {
    return writePrivately(join(this.path, MANIFEST_FILE), JSON.stringify(manifest, null, 2));
  }

  writeFileList(sourceId: string, files: readonly EvidenceFile[]): Promise<void> {
    const list: FileList = files.map(({ name, blankedUnreadLines = 0 }) => ({ name, blankedUnreadLines }));
    return writePrivately(join(this.path, fileListPath(sourceId)), JSON.stringify(list));
  }

  createFile(sourceId: string, index: number, name: string, blankedUnreadLines = 0): RecordedFile {
    return new RecordedFile(join(this.path, evidencePath(sourceId, index)), name, blankedUnreadLines);
  }

  /** For a recording that was cancelled before it became part of the session. */
  discardSource(sourceId: string): Promise<void> {
    return rm(dirname(join(this.path, fileListPath(sourceId))), { recursive: true, force: true });
  }

  /** For a session that was never saved. */
  discard(): Promise<void> {
    return rm(this.path, { recursive: true, force: true });
  }

  /** The list comes last, so a source is either whole or known to be missing. */
  async copySource(sourceId: string, files: readonly EvidenceFile[]): Promise<EvidenceFile[]> {
    const copies: EvidenceFile[] = [];
    for (const [index, file] of files.entries()) {
      const copy = this.createFile(sourceId, index, file.name, file.blankedUnreadLines);
      try {
        for await (const chunk of file.read()) await copy.append(chunk);
      } finally {
        await copy.close();
      }
      copies.push(copy);
    }
    await this.writeFileList(sourceId, copies);
    return copies;
  }
}
