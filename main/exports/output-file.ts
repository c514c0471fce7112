import { open, stat } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { InputError } from '../../app/errors';
import { replaceFile } from '../sessions/replace-file';
import { explain } from '../sources/system-errors';

const HEAD_BYTES = 1024;

/** A kind of file that we write, and so may replace. */
export interface OutputKind {
  /** "a session" */
  what: string;
  /** Given the first bytes of a file. */
  isOurs(head: string): boolean;
}

/** Whether nothing would be lost by writing there but an earlier output of this kind. */
export async function isReplaceable(path: string, kind: OutputKind): Promise<boolean> {
  // Where the path cannot be looked at, writing fails too, and names the cause.
  const stats = await stat(path).catch(() => null);
  if (!stats) return true;
  if (!stats.isFile()) return false;
  if (stats.size === 0) return true;
  const handle = await open(path).catch(() => null);
  if (!handle) return false;
  try {
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(HEAD_BYTES), 0, HEAD_BYTES, 0);
    return kind.isOurs(buffer.toString('utf8', 0, bytesRead));
  } finally {
    await handle.close();
  }
}

/** `--html gc.log`, or the option before a pattern, is a slip that must not cost a log. */
export async function checkOutput(path: string, kind: OutputKind, writer: string): Promise<void> {
  if (path === '' || path === '-') throw new InputError(writer, 'needs the path of a file');
  if (!(await isReplaceable(path, kind)))
    throw new InputError(path, `exists and is not ${kind.what}, so ${writer} leaves it alone`);
}

/** An earlier file stays whole until the new one is. */
export async function writeOutput(path: string, chunks: Iterable<string>, signal?: AbortSignal): Promise<void> {
  try {
    await replaceFile(path, Readable.from(chunks), { signal });
  } catch (error) {
    signal?.throwIfAborted();
    throw explain(error, path, 'written');
  }
}

/** A write for each row would cost more than making it. */
export function* inBatches<Item>(
  items: Iterable<Item>,
  size: number,
  text: (batch: Item[]) => string,
): Generator<string> {
  let batch: Item[] = [];
  for (const item of items) {
    if (batch.push(item) < size) continue;
    yield text(batch);
    batch = [];
  }
  yield text(batch);
}
