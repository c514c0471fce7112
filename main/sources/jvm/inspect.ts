import { obstacleInOptions } from './command-line';
import { inspectOnLinux, linuxPids } from './inspect-linux';
import { inspectPortably, portablePids } from './inspect-portable';
import type { Inspection, JvmProcess, Obstacle } from './jvm-process';
import { textCounter, type PerfData } from './perf-data';

const HAS_PROC = process.platform === 'linux';

export function candidatePids(): Promise<number[]> {
  return HAS_PROC ? linuxPids() : portablePids();
}

/** Finds out what runs under a pid, without signalling it. */
export async function inspect(pid: number): Promise<Inspection> {
  // To jcmd, 0 means every JVM on the machine.
  if (!Number.isSafeInteger(pid) || pid <= 0) return 'missing';
  const found = await (HAS_PROC ? inspectOnLinux(pid) : inspectPortably(pid));
  if (typeof found === 'string') return found;
  return { ...found, obstacle: found.obstacle ?? obstacleInRights(found) ?? obstacleInPerfData(found.perfData) };
}

function obstacleInRights({ owner }: JvmProcess): Obstacle | null {
  const ourUid = process.geteuid?.();
  return owner === null || ourUid === 0 || ourUid === owner.uid ? null : 'forbidden';
}

function obstacleInPerfData(perfData: PerfData | null): Obstacle | null {
  if (!perfData) return null;
  if (!perfData.get('sun.rt.vmInitDoneTime')) return 'unready';
  if (textCounter(perfData, 'sun.rt.jvmCapabilities')?.startsWith('0')) return 'disabled';
  return obstacleInOptions(textCounter(perfData, 'java.rt.vmArgs')?.split(' ') ?? []);
}
