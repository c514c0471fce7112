import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { writeFile } from 'atomically';

// The library holds logs whole, with whatever a service printed into them.
export const PRIVATE_FOLDER = 0o700;
export const PRIVATE_FILE = 0o600;

/** Replaces a file in one step, so that a reader or a crash sees either the old or the new. */
export async function writePrivately(path: string, content: string | Uint8Array): Promise<void> {
  await mkdir(dirname(path), { recursive: true, mode: PRIVATE_FOLDER });
  await writeFile(path, content, { mode: PRIVATE_FILE });
}
