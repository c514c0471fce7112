import { InputError, messageOf } from '../../app/errors';

const CAUSES: Readonly<Record<string, string | undefined>> = {
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  ENOENT: 'its folder does not exist',
  ENOTDIR: 'part of its path is not a folder',
  EISDIR: 'it is a folder',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the limit on the size of a file is reached',
  EROFS: 'the file system is read-only',
  EMFILE: 'too many files are open',
  ELOOP: 'its links form a loop',
};

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | null)?.code;
}

/** Turns a failed file operation into a sentence that names the file and the cause. */
export function explain(error: unknown, path: string, verb: 'read' | 'written'): InputError {
  if (error instanceof InputError) return error;
  if (verb === 'read' && codeOf(error) === 'ENOENT') return new InputError(path, 'does not exist');
  return new InputError(path, `cannot be ${verb}: ${CAUSES[codeOf(error) ?? ''] ?? messageOf(error)}`);
}

/** For `catch`: throws the same. */
export function explaining(path: string, verb: 'read' | 'written'): (error: unknown) => never {
  return (error) => {
    throw explain(error, path, verb);
  };
}

/** Null where the file does not exist, as when rotation has just moved it. */
export async function ifExists<Value>(operation: Promise<Value>): Promise<Value | null> {
  try {
    return await operation;
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return null;
    throw error;
  }
}
