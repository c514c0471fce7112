import { pathOption } from './jcmd';
import type { Target } from './target';
import { FILES, type WorkFolder } from './work-folder';

export const RECORDING_LIMIT_MB = 32;
export const FIRST_RELEASE_THAT_FLUSHES = 14;

/** The names of the JVM's recordings. Null if it has no flight recorder, or one that is switched off or locked. */
export async function listRecordings(target: Target): Promise<string[] | null> {
  const answer = await target.ask('JFR.check');
  if (!/^(?:No available recordings|Recording \d+: )/m.test(answer)) return null;
  return [...answer.matchAll(/^Recording \d+: name=(\S+)/gm)].map(([, name]) => name);
}

/** With `dumpAtEnd`, the JVM writes the recording out once more when it is stopped or the JVM exits. */
export async function startRecording(target: Target, folder: WorkFolder, dumpAtEnd: boolean): Promise<void> {
  const answer = await target.ask(
    'JFR.start',
    `name=${folder.label}`,
    pathOption('settings', folder.jvmPath(FILES.settings)),
    `maxsize=${RECORDING_LIMIT_MB}m`,
    ...(dumpAtEnd ? ['dumponexit=true', pathOption('filename', folder.jvmPath(FILES.lastDump))] : []),
  );
  if (!answer.includes('Started recording')) throw await target.failure('did not start our flight recording', answer);
}

export async function stopRecording(target: Target, name: string): Promise<void> {
  const answer = await target.ask('JFR.stop', `name=${name}`);
  if (!answer.includes('Stopped recording') && (await listRecordings(target))?.includes(name))
    throw await target.failure('did not stop our flight recording', answer);
}

/** Ends the current chunk, and writes the chunks that end at or after `since`. */
export async function dumpRecording(target: Target, folder: WorkFolder, since: Date | null): Promise<void> {
  const answer = await target.ask(
    'JFR.dump',
    `name=${folder.label}`,
    pathOption('filename', folder.jvmPath(FILES.dump)),
    ...(since ? [`begin=${since.toISOString()}`] : []),
  );
  if (!answer.includes('Dumped recording')) throw await target.failure('did not dump our flight recording', answer);
}

/** The folder in which the JVM keeps the chunks of all its recordings, as the JVM sees it. */
export async function repositoryOf(target: Target): Promise<string> {
  const answer = await target.ask('JFR.configure');
  const path = /^Repository path: (.+)$/m.exec(answer)?.[1];
  if (path === undefined) throw await target.failure('did not name its flight recorder repository', answer);
  return path;
}
