import {
  appendFileSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { once } from 'node:events';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Holds } from '../../main/sessions/holds';
import { shortHash } from '../../main/sessions/marks';
import { cli, startCli } from '../support/cli';
import { startEngine } from '../support/engine';
import { pauseLine, pauseLines } from '../support/jvm-logs';
import { fixturePath, folderWith, pauseTotals, reportOf } from '../support/report';
import { contentsOf, scratchFolder } from '../support/scratch';
import { exited } from '../support/vms';

async function keep(home: string, name: string, log: string | Buffer, note?: string) {
  const { engine, open, run } = startEngine(home);
  await open(join(folderWith({ 'gc.log': log }), 'gc.log'));
  await engine.rename({ name });
  if (note) await engine.addNote({ run: (await run()).id, time: null, text: note });
  await engine.closeSession();
  return (await engine.library({ search: name }))[0];
}

describe('the list', () => {
  test('gives sizes on disk, and finds sessions by each word of a search', async () => {
    const { engine, home } = startEngine();
    const log = pauseLines(5000);
    const checkout = await keep(home, 'Checkout', log, 'after the Deploy');
    await keep(home, 'Billing', pauseLines(2));

    const onDisk = Object.values(contentsOf(checkout.path)).reduce((bytes, content) => bytes + content.length, 0);
    expect(checkout).toMatchObject({ kind: 'runs', runs: 1, notes: 1, bytes: onDisk, recording: false, held: null });
    expect(onDisk).toBeLessThan(log.length / 8);
    const found = async (search: string) => (await engine.library({ search })).map(({ name }) => name);
    expect(await Promise.all(['', 'GC.log', 'deploy check', 'deploy billing'].map(found))).toEqual([
      ['Billing', 'Checkout'],
      ['Billing', 'Checkout'],
      ['Checkout'],
      [],
    ]);
  });

  test('names a session of a newer version, which is left untouched and can be deleted', async () => {
    const { engine, home, open } = startEngine();
    const { id, path } = await keep(home, 'Future', pauseLines(2));
    writeFileSync(join(path, 'stallsight.json'), '{"version":99}');
    const before = contentsOf(path);
    expect(await engine.library()).toMatchObject([{ id, problem: expect.stringContaining('newer Stallsight') }]);
    await expect(open(path)).rejects.toThrow('newer Stallsight');
    await expect(engine.renameStored({ id, name: 'Past' })).rejects.toThrow('newer Stallsight');
    await engine.deleteStored({ id });
    expect(contentsOf((await engine.trash())[0].path)).toEqual(before);
  });
});

describe('deleting', () => {
  test('closes an open session and can be undone, until the trash is emptied', async () => {
    const { engine, home, open } = startEngine();
    const { id, path } = await keep(home, 'Checkout', pauseLines(3));
    const other = await keep(home, 'Billing', pauseLines(2));
    const before = contentsOf(path);
    await open(path);
    await engine.deleteStored({ id });
    expect([(await engine.state()).session, await engine.library()]).toMatchObject([null, [{ name: 'Billing' }]]);

    await engine.undeleteStored({ id });
    expect([contentsOf(path), await engine.trash()]).toEqual([before, []]);

    await expect(engine.emptyTrash({ ids: [id] })).rejects.toThrow('does not exist');
    for (const entry of [{ id }, other]) await engine.deleteStored(entry);
    await engine.emptyTrash({ ids: [id] });
    expect([await engine.library(), readdirSync(join(home, 'trash'))]).toEqual([[], [other.id]]);
  });

  test.each(['..', '../sessions', 'a/b', '.', ''])('refuses the id %j', async (id) => {
    const { engine } = startEngine();
    await expect(engine.deleteStored({ id })).rejects.toThrow('is not valid');
    await expect(engine.emptyTrash({ ids: [id] })).rejects.toThrow('is not valid');
  });

  test('works from the command line, as do renaming and searching', async () => {
    const home = scratchFolder();
    const { id, path } = await keep(home, 'Twin', pauseLines(3));
    await keep(home, 'Twin', pauseLines(2));
    const sessions = (...args: string[]) => cli(['sessions', ...args], { home });
    expect(sessions('delete', 'Twin')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('names 2 sessions'),
    });
    sessions('rename', id, 'Checkout');
    expect(JSON.parse(sessions('--search', 'check', '--json').stdout)).toMatchObject([{ name: 'Checkout', path }]);
    expect(sessions('delete', path, 'Twin').stdout).toContain(`stallsight sessions undelete ${id}`);
    sessions('undelete', 'Checkout');
    expect(sessions().stdout).toMatch(/Checkout +1 run[^]*In the trash: 1 session/);
    sessions('empty-trash');
    expect([readdirSync(join(home, 'sessions')), readdirSync(join(home, 'trash'))]).toEqual([[id], []]);
  });
});

