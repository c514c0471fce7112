import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { replaceFile } from './replace-file';

// The library holds logs whole, with whatever a service printed into them.
export const PRIVATE_FOLDER = 0o700;
export const PRIVATE_FILE = 0o600;

export async function makePrivateFolder(path: string): Promise<void> {
  await mkdir(path, { recursive: true, mode: PRIVATE_FOLDER });
}

export async function writePrivately(path: string, content: string | Uint8Array): Promise<void> {
  await makePrivateFolder(dirname(path));
  await replaceFile(path, [content], { mode: PRIVATE_FILE });
}
