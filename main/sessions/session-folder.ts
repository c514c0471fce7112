import type { Stats } from 'node:fs';
import { lstat, readdir, rm } from 'node:fs/promises';
import { basename, dirname, join, posix } from 'node:path';
import { InputError } from '../../app/errors';
import { evidencePath, fileListPath, MANIFEST_FILE } from '../../app/session/layout';
import { idSchema, parseManifest, type FileList, type Manifest } from '../../app/session/manifest';
import { DiskFile } from '../sources/disk-file';
import type { EvidenceFile } from '../sources/evidence';
import type { UnpackBudget } from '../sources/unpack-budget';
import { ifExists } from '../sources/system-errors';
import type { Holds, Release } from './holds';
import { removeIfAbandoned } from './marks';
import { writePrivately } from './private-files';
import { RecordedFile } from './recorded-file';
import { descriptionIn, fileListIn, listed, type StoredSession } from './stored-session';

const EVIDENCE_FOLDER = 'evidence';
const HALF_COPIED = 'is incomplete: Stallsight ended while copying it into the library';

/** Reads a session's folder, whoever made it. It follows no link, so it reads nothing outside. */
export class FolderReader implements StoredSession {
  /** `budget` is for a folder from elsewhere. What we recorded ourselves opens however well it was compressed. */
  constructor(
    readonly path: string,
    private readonly budget?: UnpackBudget,
  ) {}

  /** A source that was still catching up is not in the stored manifest, and comes back in a run of its own. */
  async readManifest(): Promise<Manifest> {
    const manifest = await this.storedManifest();
    const known = new Set(manifest.runs.flatMap(({ sources }) => sources.map(({ id }) => id)));
    const ids = (await this.inspect(EVIDENCE_FOLDER)) ? await readdir(join(this.path, EVIDENCE_FOLDER)) : [];
    const sources = [];
    for (const id of ids.filter((id) => !known.has(id) && idSchema.safeParse(id).success)) {
      const newest = (await this.fileList(id))?.at(-1);
      if (newest) sources.push({ id, name: newest.name, offsetMs: null });
    }
    if (sources.length > 0) manifest.runs.push({ id: sources[0].id, name: sources[0].name, sources });
    return manifest;
  }

  async storedManifest(): Promise<Manifest> {
    const json = await this.description(MANIFEST_FILE);
    if (json === null) throw new InputError(this.path, 'does not exist');
    return parseManifest(json, this.path);
  }

  async filesOf(sourceId: string): Promise<EvidenceFile[] | null> {
    const list = await this.fileList(sourceId);
    if (!list) return null;
    const files: EvidenceFile[] = [];
    for (const [index, { name, blankedUnreadLines, damage }] of list.entries()) {
      const path = join(this.path, evidencePath(sourceId, index));
      // A portable file that was unzipped has plain files where the library has blocks.
      const file = (await this.inspect(evidencePath(sourceId, index)))?.isFile()
        ? await DiskFile.open(path)
        : await new RecordedFile(path, name).load(this.budget?.guard(this.path));
      files.push(Object.assign(file, { name, blankedUnreadLines, damage }));
    }
    return files;
  }

  private async fileList(sourceId: string): Promise<FileList | null> {
    const json = await this.description(fileListPath(sourceId));
    return json === null ? null : fileListIn(json, this.path);
  }

  private async description(name: string): Promise<string | null> {
    if (!(await this.inspect(name))) return null;
    const file = await DiskFile.open(join(this.path, name));
    return descriptionIn(file, this.path).finally(() => file.close());
  }

  /** Null if the name is not there. */
  private async inspect(name: string): Promise<Stats | null> {
    if (name.includes('/') && !(await this.inspect(posix.dirname(name)))) return null;
    const stats = await ifExists(lstat(join(this.path, name)));
    if (!stats || stats.isFile() || stats.isDirectory()) return stats;
    throw new InputError(join(this.path, name), 'is a link or a device, which a session may not hold');
  }
}

/** A session of the library. The first write takes a hold on it, which lasts until `release`. */
export class SessionFolder extends FolderReader {
  readonly id: string;
  private holding: Promise<Release | null> | null = null;

