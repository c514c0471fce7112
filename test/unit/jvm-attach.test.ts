import { execFileSync, spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { majorVersion } from '../../app/model/dataset';
import { jfr } from '../../app/readers/jfr/format';
import type { FeedSink } from '../../main/sources/feed';
import { attachJvm, type AttachedJvm } from '../../main/sources/jvm/attach';
import { findJvm } from '../../main/sources/jvm/discovery';
import { startCli } from '../support/cli';
import { folderWith, reportOf } from '../support/report';
import { scratchFolder } from '../support/scratch';
import { exited, lacksJdk, startJvm } from '../support/vms';

const SECRET = 'planted-secret';
const WAIT = { timeout: 60_000, interval: 50 };
const never = new AbortController().signal;
const mayUnshare = spawnSync('unshare', ['--mount', 'true']).status === 0;
const children: ChildProcess[] = [];

afterEach(async () => {
  vi.unstubAllEnvs();
  for (const child of children.splice(0)) if (child.kill()) await exited(child);
});

async function startService(...flags: string[]): Promise<{ service: ChildProcess; pid: number; release: number }> {
  const service = startJvm(['-Xmx32m', '-XX:+UseG1GC', ...flags], 'Locks', ['300', SECRET], scratchFolder());
  children.push(service);
  await once(service.stdout!, 'data');
  service.stdout!.resume();
  return { service, pid: service.pid!, release: majorVersion((await findJvm(service.pid!)).version) };
}

function jcmd(pid: number, ...command: string[]): string {
  try {
    return execFileSync('jcmd', [String(pid), ...command], { encoding: 'utf8', stdio: 'pipe' });
  } catch {
    return 'no such command';
  }
}

const foldersOf = (pid: number): string[] =>
  readdirSync(process.platform === 'linux' ? '/tmp' : tmpdir()).filter((name) => name.startsWith(`stallsight-${pid}-`));
const stateOf = (pid: number): string[] => [
  jcmd(pid, 'VM.log', 'list'),
  // JDK 8 and 11 word this hint differently once the flight recorder is loaded.
  jcmd(pid, 'JFR.check').replace(/\s*Use .*\s*/, ''),
  ...foldersOf(pid),
];

/** A line for each event of one type. An event that came twice has two. */
function eventsIn(recording: Buffer, type: string): string[] {
  const lines: string[] = [];
  const printer = jfr.createPrinter((textOf) => lines.push(textOf()));
  printer.push(recording);
  printer.endFile();
  return lines.filter((line) => line.includes(` ${type} `));
}

/** Drives an attachment as the engine does, and keeps what it is given. */
class Client {
  readonly files: Record<string, Buffer> = {};
  private readonly sinks: FeedSink[];

  constructor(readonly group: AttachedJvm) {
    this.sinks = group.feeds.map(() => {
      let current = '';
      return {
        beginFile: async (name) => void (this.files[(current = name)] ??= Buffer.alloc(0)),
        push: async (bytes) => void (this.files[current] = Buffer.concat([this.files[current], bytes])),
      };
    });
  }

  static async attach(pid: number): Promise<Client> {
    return new Client(await attachJvm(pid, never));
  }

  get recorded(): Buffer {
    return this.files['recording.jfr'] ?? Buffer.alloc(0);
  }

  async poll(): Promise<void> {
    for (const [index, feed] of this.group.feeds.entries()) await feed.poll(this.sinks[index], never);
  }

  async untilRecordingGrows(): Promise<void> {
    const { length } = this.recorded;
    await vi.waitUntil(() => this.poll().then(() => this.recorded.length > length), WAIT);
  }

  async stop(): Promise<void> {
    await this.group.detach();
    await this.poll();
    for (const feed of this.group.feeds) await feed.close?.();
    await this.group.cleanUp();
  }
}

/** A Stallsight in a process group of its own, which detaches on Ctrl-C. */
async function startOtherClient(pid: number): Promise<ChildProcess> {
  const script = `
    const { attachJvm } = await import(${JSON.stringify(new URL('../../main/sources/jvm/attach.ts', import.meta.url))});
    const group = await attachJvm(${pid}, new AbortController().signal);
    process.on('SIGINT', () => group.detach().then(() => group.cleanUp()).then(() => process.exit(0)));
    console.log('attached');`;
  const client = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', script], {
    detached: true,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  children.push(client);
  await once(client.stdout, 'data');
  return client;
}

describe.skipIf(lacksJdk)(`attaching to a JVM ${lacksJdk}`, () => {
  it("leaves it as it was, with the user's own log and recording still running", async () => {
    const userLog = join(scratchFolder(), 'user.log');
    const { pid, release } = await startService(`-Xloggc:${userLog}`);
    jcmd(pid, 'JFR.start', 'name=theirs');
    const before = stateOf(pid);
    expect(before[1]).toMatch(/name=theirs.*running/);

    const client = await Client.attach(pid);
    expect(client.group.name).toBe(`Locks (pid ${pid})`);
    expect(jcmd(pid, 'JFR.check')).toMatch(/name=stallsight-.*maxsize=32.*running/);
    if (release > 8) expect(jcmd(pid, 'VM.log', 'list')).toMatch(/stallsight-.*filecount=2,filesize=8/);
    await client.untilRecordingGrows();
    await client.stop();

    expect(stateOf(pid)).toEqual(before);
    const { size } = statSync(userLog);
    jcmd(pid, 'GC.run');
    expect(statSync(userLog).size).toBeGreaterThan(size);
  });

  it('gives its version, flags, pauses and short lock waits up to its exit, and none of its secrets', async () => {
    vi.stubEnv('PLANTED', SECRET);
    const { service, pid } = await startService(
      `-Dplanted=${SECRET}`,
      `-XX:ErrorFile=${SECRET}`,
      '-XX:MaxGCPauseMillis=77',
    );
    const client = await Client.attach(pid);
    await client.untilRecordingGrows();
    const { length } = client.recorded;
    jcmd(pid, 'GC.run');
    service.kill();
    expect(await client.group.ended).toBe('has exited');
    await client.stop();

    expect(foldersOf(pid)).toEqual([]);
    expect(client.recorded.length).toBeGreaterThan(length);
    expect(Buffer.concat(Object.values(client.files)).includes(SECRET)).toBe(false);
    expect(client.files['gc.log']?.toString() ?? eventsIn(client.recorded, 'GarbageCollection').join()).toMatch(
      /Diagnostic Command|System\.gc/,
    );
    expect(eventsIn(client.recorded, 'JavaMonitorEnter').join()).toMatch(/ [123]\.\d+ ms [^,]*PriceCache/);
    expect(eventsIn(client.recorded, 'ThreadPark').join()).toContain('ReentrantLock');

    const folder = folderWith(client.files);
    const { vm, warnings } = await reportOf(...Object.keys(client.files).map((name) => join(folder, name)));
    expect(vm.flags).toEqual(expect.arrayContaining(['-XX:+UseG1GC', '-XX:MaxGCPauseMillis=77']));
    expect(spawnSync('java', ['-version'], { encoding: 'utf8' }).stderr).toContain(`(build ${vm.version})`);
    expect(warnings.join()).not.toContain('jvm.txt');
  });

  it("loses and doubles no wait: it has as many as a recording of the user's that received them all", async () => {
    const { pid } = await startService();
    const folder = folderWith({ 'none.jfc': '<configuration version="2.0" label="No events"/>' });
    jcmd(pid, 'JFR.start', 'name=theirs', `settings=${join(folder, 'none.jfc')}`);
    const client = await Client.attach(pid);
    await client.untilRecordingGrows();
    // This ends a chunk that none of our polls ended.
    jcmd(pid, 'JFR.dump', 'name=theirs', `filename=${join(folder, 'early.jfr')}`);
    await client.untilRecordingGrows();
    await client.stop();

    const theirs = join(folder, 'theirs.jfr');
    jcmd(pid, 'JFR.stop', 'name=theirs', `filename=${theirs}`);
    const ours = eventsIn(client.recorded, 'JavaMonitorEnter');
    expect(ours.length).toBeGreaterThan(100);
    // Each of the three contending threads may end a wait while our recording stops.
    const missing = eventsIn(readFileSync(theirs), 'JavaMonitorEnter').length - ours.length;
    expect(missing).toBeGreaterThanOrEqual(0);
    expect(missing).toBeLessThanOrEqual(3);
  });

  it('lets two clients come and go apart, and clears up after a third that was killed', async () => {
    const { pid } = await startService();
    const before = stateOf(pid);
    const first = await Client.attach(pid);
    const withFirst = stateOf(pid);
    const killed = await startOtherClient(pid);
    killed.kill('SIGKILL');
    await exited(killed);
    expect(foldersOf(pid)).toHaveLength(2);

    await (await Client.attach(pid)).stop();
    expect(stateOf(pid)).toEqual(withFirst);
    await first.untilRecordingGrows();
    await first.stop();
    expect(stateOf(pid)).toEqual(before);
  });

  it('detaches although Ctrl-C keeps reaching the whole process group', async () => {
    const { pid } = await startService();
    const before = stateOf(pid);
    const client = await startOtherClient(pid);
    while (client.exitCode === null && client.signalCode === null) {
      process.kill(-client.pid!, 'SIGINT');
      await sleep(100);
    }
    expect(stateOf(pid)).toEqual(before);
  });

  it('is put back by watch, however often Ctrl-C is pressed', async () => {
    const { pid } = await startService();
    const before = stateOf(pid);
    const watch = startCli(['watch', '--jvm', String(pid)], scratchFolder());
    children.push(watch);
    await once(watch.stdout, 'data');
    watch.stdout.resume();
    while (watch.exitCode === null && watch.signalCode === null) {
      watch.kill('SIGINT');
      await sleep(100);
    }
    expect([stateOf(pid), foldersOf(pid)]).toEqual([before, []]);
  });

  it('undoes an attach that is aborted halfway', async () => {
    const { pid } = await startService();
    const before = stateOf(pid);
    const abort = new AbortController();
    const attaching = attachJvm(pid, abort.signal);
    await vi.waitUntil(() => foldersOf(pid).length > 0, { ...WAIT, interval: 5 });
    await sleep(50);
    abort.abort();
    await expect(attaching).rejects.toMatchObject({ name: 'AbortError' });
    expect(stateOf(pid)).toEqual(before);
  });

  it('says so when the JVM exits halfway', async () => {
    const { service, pid } = await startService();
    const attaching = attachJvm(pid, never);
    await vi.waitUntil(() => foldersOf(pid).length > 0, { ...WAIT, interval: 5 });
    service.kill();
    await expect(attaching).rejects.toThrow(`Process ${pid} has exited.`);
    expect(foldersOf(pid)).toEqual([]);
  });

  it('goes on with the log alone where there is no flight recorder', async () => {
    const { pid, release } = await startService('-XX:-FlightRecorder');
    if (release === 8) return expect(attachJvm(pid, never)).rejects.toThrow('neither a flight recorder nor VM.log');
    const client = await Client.attach(pid);
    expect(client.group.warnings).toEqual([expect.stringContaining('has no flight recorder')]);
    jcmd(pid, 'GC.run');
    await client.stop();
    expect(client.files['gc.log'].toString()).toContain('Pause Full');
  });

  it.runIf(process.platform === 'linux')('follows no link that is planted in its folder', async () => {
    const { pid, release } = await startService();
    const outside = join(scratchFolder(), 'outside');
    writeFileSync(outside, SECRET);
    const client = await Client.attach(pid);
    const folder = join('/tmp', foldersOf(pid)[0]);
    expect(statSync(folder).mode & 0o777).toBe(0o700);
    await client.group.detach();
    const planted = join(folder, release === 8 ? 'last.jfr' : 'gc.log');
    rmSync(planted);
    symlinkSync(outside, planted);

    await expect(client.poll()).rejects.toThrow();
    for (const feed of client.group.feeds) await feed.close?.();
    await client.group.cleanUp();
    expect(existsSync(folder)).toBe(false);
    expect(readFileSync(outside, 'utf8')).toBe(SECRET);
  });

  // Only root can set this up.
  if (mayUnshare)
    it("reaches another user's JVM that has a /tmp of its own", async () => {
      const { service: model } = await startService();
      const script = `cd "$0" && mount -t tmpfs none /tmp && cp *.class /tmp && chmod a+r /tmp/* && cd / &&
        exec setpriv --reuid=65534 --regid=65534 --clear-groups java -Xmx32m -cp /tmp Locks 300`;
      const classes = model.spawnargs[model.spawnargs.indexOf('-cp') + 1];
      const service = spawn('unshare', ['--mount', 'sh', '-c', script, classes]);
      children.push(service);
      await once(service.stdout, 'data');
      let output = '';
      service.stdout.on('data', (text) => (output += text));

      const client = await Client.attach(service.pid!);
      await client.untilRecordingGrows();
      await client.stop();
      expect(readdirSync(`/proc/${service.pid}/root/tmp`).join()).not.toMatch(/stallsight|attach_pid/);
      expect(readdirSync('/tmp')).not.toContain(`.java_pid${service.pid}`);
      expect(output.trim()).toBe('');
    });
});
