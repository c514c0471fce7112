import { chown, mkdir, readdir, realpath, rmdir, unlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { InputError } from '../../../app/errors';
import { explain, ifExists } from '../system-errors';
import { pinFolder, type PinnedFolder } from './guarded-files';
import type { JvmProcess } from './jvm-process';
import { isAbandoned, jvmPidOf } from './labels';
import { birthOf } from '../processes';

export const FILES = { log: 'gc.log', settings: 'settings.jfc', dump: 'dump.jfr', lastDump: 'last.jfr' } as const;

/** HotSpot on Linux needs /tmp for attaching, whatever TMPDIR says, so every JVM that we can reach has one. */
const TEMP = process.platform === 'linux' ? '/tmp' : tmpdir();

/** The folder in the JVM's own /tmp through which files pass. Only the JVM's user and root can enter it. */
export class WorkFolder {
  private constructor(
    readonly label: string,
    private readonly temp: PinnedFolder,
    private readonly folder: PinnedFolder,
  ) {}

  static async create(jvm: JvmProcess, label: string, settings: string): Promise<WorkFolder> {
    let temp: PinnedFolder | null = null;
    let made: WorkFolder | null = null;
    try {
      temp = await pinTemp(jvm);
      await mkdir(join(temp.path, label), { mode: 0o700 });
      made = new WorkFolder(label, temp, await pinFolder(join(temp.path, label)));
      await made.handOver(jvm, settings);
      return made;
    } catch (error) {
      await (made ? made.remove() : temp?.handle?.close())?.catch(() => {});
      throw explain(error, `The folder ${TEMP} of process ${jvm.pid}`, 'written');
    }
  }

  ourPath(name: string): string {
    return join(this.folder.path, name);
  }

  jvmPath(name: string): string {
    return join(TEMP, this.label, name);
  }

  async remove(): Promise<void> {
    try {
      await removeFolder(this.temp, this.label, this.folder);
    } finally {
      await this.temp.handle?.close();
    }
  }

  /** We write only while the folder is still ours alone. */
  private async handOver({ owner }: JvmProcess, settings: string): Promise<void> {
    const { handle } = this.folder;
    if (handle && (await handle.stat()).uid !== process.geteuid?.())
      throw new InputError(this.jvmPath(''), 'was replaced as soon as it was made');
    await writeFile(this.ourPath(FILES.settings), settings, { flag: 'wx' });
    if (!owner || owner.uid === process.geteuid?.()) return;
    await chown(this.ourPath(FILES.settings), owner.uid, owner.gid);
    await handle?.chown(owner.uid, owner.gid);
  }
}

/** Removes what crashed Stallsights left for this JVM, and for JVMs that have exited. Other JVMs still write to theirs. */
export async function removeAbandonedFolders(jvm: JvmProcess): Promise<void> {
  const temp = await pinTemp(jvm);
  try {
    for (const name of await readdir(temp.path)) {
      if (!(await isAbandoned(name))) continue;
      if (jvmPidOf(name) !== jvm.pid && (await birthOf(jvmPidOf(name))) !== null) continue;
      // It may be another user's, or a link that only poses as ours.
      await pinFolder(join(temp.path, name))
        .then((folder) => removeFolder(temp, name, folder))
        .catch(() => {});
    }
  } finally {
    await temp.handle?.close();
  }
}

/** A link in a container's files would be resolved among ours, so only our own /tmp may be one. */
async function pinTemp({ root }: JvmProcess): Promise<PinnedFolder> {
  return pinFolder(root === '' ? await realpath(TEMP) : root + TEMP);
}

/** Takes only files with our names and never descends, so nothing planted in the folder can lead it elsewhere. */
async function removeFolder(temp: PinnedFolder, name: string, folder: PinnedFolder): Promise<void> {
  try {
    for (const file of (await ifExists(readdir(folder.path))) ?? []) {
      if (Object.values(FILES).some((ours) => file.startsWith(ours))) await ifExists(unlink(join(folder.path, file)));
    }
    await ifExists(rmdir(join(temp.path, name)));
  } finally {
    await folder.handle?.close();
  }
}
