import { appendFileSync, existsSync, readdirSync, readFileSync, renameSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test } from 'vitest';
import { pauseLine, pauseLines, pausesIn, ROTATING_JVM } from '../support/jvm-logs';
import { processesWith } from '../support/processes';
import { scratchFolder } from '../support/scratch';
import { lacksSshd, startSshd } from '../support/sshd';
import { exited, lacksJdk, startJvm } from '../support/vms';
import { oldPause, PATIENTLY, watching } from '../support/watching';

describe.skipIf(lacksSshd + lacksJdk)('a log behind a real sshd', { timeout: 120_000 }, () => {
  test('is cut off while a JVM rotates it, and comes back with no pause lost or doubled', async () => {
    const { configFile, cut, mend } = await startSshd();
    const folder = scratchFolder();
    const flags = ROTATING_JVM.map((flag) => flag.replace('filecount=8,filesize=200k', 'filecount=500,filesize=60k'));
    const jvm = startJvm([...flags, '-Drest=30'], 'Churn', ['tree:100000'], folder);
    onTestFinished(() => void jvm.kill());
    const logs = () => readdirSync(folder).filter((name) => name.startsWith('gc.log'));
    const rotatesTwice = () => expect.poll(() => logs().length, PATIENTLY).toBeGreaterThan(logs().length + 1);
    await rotatesTwice();

    const { command, run, figures, pauses, gaps, stop } = watching();
    await command({ kind: 'ssh', host: 'server', path: join(folder, 'gc.log'), configFile });
    await expect.poll(async () => (await figures()).pauses.count, PATIENTLY).toBeGreaterThan(0);
    cut();
    await expect
      .poll(async () => (await run()).feeds, PATIENTLY)
      .toMatchObject([
        { name: 'gc.log on server', state: 'retrying', cause: expect.stringMatching(/255: .*onnection/) },
      ]);
    await rotatesTwice();
    mend();
    await expect.poll(async () => (await run()).feeds[0].state, PATIENTLY).toBe('following');
    await rotatesTwice();
    jvm.kill();
    await exited(jvm);

    const logged = pausesIn(join(folder, 'whole.log'));
    const written = logs().map((name) => readFileSync(join(folder, name), 'utf8'));
    const lines = written.join('').split('\n').length - 1;
    await pauses(logged.length);
    await expect.poll(async () => (await run()).sources[0].lines, PATIENTLY).toBe(lines);
    expect((await figures()).pauses.totalMs).toBeCloseTo(logged.reduce((sum, ms) => sum + ms));
    expect([await gaps(), (await run()).axis!.lives.length]).toEqual([[], 1]);
    await stop();
    await expect.poll(() => processesWith(folder), PATIENTLY).toEqual([]);
  });

  test('has a name that no shell interprets, and is followed through compression and truncation', async () => {
    const { configFile } = await startSshd();
    const folder = scratchFolder();
    const log = join(folder, `it's $(touch made) \`touch made\`; "a" \\ * ! [gc].log`);
    writeFileSync(`${log}.1.gz`, gzipSync(pauseLines(2)));
    writeFileSync(log, pauseLine(2) + pauseLine(3).slice(0, 20));
    const { command, run, pauses } = watching();
    await command({ kind: 'ssh', host: 'server', path: log, configFile });
    await pauses(3);
    appendFileSync(log, pauseLine(3).slice(20));
    await pauses(4);
    writeFileSync(log, [4, 5, 6].map(pauseLine).join(''));
    await pauses(7);
    expect((await run()).sources).toMatchObject([{ lines: 7, unreadLines: 0 }]);

    const missing = { kind: 'ssh', host: 'server', path: `${folder}/none; touch ${folder}/made`, configFile } as const;
    await expect(command(missing)).rejects.toThrow(`ssh ended with status 1: ${missing.path} does not exist.`);
    await expect(command({ ...missing, host: '-oProxyCommand=true' })).rejects.toThrow('must not begin with a dash');
    expect(existsSync(join(folder, 'made'))).toBe(false);
  });

  test('counts each pause once while two JVMs write at once', async () => {
    const { configFile } = await startSshd();
    const folder = scratchFolder();
    const [first, second] = [join(folder, 'gc-1.log'), join(folder, 'gc-2.log')];
    const slow = (lines: string) => lines.replaceAll('1.500', '7.000');
    const banner = '[0.004s][info][gc] Using G1\n';
    writeFileSync(first, banner + pauseLines(3));
    utimesSync(first, new Date(), new Date(Date.now() - 1000));
    writeFileSync(second, banner + slow(pauseLines(2)));
    const { command, figures, pauses } = watching();
    await command({ kind: 'ssh', host: 'server', path: join(folder, 'gc-%p.log'), configFile });
    await pauses(5);
    appendFileSync(first, pauseLine(3));
    appendFileSync(second, slow(pauseLine(2)));
    await pauses(7);
    // A third makes the host send both again.
    writeFileSync(join(folder, 'gc-3.log'), banner + pauseLine(0).replace('1.500', '9.000'));
    await expect.poll(async () => (await figures()).pauses, PATIENTLY).toMatchObject({ count: 8, totalMs: 36 });
  });

  test('is found under the names that JDK 8 gives it', async () => {
    const { configFile } = await startSshd();
    const folder = scratchFolder();
    const log = join(folder, 'gc-pid41.log');
    writeFileSync(`${log}.0.current`, oldPause(1));
    const { command, pauses, gaps } = watching();
    await command({ kind: 'ssh', host: 'server', path: join(folder, 'gc-%p.log'), configFile });
    await pauses(1);
    appendFileSync(`${log}.0.current`, oldPause(2));
    renameSync(`${log}.0.current`, `${log}.0`);
    writeFileSync(`${log}.1.current`, oldPause(3));
    await pauses(3);
    expect(await gaps()).toEqual([]);
  });
});
