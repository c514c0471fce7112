import { FULL_LOGGING } from '../../../app/logging-flags';
import { pathOption } from './jcmd';
import type { Target } from './target';

// Never `VM.log disable`, which removes the user's logs too, and never name an output of theirs, which resets it.

const FILE_MB = 8;
const ROTATED_FILES = 2;
export const LOG_LIMIT_MB = FILE_MB * (ROTATED_FILES + 1);

const [, SELECTORS, , DECORATORS] = FULL_LOGGING.split(':');

/** The files that the JVM logs to. Null if it has no VM.log, as on JDK 8. */
export async function listLogFiles(target: Target): Promise<string[] | null> {
  const answer = await target.ask('VM.log', 'list');
  if (answer.includes('Unknown diagnostic command')) return null;
  if (!answer.includes('Log output configuration')) throw await target.failure('did not list its logs', answer);
  return [...answer.matchAll(/^ *#\d+: file=(.+?) all=/gm)].map(([, path]) => path);
}

export async function addLog(target: Target, path: string): Promise<void> {
  const answer = await target.ask(
    'VM.log',
    pathOption('output', path),
    `what=${SELECTORS}`,
    `decorators=${DECORATORS}`,
    `output_options=filecount=${ROTATED_FILES},filesize=${FILE_MB}m`,
  );
  if (!(await listLogFiles(target))?.includes(path)) throw await target.failure('did not add our GC log', answer);
}

/** Does nothing if the JVM has no such output: naming one would create it. */
export async function removeLog(target: Target, path: string): Promise<void> {
  const isListed = async (): Promise<boolean> => (await listLogFiles(target))?.includes(path) === true;
  if (!(await isListed())) return;
  const answer = await target.ask('VM.log', pathOption('output', path), 'what=all=off');
  if (await isListed()) throw await target.failure('did not remove our GC log', answer);
}
