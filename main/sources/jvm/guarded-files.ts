import { constants } from 'node:fs';
import { open, type FileHandle } from 'node:fs/promises';
import { InputError } from '../../../app/errors';
import { DiskFile } from '../disk-file';

// A JVM's files are in the hands of its user, who may have fewer rights than we do.

const { O_RDONLY, O_DIRECTORY, O_NOFOLLOW, O_NONBLOCK } = constants;

/** Opens a plain file of the given user. It follows no link, and a named pipe cannot make it wait. */
export async function openOwnedFile(path: string, uid?: number): Promise<DiskFile> {
  const file = await DiskFile.open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
  if (file.stats.isFile() && (uid === undefined || file.stats.uid === uid)) return file;
  await file.close();
  throw new InputError(path, 'is not a file that the JVM wrote');
}

/** The start of such a file. Null if it is gone, is not ours to read, or is something else. */
export async function readOwnedFile(path: string, maxBytes: number, uid?: number): Promise<Buffer | null> {
  const file = await openOwnedFile(path, uid).catch(() => null);
  try {
    return file && (await file.bytesAt(0, Math.min(maxBytes, file.storedBytes)));
  } finally {
    await file?.close();
  }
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
