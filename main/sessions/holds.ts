import { readdir, rm, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ifExists } from '../sources/system-errors';
import { newMark, removeIfAbandoned, shortHash, SILENCE_MS } from './marks';
import { makePrivateFolder, PRIVATE_FILE } from './private-files';

export type Release = () => Promise<void>;
type Purpose = 'write' | 'record';

export interface HoldState {
  held: 'here' | 'elsewhere' | null;
  recording: boolean;
}

/**
 * Lets one process at a time write a session. A hold is an empty file that names its process, so it
 * lapses the moment that the process dies, and needs no space on a full disk.
 */
export class Holds {
  private readonly own = new Set<string>();

  constructor(private readonly folder: string) {}

  /** Null if another process holds the session. Each announces itself before it looks, so two never both win. */
  async take(id: string, purpose: Purpose): Promise<Release | null> {
    const name = `${shortHash(id)}.${purpose}.${await newMark('hold')}`;
    const path = join(this.folder, name);
    await makePrivateFolder(this.folder);
    await writeFile(path, '', { mode: PRIVATE_FILE, flag: 'wx' });
    this.own.add(name);
    const touch = (): void => void utimes(path, new Date(), new Date()).catch(() => {});
    const heartbeat = setInterval(touch, SILENCE_MS / 4).unref();
    const release = async (): Promise<void> => {
      clearInterval(heartbeat);
      await rm(path, { force: true }).catch(() => {});
    };
    if ((await this.survey())(id).held === 'here') return release;
    await release();
    return null;
  }

  /** Who holds which session now. */
  async survey(): Promise<(id: string) => HoldState> {
    const alive: string[] = [];
    for (const name of (await ifExists(readdir(this.folder))) ?? [])
      if (!(await removeIfAbandoned(join(this.folder, name)))) alive.push(name);
    return (id) => {
      const hash = shortHash(id);
      const names = alive.filter((name) => name.startsWith(hash));
      return {
        held: names.length === 0 ? null : names.every((name) => this.own.has(name)) ? 'here' : 'elsewhere',
        recording: names.some((name) => name.startsWith(`${hash}.record.`)),
      };
    };
  }
}
