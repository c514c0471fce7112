import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** The global set-up of both test runners: all that a run and its processes put in the temporary folder goes with it. */
export default function setUpScratch() {
  const folder = mkdtempSync(join(tmpdir(), 'stallsight-'));
  Object.assign(process.env, { TMPDIR: folder, TEMP: folder, TMP: folder });
  return () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}

/** Every file under a folder, by its path there. */
export function contentsOf(folder: string): Record<string, Buffer> {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  const files = names.filter((name) => statSync(join(folder, name)).isFile());
  return Object.fromEntries(files.map((name) => [name, readFileSync(join(folder, name))]));
}

export function scratchFolder(): string {
  return mkdtempSync(join(tmpdir(), 'stallsight-test-'));
}
