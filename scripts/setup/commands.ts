import { spawnSync, type SpawnSyncOptions } from 'node:child_process';

/** Runs a command and returns its output. A failure throws, with the last that the command said. */
export function output(command: string, args: readonly string[], options: SpawnSyncOptions = {}): string {
  const { status, error, stdout, stderr } = spawnSync(command, args, {
    maxBuffer: 1 << 28,
    ...options,
    encoding: 'utf8',
  });
  if (status !== 0)
    throw new Error(`${command} failed: ${error?.message ?? stderr.trim().split('\n').slice(-3).join('\n')}`);
  return stdout;
}

export function isOnPath(command: string): boolean {
  return spawnSync(command, ['--help'], { stdio: 'ignore' }).error === undefined;
}
