import { once } from 'node:events';
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import type { LiveCommand } from '../../app/api';
import type { RunReport } from '../../app/queries/report';
import { ReplayFilter } from '../../main/sources/command/replay-filter';
import { headOf } from '../../main/sources/evidence';
import { openZip } from '../../main/sources/zip-archive';
import { cli, cliReport, startCli } from '../support/cli';
import { pauseLine, pauseLines } from '../support/jvm-logs';
import { processesWith } from '../support/processes';
import { scratchFolder } from '../support/scratch';
import { exited } from '../support/vms';
import { oldPause, PATIENTLY, watching } from '../support/watching';

vi.setConfig({ testTimeout: 60_000 });

const BANNER = '[0.004s][info][gc] Using G1\n';
const lastReport = (stdout: string) => JSON.parse(stdout.trimEnd().split('\n').at(-1)!);

/**
 * A made-up program that prints the next of `outputs` at each start and fails, and after the last stays running.
 * `calls` gives the arguments of each start.
 */
function mock(name: string, outputs: string[], failure = 'exit 1') {
  const folder = scratchFolder();
  outputs.forEach((output, index) => writeFileSync(join(folder, `${index + 1}.txt`), output));
  const script = `cd ${folder}; echo "$(printf '%s|' "$@")" >>calls; n=$(($(wc -l <calls))); cat $n.txt
    [ $n = ${outputs.length} ] && exec sleep 600; ${failure}`;
  writeFileSync(join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  vi.stubEnv('PATH', `${folder}:${process.env.PATH}`);
  onTestFinished(() => void vi.unstubAllEnvs());
  const calls = () => (existsSync(join(folder, 'calls')) ? readFileSync(join(folder, 'calls'), 'utf8') : '');
  return { line: join(folder, name), calls: () => calls().split('\n').slice(0, -1) };
}

/** What is recorded of a command's outputs, one after the other. */
function recorded(...outputs: string[][]): string[] {
  const filter = new ReplayFilter();
  const fresh: Buffer[] = [];
  for (const lines of outputs) {
    filter.restart();
    for (const line of lines) filter.add(Buffer.from(line), fresh);
  }
  return fresh.map(String);
}

describe('a replay', () => {
  const pause = (id: number) => `GC(${id}) Pause Young 9M->1M(96M) 1.${100 + id}ms`;

  test('is dropped from wherever it starts and wherever it is cut, also without stamps', () => {
    const log = Array.from({ length: 60 }, (_, id) => ['Using 4 workers', '', pause(id)]).flat();
    const outputs = fc.array(fc.tuple(fc.nat(90), fc.nat(90)), { minLength: 1, maxLength: 8 });
    const property = fc.property(outputs, (cuts) => {
      let reached = 3;
      const slices = cuts.map(([back, length]) => {
        const from = Math.max(0, reached - 3 - back);
        reached = Math.min(log.length, Math.max(reached, from + length));
        return log.slice(from, from + length);
      });
      expect(recorded(log.slice(0, 3), ...slices, log.slice(reached - 3))).toEqual(log);
    });
    fc.assert(property, { seed: 2027, numRuns: 300 });
  });

  test('is not what a restarted VM prints, though it begins alike', () => {
    const [first, second] = [1, 50].map((id) => [BANNER, 'CPUs: 4', pause(0), pause(id), pause(id + 1)]);
    expect(recorded(first, second, second)).toEqual([...first, ...second]);
  });

  test('is found after a greeting, and before a complaint that ended the last output', () => {
    const log = [0, 1, 2, 3, 4, 5].map(pause);
    expect(recorded(['Welcome', ...log.slice(0, 4), 'Connection lost'], ['Welcome back', ...log])).toEqual([
      ...['Welcome', ...log.slice(0, 4), 'Connection lost', 'Welcome back', ...log.slice(4)],
    ]);
  });

  test('goes on past the complaints of many earlier cuts', () => {
    const log = Array.from({ length: 150 }, (_, id) => pause(id));
    const outputs = Array.from({ length: 50 }, (_, cut) => [...log.slice(0, 3 * cut + 3), `Cut ${cut}`]);
    expect(recorded(...outputs).filter((line) => !line.startsWith('Cut'))).toEqual(log);
  });

  test('is not a new sample that equals the last', () => {
    const samples = [1, 2].map((second) => [`2027-01-02T10:00:0${second}Z`, 'lock tries', 'run_queue 1196 0.167']);
    expect(recorded(...samples)).toEqual(samples.flat());
  });
});

describe('a command', () => {
  test('is restarted with its error shown, and records a replayed or torn line once', async () => {
    const log = BANNER + pauseLines(9);
    const { line } = mock('tool', [log.slice(0, 300), log], 'echo connection lost >&2; exit 3');
    const { command, run, pauses, gaps } = watching();
    await command({ kind: 'shell', line });
    await expect
      .poll(async () => (await run()).feeds, PATIENTLY)
      .toMatchObject([{ state: 'retrying', cause: 'ended with status 3: connection lost' }]);
    await pauses(9);
    expect(await run()).toMatchObject({
      feeds: [{ state: 'following', restarts: 1 }],
      sources: [{ lines: 10, unreadLines: 0 }],
    });
    expect([await gaps(), (await run()).axis!.lives.length]).toEqual([[], 1]);
  });

  test('that fails again and again is left longer each time', async () => {
    const { command, run } = watching();
    await command({ kind: 'shell', line: mock('tool', [pauseLine(0), '', '', '']).line });
    const waits = new Map<number, number>();
    await vi.waitUntil(async () => {
      const { retryAt } = (await run()).feeds[0];
      if (retryAt) waits.set(retryAt, waits.size);
      return waits.size === 3;
    }, PATIENTLY);
    const [first, second, third] = waits.keys();
    expect([second - first >= 1000, third - second >= 2000]).toEqual([true, true]);
  });

  test('shows a restart of its JVM, and a gap where it missed lines', async () => {
    const { line } = mock('tool', [oldPause(100) + oldPause(101), oldPause(200), oldPause(1)]);
    const { command, run, pauses, gaps } = watching();
    await command({ kind: 'shell', line });
    await pauses(4);
    expect(await gaps()).toMatchObject([{ from: 101_001.5, to: 200_000 }]);
    expect((await run()).axis!.lives).toHaveLength(2);
  });

  test('that fails at once is refused with its error, and leaves no session', async () => {
    const { command, engine } = watching();
    await expect(command({ kind: 'shell', line: 'echo no such pod >&2; exit 1' })).rejects.toThrow(
      'The command ended with status 1: no such pod.',
    );
    expect(await engine.library()).toEqual([]);
  });

  test('runs again only when its session is resumed, and stays out of a saved file', async () => {
    const { line, calls } = mock('secret-tool', [pauseLines(3), pauseLines(5)], 'exec sleep 600');
    const saved = join(scratchFolder(), 'run.stallsight');
    const { engine, command, run, pauses, reopen, resume } = watching();
    await command({ kind: 'shell', line: `${line} --token hunter2` });
    await pauses(3);
    await reopen();
    expect([(await run()).resumable, calls().length]).toEqual([[`${line} --token hunter2`], 1]);
    await resume();
    await pauses(5);
    expect((await run()).sources[0].lines).toBe(5);

    await engine.saveAs({ path: saved });
    for (const [name, entry] of await openZip(saved)) {
      expect(`${name} ${await headOf(entry, 1 << 20)}`).not.toMatch(/secret-tool|hunter2|stallsight-test/);
      await entry.close();
    }
  });
});

describe('a ready-made form', () => {
  const stamped = (from: number, to: number, prefix: string) =>
    Array.from({ length: to - from }, (_, index) => from + index)
      .map((id) => `2027-01-02T10:00:${10 + id}.250000${prefix} ${pauseLine(id)}`)
      .join('');
  const odd = 'a b; $(touch made)';

  test.each<[string, LiveCommand, string, string, string]>([
    [
      'kubectl',
      { kind: 'kubectl', pod: odd, namespace: 'shop', container: 'app' },
      '000Z',
      `logs|--follow|--timestamps|--namespace=shop|--container=app|${odd}|`,
      '|--since-time=2027-01-02T10:00:11Z|',
    ],
    [
      'docker',
      { kind: 'docker', container: odd },
      '000Z',
      `logs|--follow|--timestamps|${odd}|`,
      '|--since=2027-01-02T10:00:11Z|',
    ],
    [
      'journalctl',
      { kind: 'journal', unit: odd },
      '+0000 web1 java[41]:',
      `--follow|--no-tail|--quiet|--all|--output=short-iso-precise|--unit=${odd}|`,
      `|--since=@${Date.parse('2027-01-02T10:00:11Z') / 1000}|`,
    ],
  ])('gives %s its fields as arguments, and goes on from its last line', async (name, form, prefix, first, since) => {
    const { calls } = mock(name, [stamped(0, 4, prefix), stamped(1, 7, prefix)], 'echo unexpected EOF >&2; exit 1');
    const { command, run, pauses, gaps } = watching();
    await command(form);
    await pauses(7);
    expect(calls()).toEqual([first, expect.stringContaining(since)]);
    expect([(await run()).sources, await gaps()]).toMatchObject([[{ lines: 7, unreadLines: 0 }], []]);
  });

  test('takes no option for a field', () => {
    expect(cli(['watch', '--kubectl=--help'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('pod: must not begin with a dash'),
    });
  });
});

describe('watch', () => {
  test.each(['SIGKILL', 'SIGINT'] as const)('leaves no descendant of its command behind after %s', async (signal) => {
    const mark = scratchFolder();
    const stubborn = `sh -c 'trap "" TERM; echo "[1.000s][info][gc] Using G1"; while sleep 0.2; do :; done' ${mark}/grandchild`;
    const watch = startCli(['watch', '--json', '--command', `${stubborn} & wait`], scratchFolder());
    onTestFinished(() => void watch.kill('SIGKILL'));
    await once(watch.stdout, 'data');
    expect(processesWith(mark).filter((line) => line.startsWith('sh -c trap'))).not.toEqual([]);
    watch.kill(signal);
    await exited(watch);
    await expect.poll(() => processesWith(mark), PATIENTLY).toEqual([]);
  });

  test('reads standard input to its end, and its session opens elsewhere', () => {
    const saved = join(scratchFolder(), 'run.stallsight');
    const { status, stdout } = cli(['watch', '-', '--json', '--save', saved], { input: pauseLines(5000).trimEnd() });
    expect([status, lastReport(stdout).runs[0].pauses.count, cliReport([saved]).pauses.count]).toEqual([0, 5000, 5000]);
  });

  test('follows separate runs, and resumes them all', () => {
    const [home, log] = [scratchFolder(), join(scratchFolder(), 'gc.log')];
    writeFileSync(log, pauseLines(3));
    const counts = (...args: string[]) =>
      lastReport(cli(['watch', '--json', '--for', '0.1s', ...args], { home }).stdout).runs.map(
        ({ pauses, sources }: RunReport) => [pauses.count, sources[0].lines],
      );
    expect(counts('--separate', log, '--command', `sed 1d ${log}`).flat()).toEqual([3, 3, 2, 2]);
    appendFileSync(log, pauseLine(3));
    const [{ path }] = JSON.parse(cli(['sessions', '--json'], { home }).stdout);
    expect(counts('--resume', path).flat()).toEqual([4, 4, 3, 3]);
  });

  test.each([
    [['--command', 'no-such-program-here'], /status 127: .*no-such-program-here.*not found/],
    [['--command', 'echo denied >&2; exit 1'], /gave nothing to read: .*status 1: denied/],
    [['never.log'], /gave nothing to read: never\.log does not exist/],
  ])('%s gives status 2 and the cause', (args, cause) => {
    expect(cli(['watch', '--for', '0.1s', ...args])).toMatchObject({ status: 2, stderr: expect.stringMatching(cause) });
  });
});
