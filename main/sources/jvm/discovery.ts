import type { LocalJvm } from '../../../app/api/jvms';
import { collectorOf, nameOf, versionOf } from './describe';
import { findJcmd } from './find-jcmd';
import { candidatePids, inspect } from './inspect';
import type { JvmProcess } from './jvm-process';
import { refusal } from './target';

const JCMD_NAMES = ['jcmd', 'sun.tools.jcmd.JCmd'];

/** This machine's JVMs, by pid. None of them is attached or signalled. */
export async function listJvms(): Promise<LocalJvm[]> {
  const jvms: LocalJvm[] = [];
  for (const pid of await candidatePids()) {
    const found = await inspect(pid);
    if (typeof found !== 'string' && !JCMD_NAMES.includes(nameOf(found))) jvms.push(await localJvmOf(found));
  }
  return jvms.sort((a, b) => a.pid - b.pid);
}

/** The JVM with this pid, or an `InputError` that says why there is none. */
export async function findJvm(pid: number): Promise<LocalJvm> {
  const found = await inspect(pid);
  if (typeof found === 'string') throw refusal(pid, found);
  return localJvmOf(found);
}

async function localJvmOf(jvm: JvmProcess): Promise<LocalJvm> {
  const obstacle = jvm.obstacle ?? ((await findJcmd(jvm)) === null ? 'noJcmd' : null);
  return {
    pid: jvm.pid,
    name: nameOf(jvm),
    version: await versionOf(jvm),
    collector: collectorOf(jvm),
    user: jvm.user,
    obstacle: obstacle && refusal(jvm.pid, obstacle).message,
  };
}
