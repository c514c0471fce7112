// Makes a checkout able to open a window: the Electron runtime, and the system libraries that it needs.
import { join } from 'node:path';
import { installRuntime } from './setup/electron-runtime';
import { installSystemPackages } from './setup/system-packages';

// After `npm ci`, a server that wants only the command line must not fail for want of a window.
const optional = process.argv.includes('--optional');
// For a git URL, npm builds in a clone in its cache and keeps only the command line.
const cache = process.env.npm_config_cache;
if (optional && cache && process.cwd().startsWith(join(cache, '_cacache'))) process.exit();
try {
  installSystemPackages(await installRuntime(), process.argv.includes('--for-tests'));
} catch (error) {
  console.error(`stallsight: ${(error as Error).message}`);
  if (optional)
    console.error('stallsight: the command line works without this. For the window, run "npm run setup" again.');
  process.exitCode = optional ? 0 : 1;
}
