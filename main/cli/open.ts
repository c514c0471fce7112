import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { access } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError } from '../../app/errors';
import { tailsOf } from '../sources/live-paths';
import { explaining } from '../sources/system-errors';

export interface OpenOptions {
  follow?: boolean;
}

/** Starts the desktop app, or hands the paths to the one that is running. */
export async function open(paths: string[], { follow }: OpenOptions): Promise<void> {
  if (follow) await tailsOf(paths);
  else for (const path of paths) await access(path).catch(explaining(path, 'read'));
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    throw new InputError(
      'The window',
      'needs a display, and there is none. "stallsight report" and "stallsight watch" work without one',
    );
  }

  const [program, ...appArguments] = appCommand();
  // Chromium refuses to start as root with its sandbox on.
  const flags = [...(process.getuid?.() === 0 ? ['--no-sandbox'] : []), ...(follow ? ['--follow'] : [])];
  // Terminals inside Electron-based editors set this, and it would start plain Node.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  const app = spawn(program, [...appArguments, ...flags, ...paths.map((path) => resolve(path))], {
    stdio: 'inherit',
    env,
  });
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => app.kill(signal));
  const [code] = (await once(app, 'exit')) as [number | null];
  process.exitCode = code ?? 1;
}

function appCommand(): string[] {
  // Installed, the command line runs on the app's own executable.
  if (process.versions.electron) return [process.execPath];
  const require = createRequire(import.meta.url);
  try {
    return [require('electron') as string, fileURLToPath(new URL('../..', import.meta.url))];
  } catch {
    throw new InputError(
      'The window',
      'needs the Electron runtime, which the npm package lacks. Install the desktop app or, in a checkout, run "npm run setup"',
    );
  }
}
