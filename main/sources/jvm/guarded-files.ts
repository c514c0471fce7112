import { constants } from 'node:fs';
import { open, type FileHandle } from 'node:fs/promises';
import { InputError } from '../../../app/errors';

// A JVM's files are in the hands of its user, who may have fewer rights than we do.

const { O_RDONLY, O_DIRECTORY, O_NOFOLLOW, O_NONBLOCK } = constants;

/** Opens a plain file of the given user. It follows no link, and a named pipe cannot make it wait. */
export async function openOwnedFile(path: string, uid: number | null): Promise<FileHandle> {
  const handle = await open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
  const stats = await handle.stat();
  if (stats.isFile() && (uid === null || stats.uid === uid)) return handle;
  await handle.close();
  throw new InputError(path, 'is not a file that the JVM wrote');
}

/** A folder held open. On Linux `path` leads to it whatever takes its name later, and after the JVM has gone. */
export interface PinnedFolder {
  readonly path: string;
  /** Null on Windows. */
  readonly handle: FileHandle | null;
}

export async function pinFolder(path: string): Promise<PinnedFolder> {
  if (process.platform === 'win32') return { path, handle: null };
  const handle = await open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
  return { path: process.platform === 'linux' ? `/proc/self/fd/${handle.fd}` : path, handle };
}
