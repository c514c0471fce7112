import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** The global set-up of both test runners: all that a run and its processes put in the temporary folder goes with it. */
export default function setUpScratch() {
  const folder = mkdtempSync(join(tmpdir(), 'stallsight-'));
  Object.assign(process.env, { TMPDIR: folder, TEMP: folder, TMP: folder });
  return () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
