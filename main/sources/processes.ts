import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { codeOf } from './system-errors';

const PS_TIMEOUT_MS = 5000;
/** In /proc/PID/stat, counted from the state, which follows the name. */
const START_TIME_FIELD = 19;

/**
 * What tells a process from a later one with its pid; null if it has exited. It is the start time: in clock ticks
 * on Linux and epoch milliseconds on macOS. Windows has no cheap way to ask, and gives 0.
 */
export async function birthOf(pid: number): Promise<number | null> {
  if (process.platform === 'linux') {
    const stat = await readProcFile(pid, 'stat');
    if (stat === null) return null;
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return /^[ZX]/.test(fields[0]) ? null : Number(fields[START_TIME_FIELD]);
  }
  if (!exists(pid)) return null;
  if (process.platform === 'win32') return 0;
  try {
    const options = { env: { LC_ALL: 'C', TZ: 'UTC' }, timeout: PS_TIMEOUT_MS };
    const { stdout } = await promisify(execFile)('/bin/ps', ['-o', 'lstart=', '-p', String(pid)], options);
    return Date.parse(`${stdout.trim()} UTC`);
  } catch (error) {
    if (exists(pid)) throw error;
    return null;
  }
}

/** Null if the process has gone, or the file is not ours to read. */
export async function readProcFile(pid: number, name: string): Promise<string | null> {
  try {
    return await readFile(`/proc/${pid}/${name}`, 'utf8');
  } catch (error) {
    if (['ENOENT', 'ESRCH', 'EACCES', 'EPERM'].includes(codeOf(error) ?? '')) return null;
    throw error;
  }
}

/** Signal 0 only asks: nothing reaches the process. */
function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}
