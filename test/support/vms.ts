import { execFileSync, spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { scratchFolder } from './scratch';

const workloads = join(import.meta.dirname, '../workloads');
const runs = (command: string, ...args: string[]) => spawnSync(command, args).status === 0;

/** Why tests that need a JDK must skip, or '' if they can run. */
export const lacksJdk = runs('javac', '-version') ? '' : 'Needs a JDK: apt-get install default-jdk-headless';

const cachedLcntVm = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'stallsight/lcnt-vm');
export const erlLcnt = process.env.STALLSIGHT_ERL_LCNT ?? join(cachedLcntVm, 'bin/erl-lcnt');

/** Likewise for a lock-counting Erlang VM. */
export const lacksLcntVm = existsSync(erlLcnt)
  ? ''
  : `Needs a lock-counting Erlang VM: scripts/build-lcnt-vm ${cachedLcntVm}`;

let classes: string | undefined;

/** Starts a class of test/workloads. */
export function startJvm(flags: string[], workload: string, args: string[], cwd?: string): ChildProcess {
  classes ??= scratchFolder();
  if (!existsSync(join(classes, `${workload}.class`)))
    execFileSync('javac', ['-d', classes, join(workloads, `${workload}.java`)]);
  return spawn('java', [...flags, '-cp', classes, workload, ...args], { cwd, stdio: ['ignore', 'pipe', 'inherit'] });
}

/** Starts test/workloads/contend.erl. `steps` is an Erlang list such as `[{contended, 5}]`. */
export function startLcntNode(log: string, tickMs: number, steps: string): ChildProcess {
  const folder = scratchFolder();
  execFileSync('erlc', ['-o', folder, join(workloads, 'contend.erl')]);
  const expression = `contend:run(${JSON.stringify(log)}, ${tickMs}, ${steps}), halt().`;
  return spawn(erlLcnt, ['+S', '2:2', '-noshell', '-pa', folder, '-eval', expression], {
    cwd: folder,
    stdio: 'ignore',
  });
}

export async function exited(child: ChildProcess): Promise<void> {
  child.stdout?.resume();
  if (child.exitCode === null && child.signalCode === null) await once(child, 'exit');
}
