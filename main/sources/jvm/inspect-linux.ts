import { readdir, readFile, readlink, stat } from 'node:fs/promises';
import { obstacleInOptions, splitCommandLine } from './command-line';
import type { Inspection, Obstacle } from './jvm-process';
import { readPerfData } from './perf-data';
import { birthOf, readProcFile } from '../processes';

const SIGQUIT_BIT = 1n << 2n;
const OPTION_VARIABLES = /^(?:JAVA_TOOL_OPTIONS|JDK_JAVA_OPTIONS|_JAVA_OPTIONS)=/;
const JVM_LIBRARY = /^\S+ r.x. [^/\n]*(\/.*\/libjvm\.so)(?: \(deleted\))?$/m;

export async function linuxPids(): Promise<number[]> {
  return (await readdir('/proc')).filter((name) => /^\d+$/.test(name)).map(Number);
}

/** Goes by what the process has mapped, so a stale perf data file can never pass for it. */
export async function inspectOnLinux(pid: number): Promise<Inspection> {
  const birth = await birthOf(pid);
  const status = await readProcFile(pid, 'status');
  if (birth === null || status === null) return 'missing';
  const field = (name: string): string[] => new RegExp(`^${name}:\\s*(.*)$`, 'm').exec(status)?.[1].split(/\s+/) ?? [];
  if (Number(field('Tgid')[0]) !== pid) return 'thread';
  // This also rules out a JVM's child between fork and exec, which has all the JVM's mappings.
  if (field('Threads')[0] === '1') return 'notJvm';

  const isLauncher = field('Name')[0] === 'java';
  const maps = await readProcFile(pid, 'maps');
  const library = JVM_LIBRARY.exec(maps ?? '')?.[1];
  if (maps === null && !isLauncher) return 'forbidden';
  if (maps !== null && library === undefined) return 'notJvm';

  const owner = { uid: Number(field('Uid')[1]), gid: Number(field('Gid')[1]) };
  const root = await rootOf(pid);
  const innerPid = Number(field('NSpid').at(-1) ?? pid);
  const perfPath = new RegExp(`(/.*/hsperfdata_[^/\\n]+/${innerPid})$`, 'm').exec(maps ?? '')?.[1];
  const perfData = perfPath ? await readPerfData(root + perfPath, owner.uid) : null;
  // A program may load the library and never start a VM; its own SIGQUIT handler would then take the signal.
  if (!perfData && !isLauncher && !(await hasVmThread(pid))) return 'notJvm';

  const commandLine = (await readProcFile(pid, 'cmdline'))?.split('\0').slice(0, -1) ?? [];
  const findObstacle = async (): Promise<Obstacle | null> => {
    if (maps === null) return 'forbidden';
    if (maps.includes('/libj9vm')) return 'openJ9';
    const inOptions = obstacleInOptions([
      ...(await optionsInEnvironment(pid)),
      ...splitCommandLine(commandLine).options,
    ]);
    if (inOptions) return inOptions;
    if ((BigInt(`0x${field('SigCgt')[0]}`) & SIGQUIT_BIT) === 0n) return 'unready';
    return field('State')[0] === 'T' ? 'suspended' : null;
  };
  const home = /^(.*)\/lib\/(?:[^/]+\/){1,2}libjvm\.so$/.exec(library ?? '')?.[1] ?? null;
  const user = await userNameOf(owner.uid);
  return { pid, innerPid, birth, owner, user, commandLine, home, root, perfData, obstacle: await findObstacle() };
}

/** A container, a chroot or systemd's PrivateTmp gives the JVM files of its own. */
async function rootOf(pid: number): Promise<string> {
  const viewOf = async (id: number | 'self'): Promise<string> =>
    `${await readlink(`/proc/${id}/ns/mnt`)} ${(await stat(`/proc/${id}/root`)).ino}`;
  return (await viewOf(pid).catch(() => null)) === (await viewOf('self')) ? '' : `/proc/${pid}/root`;
}

async function hasVmThread(pid: number): Promise<boolean> {
  for (const thread of await readdir(`/proc/${pid}/task`).catch(() => [])) {
    if ((await readProcFile(pid, `task/${thread}/comm`)) === 'VM Thread\n') return true;
  }
  return false;
}

async function optionsInEnvironment(pid: number): Promise<string[]> {
  const variables = (await readProcFile(pid, 'environ'))?.split('\0') ?? [];
  return variables
    .filter((variable) => OPTION_VARIABLES.test(variable))
    .flatMap((variable) => variable.replace(OPTION_VARIABLES, '').split(/\s+/));
}

async function userNameOf(uid: number): Promise<string> {
  const accounts = await readFile('/etc/passwd', 'utf8').catch(() => '');
  return new RegExp(`^([^:\\n]+):[^:\\n]*:${uid}:`, 'm').exec(accounts)?.[1] ?? `uid ${uid}`;
}
