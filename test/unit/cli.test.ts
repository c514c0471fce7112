import { once } from 'node:events';
import { appendFileSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import type { RunReport } from '../../app/queries/report';
import { cli, cliReport, startCli } from '../support/cli';
import { pausesIn, ROTATING_JVM } from '../support/jvm-logs';
import { fixturePath, fixtureText, folderWith } from '../support/report';
import { scratchFolder } from '../support/scratch';
import { exited, lacksJdk, startJvm } from '../support/vms';

const CHAIN = fixturePath('task-queues/jdk25-g1-chain.log');
const LCNT = fixturePath('lcnt/none.conflicts-uncombined.txt');
const PAUSE = '[1.000s][info][gc] GC(0) Pause Full (System.gc()) 9M->1M(96M) 2.500ms\n';

describe('report', () => {
  test('prints the documented JSON, and writes nothing', () => {
    const home = scratchFolder();
    const { status, stdout, stderr } = cli(['report', CHAIN, LCNT, '--json'], { home });
    expect([status, stderr, readdirSync(home)]).toEqual([0, '', []]);
    expect(JSON.parse(stdout)).toMatchObject({
      schema: 1,
      runs: [
        {
          sources: [
            { name: 'jdk25-g1-chain.log', format: 'hotspot-unified', lines: 901, unreadLines: 0 },
            { format: 'lcnt', lines: 3, unreadLines: 0 },
          ],
          pauses: { count: 6, maxMs: 38.038, p99Ms: 38.038 },
          locks: [
            {
              name: 'db_tab',
              id: 'sessions',
              tries: 156916,
              collisions: 153379,
              waitMs: 6631.392,
              evidence: 'measured',
            },
          ],
          queues: [{ label: 'Oop Queue', tables: 6, push: 3688211, stealAttempts: 1131, steals: 31, overflowMax: 0 }],
          functions: [],
          cacheLines: [],
        },
      ],
    });
  });

  test('prints text with the three views, and what would fill an empty one', () => {
    const { stdout } = cli(['report', CHAIN]);
    expect(stdout).toMatch(
      /Lock contention\n.*\n.*\n +stallsight watch --jvm PID[^]*GC pauses\n +6 pauses, 168 ms in all[^]*Task queues\n +41\.3% of worker time/,
    );
  });

  test('keeps a log’s control characters from the terminal', () => {
    const input = fixtureText('lcnt/none.conflicts-uncombined.txt').replace('sessions', "'a\x1b[2Jb\x9b'");
    for (const form of [[], ['--json']]) {
      const { stdout } = cli(['report', '-', ...form], { input });
      expect([stdout.includes('[2Jb'), stdout.includes('\x1b'), stdout.includes('\x9b')]).toEqual([true, false, false]);
    }
  });

  test('reads standard input, packed or not, and can save it', () => {
    const saved = join(scratchFolder(), 'a.stallsight');
    const text = readFileSync(CHAIN, 'utf8');
    expect(cliReport(['-'], { input: gzipSync(text) }).pauses.count).toBe(6);
    expect(cliReport(['-', '--save', saved], { input: text })).toEqual(cliReport([saved]));
  });

  // The pauses end at 0.241, 0.295, 0.347, 0.400, 0.453 and 0.510 s, which is 15:40:26.357 and so on.
  test.each([
    [['--from', '0.3s', '--to', '0.41'], 2],
    [['--from', '15:40:26.42'], 4],
    [['--to', '2027-01-02T16:40:26.42+01:00'], 2],
    [['--from', '1h'], 0],
  ])('takes the range %j', (range, count) => expect(cliReport([CHAIN, ...range]).pauses.count).toBe(count));

  test.each([
    ['--from', '1h', true],
    ['--to', '2026-01-01T00:00', true],
    ['--from', '0.5s', false],
  ])('says whether %s %s lies outside the log', (option, time, isOutside) => {
    const { status, stdout, stderr } = cli(['report', CHAIN, option, time, '--json']);
    expect([status, /The range lies outside .*, which covers .*15:40:26/.test(stderr)]).toEqual([0, isOutside]);
    const [{ warnings, findings }] = (JSON.parse(stdout) as { runs: RunReport[] }).runs;
    expect(warnings).toHaveLength(Number(isOutside));
    expect(findings.every(({ status }) => status === 'unchecked')).toBe(isOutside);
  });

  test.each([
    [['report'], /missing required argument/],
    [['report', 'absent.log'], /absent.log does not exist/],
    [['report', '-'], /standard input is empty/],
    [['report', CHAIN, '--from', 'noon'], /--from noon is not a time/],
    [['watch'], /needs a log/],
    [['watch', CHAIN, '--for', 'ever'], /--for ever is not a duration/],
    [['open', 'absent.log'], /absent.log does not exist/],
    [[CHAIN], /needs a display/],
  ])('%j ends with status 2 and its cause', (args, cause) => {
    const { status, stdout, stderr } = cli(args, { input: '' });
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(cause);
    expect(stderr).not.toMatch(/^ +at /m);
  });

  test('never saves over a file that is not a session', () => {
    const log = join(folderWith({ 'gc.log': PAUSE }), 'gc.log');
    expect(cli(['report', log, '--save', log]).status).toBe(2);
    expect(readFileSync(log, 'utf8')).toBe(PAUSE);
  });
});

describe('watch', () => {
  test.each(['SIGINT', 'SIGKILL'] as const)('loses nothing that it showed to %s', async (signal) => {
    const home = scratchFolder();
    const log = join(folderWith({ 'gc.log': '' }), 'gc.log');
    const watch = startCli(['watch', log, '--json'], home);
    let killed = false;
    for await (const line of createInterface(watch.stdout)) {
      if (JSON.parse(line).runs[0].pauses.count === null) appendFileSync(log, PAUSE);
      else killed ||= watch.kill(signal);
    }
    await exited(watch);
    expect(watch.exitCode).toBe(signal === 'SIGINT' ? 0 : null);

    const [{ name, path }] = JSON.parse(cli(['sessions', '--json'], { home }).stdout);
    expect([name, cliReport([path]).pauses.totalMs]).toEqual(['gc.log', 2.5]);
    expect(cli(['sessions'], { home }).stdout).toContain(path);
  });

  test('follows a real JVM through its rotation', async ({ skip }) => {
    skip(lacksJdk !== '', lacksJdk);
    const [folder, home] = [scratchFolder(), scratchFolder()];
    const jvm = startJvm(ROTATING_JVM, 'Churn', ['tree:5000'], folder);
    await expect.poll(() => existsSync(join(folder, 'gc.log.0')), { timeout: 30_000 }).toBe(true);
    const watch = startCli(['watch', join(folder, 'gc.log'), '--save', join(home, 'run.stallsight')], home);
    await once(watch.stdout, 'data');
    await exited(jvm);
    watch.kill('SIGINT');
    await exited(watch);

    const { pauses, sources, time } = cliReport([join(home, 'run.stallsight')]);
    const expected = pausesIn(join(folder, 'whole.log'));
    expect([pauses.count, pauses.maxMs, time.gaps, sources[0].unreadLines]).toEqual([
      expected.length,
      Math.max(...expected),
      [],
      0,
    ]);
    expect(sources[0].files.length).toBeGreaterThan(2);
  });
});
