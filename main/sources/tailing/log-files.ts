import type { Stats } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { isRotatedFrom } from '../../../app/readers/rotation';
import type { DiskFile } from '../disk-file';
import { closeAll } from '../evidence';
import { ifExists } from '../system-errors';

/** The files that make up one log at any moment: the one of its name, and those rotated out of it. */
export class LogFiles {
  readonly name: string;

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

  private async paths(): Promise<string[]> {
    const folder = dirname(this.path);
    const names = (await ifExists(readdir(folder))) ?? [];
    return names
      .filter((name) => name === this.name || isRotatedFrom(name, this.name))
      .sort()
      .map((name) => join(folder, name));
  }
}
