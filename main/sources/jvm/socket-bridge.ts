import { lchown, lstat, open, readlink, stat, symlink, unlink } from 'node:fs/promises';
import { join } from 'node:path';
import { codeOf, explaining, ifExists } from '../system-errors';
import { pinFolder } from './guarded-files';
import type { JvmProcess } from './jvm-process';

// A JVM listens on a socket in its /tmp. Where that is not our /tmp (systemd's PrivateTmp, a container), many
// versions of jcmd look in the wrong one, and their repeated SIGQUITs fill the service's output with thread dumps.
// A link in our /tmp leads every version to the socket.

const linkOf = ({ pid }: JvmProcess): string => `/tmp/.java_pid${pid}`;
const socketOf = ({ root, innerPid }: JvmProcess): string => `${root}/tmp/.java_pid${innerPid}`;

/** Runs one jcmd call so that it finds the JVM's socket. The link stays, for other clients, until `removeBridge`. */
export async function overBridge<Result>(jvm: JvmProcess, call: () => Promise<Result>): Promise<Result> {
  if (!(await hasOwnTemp(jvm))) return call();
  const withdraw = await addLink(jvm)
    .then(() => askToListen(jvm))
    .catch(explaining(`The folder /tmp of process ${jvm.pid}`, 'written'));
  try {
    return await call();
  } finally {
    await withdraw?.();
  }
}

export async function removeBridge(jvm: JvmProcess): Promise<void> {
  if (jvm.root !== '' && (await readlink(linkOf(jvm)).catch(() => null)) === socketOf(jvm))
    await ifExists(unlink(linkOf(jvm)));
}

async function hasOwnTemp({ root }: JvmProcess): Promise<boolean> {
  if (root === '') return false;
  const [ours, theirs] = await Promise.all([stat('/tmp'), ifExists(stat(`${root}/tmp`))]);
  return theirs !== null && (ours.dev !== theirs.dev || ours.ino !== theirs.ino);
}

async function addLink(jvm: JvmProcess): Promise<void> {
  const isNew = await unlessExists(symlink(socketOf(jvm), linkOf(jvm)).then(() => true));
  // The kernel may refuse to follow another user's link in /tmp.
  if (isNew && jvm.owner) await lchown(linkOf(jvm), jvm.owner.uid, jvm.owner.gid);
}

/** Leaves the file by which a JVM knows that SIGQUIT means "listen", and returns what removes it. */
async function askToListen(jvm: JvmProcess): Promise<(() => Promise<void>) | null> {
  if (await ifExists(lstat(socketOf(jvm)))) return null;
  const temp = await pinFolder(`${jvm.root}/tmp`);
  const path = join(temp.path, `.attach_pid${jvm.innerPid}`);
  try {
    const file = await unlessExists(open(path, 'wx', 0o600));
    try {
      if (jvm.owner) await file?.chown(jvm.owner.uid, jvm.owner.gid);
    } finally {
      await file?.close();
    }
  } catch (error) {
    await temp.handle?.close();
    throw error;
  }
  return async () => {
    await unlink(path).catch(() => {});
    await temp.handle?.close();
  };
}

async function unlessExists<Value>(creation: Promise<Value>): Promise<Value | null> {
  try {
    return await creation;
  } catch (error) {
    if (codeOf(error) === 'EEXIST') return null;
    throw error;
  }
}
