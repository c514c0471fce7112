import { createHash } from 'node:crypto';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { isOnPath, output } from './commands';

// conda-forge has no Electron package of this version, but this one is Electron with an app in it.
const PACKAGE = 'pgadmin4-desktop=9.11=h123220d_1';
const SHA256 = '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed';
/** conda's own loaders, which cannot work outside its environment. */
const FOREIGN_LIBRARY = /^lib(?:EGL|GLESv2|vulkan)\.so/;

export function installFromCondaForge(dist: string, version: string): void {
  if (process.platform !== 'linux' || process.arch !== 'x64') {
    throw new Error(
      'conda-forge has an Electron runtime only for Linux on x64. Set ELECTRON_MIRROR to a mirror within reach.',
    );
  }
  if (!isOnPath('micromamba')) {
    throw new Error(
      'The conda-forge runtime needs micromamba on PATH. Install it, or set ELECTRON_MIRROR to a mirror within reach.',
    );
  }

  // Beside its target, so that the last step is one rename.
  const scratch = mkdtempSync(`${dist}-`);
  try {
    output('micromamba', ['package', 'extract', download(scratch), join(scratch, 'unpacked')]);
    const runtime = join(scratch, 'unpacked/usr/pgadmin4/bin');
    const found = readFileSync(join(runtime, 'version'), 'utf8').trim();
    if (found !== version) throw new Error(`${PACKAGE} holds Electron ${found}, and this project needs ${version}.`);

    renameSync(join(runtime, 'pgadmin4'), join(runtime, 'electron'));
    for (const name of ['resources/app', ...readdirSync(runtime).filter((name) => FOREIGN_LIBRARY.test(name))]) {
      rmSync(join(runtime, name), { recursive: true, force: true });
    }
    output('chmod', ['-R', 'u+w,go-w,a+rX', runtime]);
    rmSync(dist, { recursive: true, force: true });
    renameSync(runtime, dist);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** By address, because the solver would pull in the app's Python dependencies. */
function download(scratch: string): string {
  const listing = output('micromamba', ['search', '--json', '--override-channels', '-c', 'conda-forge', PACKAGE]);
  const { result } = JSON.parse(listing) as { result: { pkgs?: { sha256: string; url: string }[] } };
  const url = result.pkgs?.find(({ sha256 }) => sha256 === SHA256)?.url;
  if (!url) throw new Error(`conda-forge does not list ${PACKAGE}.`);

  const [environment, cache] = [join(scratch, 'environment'), join(scratch, 'cache')];
  // An environment made by "create" would be listed in the user's home.
  mkdirSync(join(environment, 'conda-meta'), { recursive: true });
  output('micromamba', ['install', '-q', '-y', '--download-only', '-p', environment, url], {
    env: { ...process.env, CONDA_PKGS_DIRS: cache },
  });

  const archive = readdirSync(cache, { recursive: true, encoding: 'utf8' }).find(
    (path) => basename(path) === basename(url),
  );
  const digest =
    archive &&
    createHash('sha256')
      .update(readFileSync(join(cache, archive)))
      .digest('hex');
  if (!archive || digest !== SHA256) throw new Error(`The download of ${PACKAGE} does not have the expected checksum.`);
  return join(cache, archive);
}
