// Runs a command on a virtual display of its own, so that tests need no desktop and disturb none.
import { spawnSync } from 'node:child_process';

const command = process.argv.slice(2);
const [program, ...args] =
  process.platform === 'linux' ? ['xvfb-run', '-a', '-s', '-screen 0 1920x1200x24', ...command] : command;
const { status, error } = spawnSync(program, args, {
  stdio: 'inherit',
  shell: process.platform === 'win32',
  env: { ...process.env, WAYLAND_DISPLAY: undefined, ELECTRON_RUN_AS_NODE: undefined },
});
if (error) console.error(`stallsight: cannot start ${program}: ${error.message}`);
process.exitCode = status ?? 1;
