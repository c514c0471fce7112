import { createHash, randomBytes } from 'node:crypto';
import { lstat, readlink, rm } from 'node:fs/promises';
import { hostname } from 'node:os';
import { birthOf } from '../sources/processes';
import { ifExists } from '../sources/system-errors';

// A mark in a file's name says which process made it, so that others can tell what a killed one left behind.

const MARK = /stallsight-([0-9a-f]{8})-(\d+)-(\d+)-[0-9a-f]{8}\.(?:tmp|hold)$/;
/** A process on another machine or in another container cannot be asked, so it has to keep touching its files. */
export const SILENCE_MS = 120_000;

let identity: Promise<{ machine: string; birth: number }> | undefined;

function whoAmI(): Promise<{ machine: string; birth: number }> {
  return (identity ??= (async () => {
    const namespace = process.platform === 'linux' ? await ifExists(readlink('/proc/self/ns/pid')) : '';
    const machine = shortHash(`${hostname()} ${namespace}`).slice(0, 8);
    return { machine, birth: (await birthOf(process.pid)) ?? 0 };
  })());
}

export function shortHash(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}

/** The end of a file name that no other has. */
export async function newMark(extension: 'tmp' | 'hold'): Promise<string> {
  const { machine, birth } = await whoAmI();
  return `stallsight-${machine}-${process.pid}-${birth}-${randomBytes(4).toString('hex')}.${extension}`;
}

/** Removes the file if it has a mark and its maker has ended. True if it did. */
export async function removeIfAbandoned(path: string): Promise<boolean> {
  const [, machine, pid, birth] = MARK.exec(path) ?? [];
  if (!machine) return false;
  const abandoned =
    machine === (await whoAmI()).machine
      ? (await birthOf(Number(pid))) !== Number(birth)
      : Date.now() - ((await ifExists(lstat(path)))?.mtimeMs ?? 0) > SILENCE_MS;
  // It may be another user's, or on a read-only disk.
  if (abandoned) await rm(path, { force: true }).catch(() => {});
  return abandoned;
}
