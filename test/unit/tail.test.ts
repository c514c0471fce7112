import { appendFileSync, closeSync, mkdirSync, openSync, readdirSync, readFileSync } from 'node:fs';
import { renameSync, rmSync, symlinkSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test, vi } from 'vitest';
import { DiskFile } from '../../main/sources/disk-file';
import { Tail } from '../../main/sources/tail';
import { BusyService } from '../bench/busy-service';
import { cliReport } from '../support/cli';
import { pauseLine, pauseLines, pausesIn, ROTATING_JVM } from '../support/jvm-logs';
import { scratchFolder } from '../support/scratch';
import { exited, lacksJdk, startJvm } from '../support/vms';
import { oldPause, PATIENTLY, watching } from '../support/watching';

function tailOf(path: string, openFile?: (file: string) => Promise<DiskFile>) {
  const tail = new Tail(path, { openFile });
  const nothing = async () => {};
  const push = async (chunk: Uint8Array) => void (result.read += Buffer.from(chunk).toString());
  const sink = { beginFile: nothing, joinFile: nothing, markLoss: nothing, push };
  const result = { tail, read: '', poll: () => tail.poll(sink, new AbortController().signal) };
  return result;
}

test('a poll reads the new bytes, and no more than a glance at the old', async () => {
  const log = join(scratchFolder(), 'gc.log');
  writeFileSync(log, pauseLines(50_000));
  const follower = tailOf(log);
  await follower.poll();

  const reads = vi.spyOn(DiskFile.prototype, 'bytesAt');
  appendFileSync(log, pauseLine(50_000));
  await follower.poll();
  expect(reads.mock.calls.reduce((bytes, [, length]) => bytes + length, 0)).toBeLessThan(400);
  expect(follower.read).toBe(pauseLines(50_001));
  reads.mockRestore();
  await follower.tail.close();
});

test('a quiet log is not read at all, until it changes in any way', async () => {
  const log = join(scratchFolder(), 'gc.log');
  writeFileSync(log, pauseLine(1));
  const follower = tailOf(log);
  await follower.poll();
  await sleep(2100);
  await follower.poll();

  const reads = vi.spyOn(DiskFile.prototype, 'bytesAt');
  await follower.poll();
  expect(reads).not.toHaveBeenCalled();
  reads.mockRestore();
  writeFileSync(log, pauseLine(2));
  await follower.poll();
  expect(follower.read).toBe(pauseLine(1) + pauseLine(2));
  await follower.tail.close();
});

test('a long live run answers for a new pause at once, and its costly sums follow', async () => {
  const service = new BusyService(scratchFolder());
  service.write(4001);
  const { engine, follow, run, figures } = watching();
  await follow(...service.logs);
  const now = performance.now.bind(performance);
  let delayMs = 0;
  const slowClock = vi.spyOn(performance, 'now').mockImplementation(() => now() + (delayMs += 15));
  onTestFinished(() => slowClock.mockRestore());
  await figures();
  // As the window does for its notifications.
  const { id, axis } = await run();
  await engine.findings({ run: id, range: { from: axis!.span.to - 60_000, to: axis!.span.to } });

  service.write(1);
  const { revision } = await run();
  await vi.waitUntil(async () => (await run()).revision > revision, PATIENTLY);
  const grown = await run();
  expect(await figures()).toMatchObject({ pauses: { count: 4002 }, queues: { jobs: 4001 } });
  await expect.poll(async () => (await run()).revision, PATIENTLY).toBeGreaterThan(grown.revision);
  await expect.poll(async () => (await figures()).queues.jobs, PATIENTLY).toBe(4002);
});

test('a log that is replaced by a longer copy of itself, as rsync does, goes on where it was', async () => {
  const log = join(scratchFolder(), 'gc.log');
  writeFileSync(log, pauseLines(3));
  const follower = tailOf(log);
  await follower.poll();
  writeFileSync(`${log}~`, pauseLines(9));
  renameSync(`${log}~`, log);
  await follower.poll();
  expect(follower.read).toBe(pauseLines(9));
  await follower.tail.close();
});

test('a link is followed through the rotation behind it, under the names that kubelet gives', async () => {
  const [log, link] = [join(scratchFolder(), '0.log'), join(scratchFolder(), 'shop.log')];
  writeFileSync(log, pauseLine(0));
  symlinkSync(log, link);
  const follower = tailOf(link);
  await follower.poll();
  for (const id of [1, 2, 3]) {
    renameSync(log, `${log}.20270102-10150${id}`);
    writeFileSync(log, pauseLine(id));
  }
  await follower.poll();
  expect(follower.read).toBe(pauseLines(4));
  await follower.tail.close();
});