describe('a shared library', () => {
  test('lets the app read what `watch` records, but not change it until that has died', async () => {
    const { engine, home, open, session, run, figures } = startEngine();
    const log = join(folderWith({ 'gc.log': pauseLines(3) }), 'gc.log');
    const watch = startCli(['watch', log, '--json'], home);
    onTestFinished(() => void watch.kill('SIGKILL'));
    await once(watch.stdout, 'data');
    const [{ id, path, ...entry }] = await engine.library();
    expect(entry).toMatchObject({ recording: true, held: 'elsewhere' });

    const before = contentsOf(path);
    await expect(engine.deleteStored({ id })).rejects.toThrow('is open in another Stallsight');
    await expect(engine.renameStored({ id, name: 'Mine' })).rejects.toThrow('is open in another Stallsight');
    await open(path);
    expect([(await session()).storage, (await figures()).pauses.count]).toEqual(['viewing', 3]);
    expect(contentsOf(path)).toEqual(before);

    // A note keeps a copy of what is shown, though the recording has grown since.
    appendFileSync(log, pauseLine(3));
    await expect.poll(async () => (await reportOf(path)).pauses.count, { timeout: 20_000 }).toBe(4);
    await engine.addNote({ run: (await run()).id, time: null, text: 'looked' });
    await engine.closeSession();
    const [copy] = await engine.library({ search: 'looked' });
    expect([copy.id === id, (await reportOf(copy.path)).pauses.count]).toEqual([false, 3]);

    watch.kill('SIGKILL');
    await exited(watch);
    await open(path);
    expect([(await session()).storage, (await figures()).pauses.count]).toEqual(['saved', 4]);
    expect(cli(['sessions', 'delete', id], { home }).stderr).toContain('is open in another Stallsight');
  });

  test('never gives one session to two that ask at once', async () => {
    const folder = scratchFolder();
    for (let round = 0; round < 20; round++) {
      const taken = await Promise.all([1, 2, 3].map(() => new Holds(folder).take(`session-${round}`, 'write')));
      expect(taken.filter(Boolean).length).toBeLessThan(2);
    }
  });

  test('respects a hold from another machine until that falls silent', async () => {
    const { engine, home } = startEngine();
    const { id } = await keep(home, 'Checkout', pauseLines(2));
    const hold = join(home, 'holds', `${shortHash(id)}.write.stallsight-00000000-1-1-00000000.hold`);
    writeFileSync(hold, '');
    expect(await engine.library()).toMatchObject([{ held: 'elsewhere' }]);
    utimesSync(hold, new Date(0), new Date(Date.now() - 180_000));
    expect([await engine.library(), existsSync(hold)]).toMatchObject([[{ held: null }], false]);
  });

  test('knows its own session by another path, and again while it is open', async () => {
    const { engine, home, open, session } = startEngine();
    const { path } = await keep(home, 'Checkout', pauseLines(2));
    const link = join(scratchFolder(), 'link');
    symlinkSync(path, link);
    for (const way of [link, path]) {
      await open(way);
      expect((await session()).storage).toBe('saved');
    }
    await engine.closeSession();
    expect(await engine.library()).toMatchObject([{ held: null }]);
  });
});

describe('a kept session', () => {
  test('still says that its log was cut, also as a file', async () => {
    const { engine, home, open, run } = startEngine();
    const packed = gzipSync(pauseLines(2000));
    const saved = join(scratchFolder(), 'saved.stallsight');
    await open((await keep(home, 'Cut', packed.subarray(0, packed.length / 2))).path);
    await engine.saveAs({ path: saved });
    await open(saved);
    expect((await run()).problems).toEqual([expect.stringContaining('is a cut or damaged gzip file')]);
  });

  test('with a damaged block gives what comes before it, and says so', async () => {
    const { home, open, run, figures } = startEngine();
    const { path } = await keep(home, 'Rotten', pauseLines(10) + '\0'.repeat(6 << 20) + pauseLine(10));
    const block = join(
      path,
      Object.keys(contentsOf(path)).find((name) => /[1-9]\d*\.gz$/.test(name))!,
    );
    writeFileSync(block, readFileSync(block).fill(7, 20, 30));
    await open(path);
    expect([(await figures()).pauses.count, (await run()).problems]).toEqual([
      10,
      [expect.stringContaining('is damaged')],
    ]);
  });

  test('of release 0.1.0 opens whole, and opening leaves its manifest alone', async () => {
    const { engine, home, open, session } = startEngine();
    cpSync(fixturePath('sessions/version-1-library'), join(home, 'sessions'), { recursive: true });
    const [[kept], [killed]] = await Promise.all(['format 1', 'gc.log'].map((search) => engine.library({ search })));
    const manifest = readFileSync(join(kept.path, 'stallsight.json'));

    await open(kept.path);
    const { runs, ...rest } = await session();
    expect(rest).toMatchObject({ storage: 'saved', notes: [{ text: 'deploy finished' }], view: { layout: 'stacked' } });
    const { pauses, locks } = await engine.figures({ run: runs[0].id, range: null });
    expect([pauses.count, pauses.maxMs, locks.waitMs, runs[0].problems]).toEqual([13, 25.467, 6631.392, []]);

    const expected = pauseTotals(await reportOf(fixturePath('jvm/jdk17-serial.log')));
    expect(pauseTotals(await reportOf(killed.path))).toEqual(expected);
    await open(killed.path);
    await engine.closeSession();
    expect(Object.keys(contentsOf(killed.path)).filter((name) => name.endsWith('.raw'))).toEqual([]);
    expect(pauseTotals(await reportOf(killed.path))).toEqual(expected);
    expect(readFileSync(join(kept.path, 'stallsight.json'))).toEqual(manifest);
  });
});
