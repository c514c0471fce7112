import { constants } from 'node:fs';
import { access, stat } from 'node:fs/promises';
import { delimiter, isAbsolute, join } from 'node:path';
import { jdkOf } from './describe';
import type { JvmProcess } from './jvm-process';

const PROGRAM = process.platform === 'win32' ? 'jcmd.exe' : 'jcmd';

/** The jcmd of the JVM's own JDK, else of JAVA_HOME, else on PATH. */
export async function findJcmd(jvm: JvmProcess): Promise<string | null> {
  const { JAVA_HOME, PATH = '' } = process.env;
  const folders = [await ownBinFolder(jvm), JAVA_HOME && join(JAVA_HOME, 'bin'), ...PATH.split(delimiter)];
  for (const folder of folders) {
    if (folder && isAbsolute(folder) && (await isProgram(join(folder, PROGRAM)))) return join(folder, PROGRAM);
  }
  return null;
}

async function ownBinFolder(jvm: JvmProcess): Promise<string | null> {
  if (jvm.home === null) return null;
  const folder = join(jdkOf(jvm.home), 'bin');
  if (jvm.root === '') return folder;
  // A program from inside a container is never run outside it, so the JDK must be one that we see too.
  const [ours, theirs] = await Promise.all([folder, jvm.root + folder].map((path) => stat(path).catch(() => null)));
  return ours !== null && ours.dev === theirs?.dev && ours.ino === theirs.ino ? folder : null;
}

function isProgram(path: string): Promise<boolean> {
  return access(path, constants.X_OK).then(
    () => true,
    () => false,
  );
}