  constructor(
    path: string,
    private readonly holds: Holds,
  ) {
    super(path);
    this.id = basename(path);
  }

  /** False if another Stallsight holds it. */
  async tryHold(): Promise<boolean> {
    let held = false;
    try {
      return (held = (await (this.holding ??= this.holds.take(this.id, 'write'))) !== null);
    } finally {
      if (!held) this.holding = null;
    }
  }

  async hold(): Promise<void> {
    if (!(await this.tryHold())) throw this.heldElsewhere();
  }

  async release(): Promise<void> {
    const { holding } = this;
    this.holding = null;
    await (
      await holding?.catch(() => null)
    )?.();
  }

  /** Shows every Stallsight that the session is being recorded, until the result is called. */
  async markRecording(): Promise<Release> {
    const release = await this.holds.take(this.id, 'record');
    if (!release) throw this.heldElsewhere();
    return release;
  }

  async bytes(): Promise<number> {
    return (await measure(this.path)).bytes;
  }

  writeManifest(manifest: Manifest): Promise<void> {
    return this.write(MANIFEST_FILE, JSON.stringify(manifest, null, 2));
  }

  writeFileList(sourceId: string, files: readonly EvidenceFile[]): Promise<void> {
    return this.write(fileListPath(sourceId), JSON.stringify(files.map(listed)));
  }

  /** List the file before appending to it. */
  createFile(sourceId: string, index: number, name: string, blankedUnreadLines = 0): RecordedFile {
    return new RecordedFile(join(this.path, evidencePath(sourceId, index)), name, blankedUnreadLines);
  }

  /** For a recording that was cancelled before it became part of the session. */
  async discardSource(sourceId: string): Promise<void> {
    await this.hold();
    const list = join(this.path, fileListPath(sourceId));
    await rm(list, { force: true });
    await rm(dirname(list), { recursive: true, force: true });
  }

  /** For a session that was never saved. */
  async discard(): Promise<void> {
    await this.hold();
    await removeSession(this.path).finally(() => this.release());
  }

  /** After a crash, what was copied opens and says that it is incomplete. A copy that fails gives its space back. */
  async copySource(sourceId: string, files: readonly EvidenceFile[]): Promise<EvidenceFile[]> {
    const copies: RecordedFile[] = [];
    try {
      for (const [index, file] of files.entries()) {
        const copy = this.createFile(sourceId, index, file.name, file.blankedUnreadLines);
        copy.damage = HALF_COPIED;
        copies.push(copy);
        await this.writeFileList(sourceId, copies);
        try {
          for await (const chunk of file.read()) await copy.append(chunk);
        } finally {
          await copy.close();
        }
        copy.damage = file.damage;
      }
      await this.writeFileList(sourceId, copies);
      return copies;
    } catch (error) {
      await this.discardSource(sourceId);
      throw error;
    }
  }

  private async write(name: string, json: string): Promise<void> {
    await this.hold();
    await writePrivately(join(this.path, name), json);
  }

  private heldElsewhere(): InputError {
    return new InputError(this.path, 'is open in another Stallsight. Close it there first');
  }
}

/** The manifest goes last, so a removal that is cut short leaves nothing unlisted. */
export async function removeSession(path: string): Promise<void> {
  await rm(join(path, EVIDENCE_FOLDER), { recursive: true, force: true });
  await rm(path, { recursive: true, force: true });
}

/** It clears away the half-written files of killed processes as it goes. */
export async function measure(path: string): Promise<{ bytes: number; savedAt: number }> {
  const total = { bytes: 0, savedAt: 0 };
  // What is being compressed or deleted vanishes meanwhile, and what cannot be read says so when it is opened.
  const entries = await readdir(path, { recursive: true, withFileTypes: true }).catch(() => []);
  const files = entries.filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name));
  await Promise.all(
    files.map(async (file) => {
      const stats = (await removeIfAbandoned(file)) ? null : await lstat(file).catch(() => null);
      total.bytes += stats?.size ?? 0;
      total.savedAt = Math.max(total.savedAt, stats?.mtimeMs ?? 0);
    }),
  );
  return total;
}
