import { basename, dirname } from 'node:path';
import { isAbandoned } from './labels';
import { removeLog } from './log-output';
import { stopRecording } from './recording';
import type { Target } from './target';
import { removeAbandonedFolders } from './work-folder';

/** Undoes what a Stallsight that was killed left in this JVM. One that still runs keeps its own. */
export async function removeLeftovers(
  target: Target,
  logFiles: readonly string[],
  recordings: readonly string[],
): Promise<void> {
  for (const path of logFiles) if (await isAbandoned(basename(dirname(path)))) await removeLog(target, path);
  for (const name of recordings) if (await isAbandoned(name)) await stopRecording(target, name);
  await removeAbandonedFolders(target.jvm);
}