test('a file that cannot be opened for a while is tried again, with the cause', async () => {
  const log = join(scratchFolder(), 'gc.log');
  let isDenied = false;
  const denial = Object.assign(new Error(), { code: 'EACCES' });
  const follower = tailOf(log, (file) => (isDenied ? Promise.reject(denial) : DiskFile.open(file)));
  await follower.poll();
  writeFileSync(log, pauseLines(2));
  isDenied = true;
  await follower.poll();
  expect(follower.tail.status).toMatchObject({ state: 'retrying', cause: 'cannot be read: permission denied' });
  isDenied = false;
  await follower.poll();
  expect([follower.read, follower.tail.status?.state]).toEqual([pauseLines(2), 'following']);
  await follower.tail.close();
});

test('a file that does not exist yet is waited for, and so is its folder', async () => {
  const folder = join(scratchFolder(), 'logs');
  const { follow, run, pauses } = watching();
  await follow(join(folder, 'gc.log'));
  expect((await run()).feeds).toMatchObject([{ name: 'gc.log', state: 'waiting' }]);
  mkdirSync(folder);
  writeFileSync(join(folder, 'gc.log'), pauseLines(3));
  await pauses(3);
  await expect.poll(async () => (await run()).feeds).toMatchObject([{ state: 'following' }]);
});

test.each(['gc-%p-%t.log', 'gc-*.log', '**/gc-*.log', '.'])('the files of %s come and go', async (pattern) => {
  const folder = scratchFolder();
  const [first, second] = ['gc-41-2027-01-02_10-00-00.log', 'gc-pid77-2027-01-02_11-00-00.log'];
  const { follow, run, pauses, reopen, resume } = watching();
  await follow(join(folder, pattern));
  expect((await run()).feeds).toMatchObject([{ state: 'waiting' }]);
  writeFileSync(join(folder, 'java_pid41.hprof'), 'JAVA PROFILE 1.0.2\0\0\0\0');
  writeFileSync(join(folder, first), pauseLines(3));
  await pauses(3);
  renameSync(join(folder, first), join(folder, `${first}.0`));
  writeFileSync(join(folder, first), pauseLine(3));
  await pauses(4);

  await reopen();
  for (const name of [first, `${first}.0`]) rmSync(join(folder, name));
  writeFileSync(join(folder, `${second}.0.current`), oldPause(1) + oldPause(2));
  await resume();
  await pauses(6);
  expect((await run()).sources.map(({ name }) => name)).toEqual([first, second]);
  expect((await run()).feeds).toMatchObject([{ name: second, state: 'following' }]);
});

test.each([
  ['renamed', 3, (log: string) => renameSync(log, `${log}.0`)],
  ['renamed when it is long', 90, (log: string) => renameSync(log, `${log}.0`)],
  ['moved away', 3, (log: string) => renameSync(log, `${log}.bak`)],
  ['deleted', 0, (log: string) => rmSync(log)],
])('a JVM loses nothing when its log is %s, and another JVM takes the name', async (_name, before, displace) => {
  const log = join(scratchFolder(), 'gc.log');
  const { follow, figures, pauses, stop, reopen } = watching();
  const first = openSync(log, 'a');
  onTestFinished(() => closeSync(first));
  const torn = pauseLine(before);
  writeSync(first, `[0.003s][info][gc] Using G1\n${pauseLines(before)}${torn.slice(0, 40)}`);
  await follow(log);
  displace(log);
  writeFileSync(log, `[0.004s][info][gc] Using G1\n${pauseLines(2).replaceAll('1.500', '7.000')}`);
  await pauses(before + 2);
  writeSync(first, torn.slice(40) + pauseLine(before + 1));
  await stop();
  const expected = { count: before + 4, totalMs: (before + 2) * 1.5 + 14 };
  expect((await figures()).pauses).toMatchObject(expected);
  await reopen();
  expect((await figures()).pauses).toMatchObject(expected);
});

test('a rotated file that is still written is followed, also after resuming and compression', async () => {
  const log = join(scratchFolder(), 'gc.log');
  const { follow, run, pauses, stop, reopen, resume } = watching();
  writeFileSync(`${log}.0`, pauseLines(3));
  // A tool that took the service's flags from JAVA_TOOL_OPTIONS.
  writeFileSync(log, '[0.004s][info][gc] Using G1\n');
  await follow(log);
  appendFileSync(`${log}.0`, pauseLine(3));
  await pauses(4);
  appendFileSync(`${log}.0`, pauseLine(4));
  await pauses(5);
  await reopen();
  rmSync(`${log}.0`);
  writeFileSync(`${log}.1.gz`, gzipSync(pauseLines(8)));
  await resume();
  await stop();
  await pauses(8);
  expect((await run()).sources).toMatchObject([
    { name: 'gc.log', lines: 4 },
    { name: 'gc.log (writer 2)', lines: 5 },
  ]);
});

test('several runs are live at once, and stop one by one', async () => {
  const logs = ['a.log', 'b.log'].map((name) => join(scratchFolder(), name));
  const { engine, follow, session } = watching();
  for (const log of logs) await follow(log);
  const [a, b] = (await session()).runs.map(({ id }) => id);
  await engine.stopFollowing({ run: a });
  for (const log of logs) writeFileSync(log, pauseLines(2));
  await expect.poll(async () => (await engine.figures({ run: b, range: null })).pauses.count, PATIENTLY).toBe(2);
  expect((await session()).runs).toMatchObject([
    { live: false, resumable: [logs[0]], axis: null },
    { live: true, resumable: [] },
  ]);
});

