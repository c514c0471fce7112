import { existsSync, readFileSync } from 'node:fs';
import { isOnPath, output } from './commands';

/** Installs what is missing when run as root on Debian or its kin, and otherwise fails with the line that does. */
export function installSystemPackages(electron: string, forTests: boolean): void {
  if (process.platform !== 'linux') return;
  const missingLibraries = [...output('ldd', [electron]).matchAll(/(\S+) => not found/g)].map(([, name]) => name);
  const lacksDisplay = forTests && !(isOnPath('xvfb-run') && isOnPath('Xvfb') && isOnPath('xauth'));
  const packages = [
    ...(missingLibraries.length > 0 ? libraryPackages() : []),
    ...(lacksDisplay ? ['xvfb', 'xauth'] : []),
  ];
  if (packages.length === 0) return;

  if (!existsSync('/etc/debian_version')) {
    throw new Error(
      `Install your distribution's packages for: ${[...missingLibraries, ...(lacksDisplay ? ['xvfb-run'] : [])].join(', ')}`,
    );
  }
  if (process.getuid?.() !== 0) {
    throw new Error(
      `System packages are missing. This installs them:\n\n  sudo apt-get update && sudo apt-get install -y ${packages.join(' ')}\n`,
    );
  }
  console.error(`Installing ${packages.join(', ')}`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  output('apt-get', ['update'], { env });
  output('apt-get', ['install', '-y', '--no-install-recommends', ...packages], { env });
}

function libraryPackages(): string[] {
  // Debian 13 and Ubuntu 24.04 renamed the libraries whose time type grew to 64 bits.
  const suffix = /^(?:1[0-2]\b|buster|bullseye|bookworm)/.test(readFileSync('/etc/debian_version', 'utf8'))
    ? ''
    : 't64';
  return [`libgtk-3-0${suffix}`, `libasound2${suffix}`, 'libnss3', 'libgbm1', 'fonts-dejavu-core'];
}
