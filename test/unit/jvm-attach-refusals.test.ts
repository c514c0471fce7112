import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, readdirSync, rmSync } from 'node:fs';
import { userInfo } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, describe, expect, it, vi } from 'vitest';
import type { LocalJvm } from '../../app/api/jvms';
import { attachJvm } from '../../main/sources/jvm/attach';
import { attachChanges } from '../../main/sources/jvm/changes';
import { splitCommandLine } from '../../main/sources/jvm/command-line';
import { listJvms } from '../../main/sources/jvm/discovery';
import { inspect } from '../../main/sources/jvm/inspect';
import type { JvmProcess } from '../../main/sources/jvm/jvm-process';
import { Target } from '../../main/sources/jvm/target';
import { exited, lacksJdk, startJvm } from '../support/vms';

const lacks = process.platform === 'linux' ? lacksJdk : 'Needs Linux';
const children: ChildProcess[] = [];

afterEach(async () => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  for (const child of children.splice(0)) if (child.kill() && child.kill('SIGCONT')) await exited(child);
});

/** Resolves with the pid once the program has printed something. */
async function ready(child: ChildProcess): Promise<number> {
  children.push(child);
  await once(child.stdout!, 'data');
  return child.pid!;
}

const startService = (...flags: string[]): Promise<number> =>
  ready(startJvm(['-Xmx32m', '-XX:+UseParallelGC', ...flags], 'Locks', ['300', 'planted-secret']));
const listed = async (pid: number): Promise<LocalJvm | undefined> => (await listJvms()).find((jvm) => jvm.pid === pid);

async function expectRefusal(pid: number, cause: string): Promise<void> {
  await expect(attachJvm(pid, new AbortController().signal)).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringMatching(new RegExp(`^Process ${pid} .*${cause}`)),
  });
  await sleep(100);
  for (const child of children) expect([child.exitCode, child.signalCode]).toEqual([null, null]);
}

describe.skipIf(lacks)(`finding JVMs ${lacks}`, () => {
  it.each(['-XX:+UsePerfData', '-XX:-UsePerfData'])('lists one with %s, without its arguments', async (flag) => {
    const pid = await startService(flag);
    const jvm = await listed(pid);
    expect(jvm).toMatchObject({ name: 'Locks', collector: 'Parallel', user: userInfo().username, obstacle: null });
    expect(JSON.stringify(jvm)).not.toContain('planted-secret');
  });

  it('neither lists nor signals another program, though a stale perf data file has its pid', async () => {
    const jvmPid = await startService();
    const pid = await ready(spawn(process.execPath, ['-e', 'console.log(1); setTimeout(() => {}, 300_000)']));
    const folder = `/tmp/hsperfdata_${userInfo().username}`;
    copyFileSync(`${folder}/${jvmPid}`, `${folder}/${pid}`);
    try {
      expect(await listed(pid)).toBeUndefined();
      await expectRefusal(pid, 'is not a JVM');
    } finally {
      rmSync(`${folder}/${pid}`, { force: true });
    }
  });

  it.each([
    ['-Xrs', '-Xrs'],
    ['-Xrs -XX:-UsePerfData', '-Xrs'],
    ['-XX:+DisableAttachMechanism', 'DisableAttachMechanism'],
    ['-XX:+DisableAttachMechanism -XX:-UsePerfData', 'DisableAttachMechanism'],
  ])('refuses one started with %s', async (flags, cause) => {
    const pid = await startService(...flags.split(' '));
    expect((await listed(pid))?.obstacle).toContain(cause);
    await expectRefusal(pid, cause);
  });

  it("refuses a thread's id, a suspended JVM and another user's", async () => {
    const pid = await startService();
    await expectRefusal(Number(readdirSync(`/proc/${pid}/task`).find((id) => id !== String(pid))), 'is a thread');
    process.kill(pid, 'SIGSTOP');
    await vi.waitFor(async () => expect(await inspect(pid)).toMatchObject({ obstacle: 'suspended' }));
    await expectRefusal(pid, 'is suspended');
    process.kill(pid, 'SIGCONT');
    vi.spyOn(process, 'geteuid').mockReturnValue(userInfo().uid + 1);
    await expectRefusal(pid, 'permission denied');
  });

  it('refuses pids that name no process, among them 0, which jcmd takes for all', async () => {
    for (const pid of [0, -1, 1.5, 2 ** 31]) await expectRefusal(pid, 'does not exist');
  });

  it('sends nothing to a later process under the same pid', async () => {
    const target = await Target.find(await startService());
    target.jvm.birth -= 1;
    await expect(target.ask('VM.version')).rejects.toThrow('has exited');
  });

  it("uses the JVM's own jcmd, and says when there is none", async () => {
    const pid = await startService();
    vi.stubEnv('PATH', '');
    vi.stubEnv('JAVA_HOME', '');
    expect(await (await Target.find(pid)).ask('VM.version')).toContain('JDK');

    const inspection = await import('../../main/sources/jvm/inspect');
    const withoutJdk = { ...((await inspect(pid)) as JvmProcess), home: '/nowhere' };
    vi.spyOn(inspection, 'inspect').mockResolvedValue(withoutJdk);
    await expectRefusal(pid, 'no jcmd was found');
  });
});

describe('what the user is told', () => {
  it.each([
    ['java -cp a.jar -Dkey=secret Main secret', 'Main'],
    ['java --add-opens a/b=c -jar app.jar secret', 'app.jar'],
    ['java -p mods --module=app/app.Main secret', 'app/app.Main'],
    ['java @options secret', null],
    ['jsvc secret', null],
  ])('names "%s" without its arguments', (commandLine, main) => {
    expect(splitCommandLine(commandLine.split(' ')).main).toBe(main);
  });

  it.each([
    ['1.8.0_472', false, true],
    ['11.0.30', true, true],
    ['21.0.10', true, false],
    [null, true, true],
  ])('lists the changes to JDK %s', (version, addsLog, dumps) => {
    const changes = attachChanges({ version }).join(' ');
    expect([changes.includes('safepoint log'), changes.includes('dumped')]).toEqual([addsLog, dumps]);
    expect(changes).toContain('receives these events');
  });
});
