import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fixtures } from './report';

const NOT_SAMPLES = /^(?:sessions|repeated)\/|README|\.(?:ts|jfc)$/;

/** Every fixture that a reader reads, as a path under test/fixtures. A new one is tested without being listed. */
export const samples = readdirSync(fixtures, { recursive: true, encoding: 'utf8' })
  .map((path) => path.replaceAll('\\', '/'))
  .filter((path) => !NOT_SAMPLES.test(path) && statSync(join(fixtures, path)).isFile())
  .sort();

/** The names of the samples in one folder of test/fixtures. */
export function samplesIn(folder: string): string[] {
  return samples.filter((path) => path.startsWith(`${folder}/`)).map((path) => path.slice(folder.length + 1));
}
