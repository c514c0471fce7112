// electron-builder downloads its tools for a .deb and a .tar.gz from GitHub. The system's own need no network.
import { execFile } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { description, version } from '../../package.json';
import { isOnPath, output } from '../setup/commands';

const run = promisify(execFile);

const DEBIAN_ARCHITECTURES: Partial<Record<string, string>> = { x64: 'amd64', arm64: 'arm64', arm: 'armhf' };

/** Debian 13 and Ubuntu 24.04 renamed two of them. */
const DEPENDS = ['libgtk-3-0t64 | libgtk-3-0', 'libasound2t64 | libasound2', 'libnss3', 'libgbm1'];

/** Where each file of the desktop's goes. The triggers of these folders register them. */
const SHARED_FILES = {
  'applications/stallsight.desktop': 'packaging/linux/stallsight.desktop',
  'mime/packages/stallsight.xml': 'packaging/linux/mime.xml',
  'icons/hicolor/scalable/apps/stallsight.svg': 'assets/icon.svg',
  'icons/hicolor/512x512/apps/stallsight.png': 'assets/icon.png',
  'doc/stallsight/copyright': 'LICENSE',
};

/** Returns the paths of the packages. */
export async function packageForLinux(folder: string): Promise<string[]> {
  // Whatever the builder's umask, any user may run what root installs.
  output('chmod', ['-R', 'u+w,go-w,a+rX', folder]);
  if (isOnPath('dpkg-deb')) return Promise.all([buildDeb(folder), buildArchive(folder)]);
  console.error('stallsight: there is no dpkg-deb here, so only the .tar.gz is made.');
  return [await buildArchive(folder)];
}

async function buildArchive(folder: string): Promise<string> {
  const name = `stallsight-${version}-linux-${process.arch}`;
  const path = join('dist', `${name}.tar.gz`);
  const flags = ['--owner=0', '--group=0', '--use-compress-program=gzip -3', `--transform=s,^[^/]*,${name},S`];
  await run('tar', ['-cf', path, ...flags, '-C', dirname(folder), basename(folder)]);
  return path;
}

async function buildDeb(folder: string): Promise<string> {
  const architecture = DEBIAN_ARCHITECTURES[process.arch] ?? process.arch;
  const path = join('dist', `stallsight_${version}_${architecture}.deb`);
  const root = join('dist', 'deb-root');
  try {
    cpSync(folder, join(root, 'opt/stallsight'), { recursive: true });
    for (const [to, from] of Object.entries(SHARED_FILES)) cpSync(from, join(root, 'usr/share', to));
    mkdirSync(join(root, 'usr/bin'));
    // Relative, so that it holds wherever the package is unpacked.
    symlinkSync('../../opt/stallsight/stallsight', join(root, 'usr/bin/stallsight'));
    mkdirSync(join(root, 'DEBIAN'));
    writeFileSync(join(root, 'DEBIAN/control'), control(architecture, parseInt(output('du', ['-sk', root]))));
    output('chmod', ['-R', 'u+w,go-w,a+rX,a-s', root]);
    // Chromium's sandbox needs this where ordinary users may not make namespaces.
    chmodSync(join(root, 'opt/stallsight/chrome-sandbox'), 0o4755);
    await run('dpkg-deb', ['--root-owner-group', '-Zzstd', '-z3', '--build', root, path]);
    return path;
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

function control(architecture: string, kibibytes: number): string {
  return `Package: stallsight
Version: ${version}
Architecture: ${architecture}
Maintainer: The Stallsight authors
Installed-Size: ${kibibytes}
Depends: ${DEPENDS.join(', ')}
Recommends: fonts-dejavu-core, libnotify4, shared-mime-info
Section: devel
Priority: optional
Description: workbench for the stalls of JVM and Erlang services
 ${description}
`;
}