test('a reopened session reads nothing until it is resumed, and then catches up from the rotated files', async () => {
  const folder = scratchFolder();
  const log = join(folder, 'gc.log');
  const text = pauseLines(12);
  // Each cut is within a line.
  const [a, b, c, d] = [2, 4, 6, 9].map((lines) => pauseLines(lines).length + 30);
  const { engine, follow, run, pauses, gaps, reopen, resume } = watching();
  writeFileSync(log, text.slice(0, a));
  await follow(log);
  writeFileSync(`${log}.1`, text.slice(0, a));
  writeFileSync(log, text.slice(a, b));
  await pauses(4);
  await engine.addNote({ run: (await run()).id, time: null, text: 'before the weekend' });

  await engine.closeSession();
  renameSync(`${log}.1`, `${log}.3`);
  writeFileSync(`${log}.2`, text.slice(a, c));
  writeFileSync(`${log}.1`, text.slice(c, d));
  writeFileSync(log, text.slice(d));
  await reopen();
  expect(await run()).toMatchObject({ live: false, resumable: [log] });
  await pauses(4);
  await resume();
  expect(await run()).toMatchObject({ live: true, resumable: [], sources: [{ lines: 12, unreadLines: 0 }] });
  appendFileSync(log, pauseLine(12));
  await pauses(13);
  expect(await gaps()).toEqual([]);

  const { pauses: reported, sources } = cliReport([await reopen()]);
  expect([reported.count, sources[0].lines]).toEqual([13, 13]);
});

test.each([
  ['without GC ids', oldPause, { from: 2001.5, to: 9000 }],
  ['with GC ids', (second: number) => pauseLine(second - 1), { from: 2000, to: 9000 }],
])('a gap is drawn where a log %s was rotated away, also in a saved file', async (_name, line, gap) => {
  const folder = scratchFolder();
  const [log, saved] = [join(folder, 'gc.log'), join(folder, 'run.stallsight')];
  const { engine, follow, open, run, pauses, gaps, reopen, resume } = watching();
  writeFileSync(log, line(1) + line(2));
  await follow(log);
  await reopen();
  writeFileSync(`${log}.0`, line(9));
  writeFileSync(log, line(10));
  await resume();
  await pauses(4);
  expect(await gaps()).toMatchObject([{ ...gap, reason: expect.stringContaining('rotated') }]);

  await engine.saveAs({ path: saved });
  await engine.closeSession();
  await open(saved);
  expect(await gaps()).toMatchObject([gap]);
  expect((await run()).resumable).toEqual([]);
  await expect(resume()).rejects.toThrow('has no log or command to resume');
});

test('no gap is drawn where a truncation lost nothing, or was a restart', async () => {
  const log = join(scratchFolder(), 'gc.log');
  const { follow, run, pauses, gaps } = watching();
  writeFileSync(log, pauseLines(100));
  await follow(log);
  writeFileSync(log, pauseLine(100));
  await pauses(101);
  writeFileSync(log, `[0.004s][info][gc] Using G1\n${pauseLine(0).replace('1.500', '2.500')}`);
  await pauses(102);
  expect([await gaps(), (await run()).axis!.lives.length]).toEqual([[], 2]);
});

test.skipIf(lacksJdk)(
  'two lives of a real JVM count exactly, through rotation and an absence',
  async () => {
    const folder = scratchFolder();
    const flags = ROTATING_JVM.map((flag) =>
      flag.replace('filecount=8,filesize=200k', 'filecount=200,filesize=30k'),
    ).map((flag) => flag.replace('whole.log', 'whole-%p.txt'));
    const { engine, follow, run, figures, gaps, reopen, resume } = watching();
    await follow(join(folder, 'gc.log'));
    const first = startJvm(flags, 'Churn', ['tree:1500'], folder);
    await expect.poll(async () => (await figures()).pauses.count, PATIENTLY).toBeGreaterThan(0);
    await reopen();
    await exited(first);
    const second = startJvm(flags, 'Churn', ['tree:1500'], folder);
    await resume();
    await exited(second);
    await engine.stopFollowing({ run: (await run()).id });

    const names = readdirSync(folder);
    const logged = names.filter((name) => name.startsWith('whole')).flatMap((name) => pausesIn(join(folder, name)));
    const logs = names.filter((name) => name.startsWith('gc.log'));
    const lines =
      logs
        .map((name) => readFileSync(join(folder, name), 'utf8'))
        .join('')
        .split('\n').length - 1;
    expect(logs.length).toBeGreaterThan(3);
    expect((await figures()).pauses.count).toBe(logged.length);
    expect([(await run()).sources[0].lines, await gaps(), (await run()).axis!.lives.length]).toEqual([lines, [], 2]);
  },
  120_000,
);
