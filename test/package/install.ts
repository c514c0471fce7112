// Installs what `npm run package` made, on this machine, and removes it again. It needs root or sudo.
import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { projectRoot } from '../support/app';
import setUpScratch from '../support/scratch';

export const isRoot = process.getuid?.() === 0;
export const run = (command: string[], env = process.env) =>
  execFileSync(command[0], command.slice(1), { encoding: 'utf8', env, cwd: '/', stdio: 'pipe' });
const asRoot = (...command: string[]) => run(isRoot ? command : ['sudo', ...command]);

export function built(extension: string): string {
  const name = readdirSync(join(projectRoot, 'dist')).find((name) => name.endsWith(extension));
  return join(projectRoot, 'dist', name ?? `run "npm run package" for the ${extension}`);
}

export const purge = () => asRoot('dpkg', '--purge', 'stallsight');

export default function install() {
  asRoot('dpkg', '--install', built('.deb'));
  const removeScratch = setUpScratch();
  // Some tests run the app as another user.
  chmodSync(tmpdir(), 0o711);
  return () => {
    purge();
    removeScratch();
  };
}
