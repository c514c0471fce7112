import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { output } from './commands';
import { installFromCondaForge } from './conda-runtime';

const OFFICIAL_RELEASES = 'https://github.com/electron/electron/releases/download/';
const PROBE_TIMEOUT_MS = 5000;
const DOWNLOAD_TIMEOUT_MS = 600_000;

/** Returns the path of the Electron executable. */
export async function installRuntime(): Promise<string> {
  const packageFolder = dirname(createRequire(import.meta.url).resolve('electron/package.json'));
  const { version } = JSON.parse(readFileSync(join(packageFolder, 'package.json'), 'utf8')) as { version: string };
  const pathFile = join(packageFolder, 'path.txt');
  const executable = (): string =>
    existsSync(pathFile) ? join(packageFolder, 'dist', readFileSync(pathFile, 'utf8')) : '';
  if (existsSync(executable())) return executable();

  try {
    await installOfficial(packageFolder, version);
  } catch (error) {
    const cause = (error as Error).message.split('\n')[0];
    console.error(`Electron's own download is out of reach (${cause}). Taking the conda-forge build.`);
    installFromCondaForge(join(packageFolder, 'dist'), version);
    writeFileSync(pathFile, 'electron');
  }
  return executable();
}

async function installOfficial(packageFolder: string, version: string): Promise<void> {
  const { ELECTRON_MIRROR, ELECTRON_GET_USE_PROXY } = process.env;
  // Electron's installer retries for a long time. A probe cannot speak for a mirror or a proxy.
  if (!ELECTRON_MIRROR && !ELECTRON_GET_USE_PROXY) {
    const probe = await fetch(`${OFFICIAL_RELEASES}v${version}/SHASUMS256.txt`, {
      method: 'HEAD',
      signal: AbortSignal.timeout(PROBE_TIMEOUT_MS),
    });
    if (!probe.ok) throw new Error(`status ${probe.status}`);
  }
  const env = { ...process.env, ELECTRON_SKIP_BINARY_DOWNLOAD: undefined };
  output(process.execPath, [join(packageFolder, 'install.js')], { env, timeout: DOWNLOAD_TIMEOUT_MS });
}
