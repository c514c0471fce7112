import { createWriteStream } from 'node:fs';
import { readdir, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { ifExists } from '../sources/system-errors';
import { newMark, removeIfAbandoned } from './marks';

type Chunk = string | Uint8Array;

/**
 * Replaces a file in one step, so that a reader, a crash or a full disk leaves either the old or the new.
 * It clears away what killed writers left in the same folder. Without `mode`, the file keeps its own.
 */
export async function replaceFile(
  path: string,
  chunks: readonly Chunk[] | AsyncIterable<Chunk>,
  { mode, signal }: { mode?: number; signal?: AbortSignal } = {},
): Promise<void> {
  const folder = dirname(path);
  for (const name of await readdir(folder).catch(() => [])) await removeIfAbandoned(join(folder, name));
  mode ??= (await ifExists(stat(path)))?.mode;
  const temporary = join(folder, `.${await newMark('tmp')}`);
  const file = createWriteStream(temporary, { flags: 'wx', flush: true, mode });
  const closed = new Promise<void>((resolve) => file.once('close', resolve));
  try {
    await pipeline(chunks, file, { signal });
    await rename(temporary, path);
  } catch (error) {
    // A file that is still being opened would appear after its removal.
    file.destroy();
    await closed;
    await rm(temporary, { force: true }).catch(() => {});
    throw error;
  }
}
