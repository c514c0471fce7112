import { lstat, readdir } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Inspection } from './jvm-process';
import { readPerfData, textCounter } from './perf-data';
import { birthOf } from '../processes';

// Without /proc (macOS, Windows) a JVM is known by its perf data file alone.

const FOLDER_PREFIX = 'hsperfdata_';

interface PerfFile {
  pid: number;
  user: string;
  path: string;
}

export async function portablePids(): Promise<number[]> {
  return [...new Set((await perfFiles()).map(({ pid }) => pid))];
}

export async function inspectPortably(pid: number): Promise<Inspection> {
  const birth = await birthOf(pid);
  if (birth === null) return 'missing';
  for (const { user, path } of (await perfFiles()).filter((file) => file.pid === pid)) {
    const stats = await lstat(path).catch(() => null);
    const perfData = await readPerfData(path);
    // A process born after the VM began has only inherited the pid of a JVM that crashed.
    if (!stats || !perfData || !(birth <= Number(perfData.get('sun.rt.createVmBeginTime')))) continue;
    const owner = process.platform === 'win32' ? null : { uid: stats.uid, gid: stats.gid };
    const home = textCounter(perfData, 'java.property.java.home');
    return { pid, innerPid: pid, birth, owner, user, commandLine: [], home, root: '', perfData, obstacle: null };
  }
  return 'notJvm';
}

async function perfFiles(): Promise<PerfFile[]> {
  const files: PerfFile[] = [];
  for (const folder of (await readdir(tmpdir())).filter((name) => name.startsWith(FOLDER_PREFIX))) {
    const user = folder.slice(FOLDER_PREFIX.length);
    for (const name of await readdir(join(tmpdir(), folder)).catch(() => [])) {
      if (/^[1-9]\d*$/.test(name)) files.push({ pid: Number(name), user, path: join(tmpdir(), folder, name) });
    }
  }
  return files;
}
