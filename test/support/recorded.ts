import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The text of the files in a library, or of those whose names end so. Evidence that is still growing is `.raw`. */
export function contentsOf(home: string, ending = ''): string {
  return readdirSync(home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name.endsWith(ending))
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'))
    .join('\n');
}
