import type { Stats } from 'node:fs';
import { readdir, readlink, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { isRotatedFrom } from '../../../app/readers/rotation';
import type { DiskFile } from '../disk-file';
import { closeAll } from '../evidence';
import { ifExists } from '../system-errors';

/** The files that make up one log at any moment: the one of its name, and those rotated out of it. */
export class LogFiles {
  readonly name: string;
  private folderDate?: number;

  constructor(
    readonly path: string,
    private readonly openFile: (file: string) => Promise<DiskFile>,
  ) {
    this.name = basename(path);
  }

  /** JDK 8 marks the file that it is writing; later JDKs write to the name that they were given. */
  isLive({ name }: DiskFile): boolean {
    return name === this.name || name.endsWith('.current');
  }

  async isAtPath(disk: DiskFile): Promise<boolean> {
    const now = await ifExists(stat(disk.path));
    return now !== null && disk.isSameFileAs(now);
  }

  /** Since the last call. */
  async hasFolderChanged(): Promise<boolean> {
    const before = this.folderDate;
    this.folderDate = (await ifExists(stat(dirname(this.path))))?.ctimeMs;
    return this.folderDate !== before;
  }

  async list(): Promise<(Stats & { path: string })[]> {
    const listed = await Promise.all(
      (await this.paths()).map(async (path) => {
        const stats = await ifExists(stat(path));
        return stats && !stats.isDirectory() ? [Object.assign(stats, { path })] : [];
      }),
    );
    return listed.flat();
  }

  /** Opens them all at one moment: a rotation meanwhile could hide one, so then it starts over. */
  async open(): Promise<DiskFile[]> {
    for (;;) {
      const paths = await this.paths();
      const disks: DiskFile[] = [];
      try {
        for (const path of paths) {
          const disk = await ifExists(this.openFile(path));
          if (disk?.stats.isFile()) disks.push(disk);
          else await disk?.close();
        }
        const stayed = await Promise.all(disks.map((disk) => this.isAtPath(disk)));
        if (stayed.every(Boolean) && (await this.paths()).join() === paths.join()) return disks.splice(0);
      } finally {
        await closeAll(disks);
      }
    }
  }

  /** A log that is a link, as those in `/var/log/containers` are, is rotated where it leads. */
  private async paths(): Promise<string[]> {
    const { path } = this;
    const target = await readlink(path)
      .then(() => realpath(path))
      .catch(() => null);
    const behindLink = target === null ? [] : (await pathsOf(target)).filter((other) => other !== target);
    return [...(await pathsOf(path)), ...behindLink];
  }
}

async function pathsOf(log: string): Promise<string[]> {
  const [folder, logName] = [dirname(log), basename(log)];
  const names = (await ifExists(readdir(folder))) ?? [];
  return names
    .filter((name) => name === logName || isRotatedFrom(name, logName))
    .sort()
    .map((name) => join(folder, name));
}
