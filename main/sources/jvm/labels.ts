import { randomBytes } from 'node:crypto';
import { stat } from 'node:fs/promises';
import { birthOf } from '../processes';

// A label names one attachment's folder and recording, and is part of its log's path. It says which process made
// it, so a later Stallsight can tell what a crash left behind from what is still in use.

const LABEL = /^stallsight-(?<jvm>\d+)-(?<namespace>\d+)-(?<maker>\d+)-(?<birth>\d+)-[0-9a-f]{12}$/;

export async function newLabel(jvmPid: number): Promise<string> {
  const maker = [await pidNamespace(), process.pid, await birthOf(process.pid)];
  return ['stallsight', jvmPid, ...maker, randomBytes(6).toString('hex')].join('-');
}

/** Whether the text is a label, and the Stallsight that made it is known to be gone. */
export async function isAbandoned(text: string): Promise<boolean> {
  const parts = LABEL.exec(text)?.groups;
  // The pids of another container mean nothing here.
  if (!parts || Number(parts.namespace) !== (await pidNamespace())) return false;
  return (await birthOf(Number(parts.maker))) !== Number(parts.birth);
}

export function jvmPidOf(label: string): number {
  return Number(LABEL.exec(label)?.groups?.jvm);
}

async function pidNamespace(): Promise<number> {
  return (await stat('/proc/self/ns/pid').catch(() => null))?.ino ?? 0;
}
