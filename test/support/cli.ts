import { spawn, spawnSync, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { join } from 'node:path';
import { scratchFolder } from './scratch';

/** The built command, as `npm run build` leaves it. */
export const CLI = join(import.meta.dirname, '../../out/main/cli.js');

const environment = (home: string) => ({
  ...process.env,
  STALLSIGHT_HOME: home,
  DISPLAY: undefined,
  WAYLAND_DISPLAY: undefined,
});

export function cli(
  args: string[],
  { home = scratchFolder(), input }: { home?: string; input?: string | Uint8Array } = {},
) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
    env: environment(home),
    input,
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });
  return { status, stdout, stderr };
}

/** The first run of a `--json` report. */
export function cliReport(args: string[], options?: Parameters<typeof cli>[1]) {
  const { stdout, stderr, status } = cli(['report', '--json', ...args], options);
  if (status !== 0) throw new Error(stderr);
  return JSON.parse(stdout).runs[0];
}

export function startCli(args: string[], home: string): ChildProcessWithoutNullStreams {
  return spawn(process.execPath, [CLI, ...args], { env: environment(home) });
}
