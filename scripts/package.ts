// Packages the built app for this system, into dist/.
import { rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'electron-builder';
import { packageForLinux } from './package/linux';
import { output } from './setup/commands';
import { installRuntime } from './setup/electron-runtime';

/** What the runtime's folder holds for development alone. */
const LEFTOVERS = ['resources/default_app.asar', 'version', '.electron-runtime'];

const electron = await installRuntime();
// The command line starts from compiled code, which suits only the Node that made it.
output(electron, ['out/main/compile.js', 'report', '--json', 'examples/stall-gc.log.gz', 'examples/weak-g1.log.gz'], {
  env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
});

rmSync('dist', { recursive: true, force: true });
if (process.platform === 'linux') {
  let folder = '';
  await build({
    publish: 'never',
    config: {
      electronDist: dirname(electron),
      afterPack({ appOutDir }) {
        folder = appOutDir;
        for (const name of LEFTOVERS) rmSync(join(folder, name), { force: true });
      },
    },
  });
  for (const path of await packageForLinux(folder)) console.log(path);
} else await build({ publish: 'never' });
