import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { requestSchemas } from '../../app/api/requests';
import { CLI, cli } from '../support/cli';
import { startEngine } from '../support/engine';
import { pauseLine, pauseLines } from '../support/jvm-logs';
import { readRun } from '../support/read-run';
import { fixturePath, fixtureText, folderWith, reportOf } from '../support/report';
import { samples } from '../support/samples';
import { contentsOf, scratchFolder } from '../support/scratch';
import { oldPause } from '../support/watching';
import { filesInZip, unzipped, zipOf } from '../support/zip';

const PORTABLE = fixturePath('sessions/version-1.stallsight');
const FOLDER = fixturePath('sessions/version-1-library/f37d949e-3122');
const SOURCE = 'evidence/7df8cff8-8d8b';

function copyOf(folder: string): string {
  const copy = join(scratchFolder(), 'session');
  cpSync(folder, copy, { recursive: true });
  return copy;
}

describe('opening someone’s session', () => {
  test.each([PORTABLE, FOLDER])('needs no right but to read it: %#', (session) => {
    // Node itself then refuses any child process, any write, and any other read.
    const sandbox = process.allowedNodeEnvironmentFlags.has('--permission')
      ? '--permission'
      : '--experimental-permission';
    const readable = [dirname(CLI), session].map((path) => `--allow-fs-read=${path}`);
    const { status, stdout, stderr } = spawnSync(
      process.execPath,
      [sandbox, ...readable, CLI, 'report', session, '--json'],
      {
        encoding: 'utf8',
      },
    );
    expect(status, stderr).toBe(0);
    expect(JSON.parse(stdout).runs[0].pauses.count).toBe(13);
  });

  test('runs no command that recorded it, changes nothing in it, and a saved file does not name the command', async () => {
    const [home, work] = [scratchFolder(), folderWith({ 'gc.log': pauseLines(3) })];
    const [ran, saved] = [join(work, 'ran'), join(work, 'saved.stallsight')];
    const command = `sh -c 'touch ${ran}; cat ${join(work, 'gc.log')}; exec sleep 20' hunter2`;
    expect(cli(['watch', '--command', command, '--for', '1s', '--save', saved], { home }).status).toBe(0);
    rmSync(ran);
    expect(await unzipped(saved)).not.toMatch(/hunter2|touch/);
    expect(await unzipped(saved)).not.toContain(work);

    const [own] = readdirSync(join(home, 'sessions')).map((id) => join(home, 'sessions', id));
    const received = copyOf(own);
    const { engine, open, run, figures } = startEngine(home);
    for (const path of [saved, received, own]) {
      await open(path);
      expect([(await figures()).pauses.count, (await run()).live]).toEqual([3, false]);
      if (path !== own) await expect(engine.follow({ run: (await run()).id })).rejects.toThrow();
    }
    const before = contentsOf(received);
    await open(received);
    await engine.rename({ name: 'mine' });
    await engine.closeSession();
    expect([existsSync(ran), contentsOf(received)]).toEqual([false, before]);
  });

  test.each([
    'stallsight.json',
    'evidence',
    SOURCE,
    `${SOURCE}/files.json`,
    `${SOURCE}/0`,
    `${SOURCE}/0/000000000000000.gz`,
  ])('follows no link at %s, and waits for no pipe there', async (name) => {
    const session = copyOf(FOLDER);
    const [inside, outside] = [join(session, name), join(scratchFolder(), 'outside')];
    renameSync(inside, outside);
    symlinkSync(outside, inside);
    await expect(reportOf(session)).rejects.toThrow('a link or a device');
    rmSync(inside);
    execFileSync('mkfifo', [inside]);
    await expect(reportOf(session)).rejects.toThrow('a link or a device');
  });

  test('takes no id or name for a path', async () => {
    const files = await filesInZip(PORTABLE);
    const [list] = Object.keys(files).filter((name) => name.endsWith('files.json'));
    const secret = join(folderWith({ 'gc.log': pauseLines(99) }), 'gc.log');
    const renamed = JSON.parse(files[list].toString()).map((file: object) => ({ ...file, name: secret, path: secret }));
    const climbing = files['stallsight.json'].toString().replace(list.split('/')[1], '../..');
    const folder = folderWith({
      named: await zipOf({ ...files, [list]: JSON.stringify(renamed) }),
      climbing: await zipOf({ ...files, 'stallsight.json': climbing }),
    });
    expect((await reportOf(join(folder, 'named'))).pauses.count).toBe(13);
    await expect(reportOf(join(folder, 'climbing'))).rejects.toThrow('is a damaged session');
  });

  test('works when a file was unzipped on its way', async () => {
    const folder = scratchFolder();
    for (const [name, content] of Object.entries(await filesInZip(PORTABLE))) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), content);
    }
    expect(await reportOf(folder)).toEqual(await reportOf(PORTABLE));
  });
});

describe('the service’s own output', () => {
  const OUTPUT = [
    'login password=hunter2',
    '2027-01-02 15:00:00.123 INFO  [main] c.s.Shop - order of hunter2 took 12 ms',
    '{"level":"info","user":"hunter2"}',
    '  "user": "hunter2",',
    '  hunter2   12   13   14',
    '<user name="hunter2" />',
    '  [{user,<<"hunter2">>}],',
    'Exception in thread "main" java.lang.IllegalStateException: hunter2',
    '"hunter2" logged in',
    '[1.000s][info][shop] hunter2',
    '1.234: [hunter2, 0.001 secs]',
  ];
  const mixed = (text: string) => text.replace(/\n/g, (_, at) => `\n${OUTPUT[at % OUTPUT.length]}\n`);

  test('is shared from between the lines of no format', () => {
    for (const sample of samples.filter((sample) => !/\.(?:jfr|lcnt|gz)$/.test(sample)))
      expect(readRun(mixed(fixtureText(sample).slice(0, 8000))).shared, sample).not.toContain('hunter2');
    expect(readRun('lock: hunter2\n').shared).toBe('');
  });

  const textSamples = samples.filter((sample) => !/\.(?:jfr|lcnt|gz)$/.test(sample));
  // These end in a name of the service's own choosing, which nothing tells from a word that touches it.
  const ENDS_IN_A_NAME = /^(?:lock|id): /;

  test.each(['login of hunter failed', 'hunter', ' hunter2', '(hunter)'])(
    'is cut from the end of any line: %s',
    (words) => {
      for (const sample of textSamples) {
        const lines = fixtureText(sample).slice(0, 12_000).split('\n').slice(0, -1);
        for (const turn of [0, 1, 2]) {
          const isGlued = (line: string, at: number) =>
            line && at % 3 === turn && (words.includes(' ') || !ENDS_IN_A_NAME.test(line));
          const { run, shared } = readRun(
            lines.map((line, at) => (isGlued(line, at) ? line + words : line)).join('\n'),
          );
          const names = Array.from({ length: run.strings.size }, (_, id) => run.strings.textOf(id));
          expect([shared, ...names].join('\n'), sample).not.toContain('hunter');
        }
      }
    },
  );

  test.each([
    '[gc,heap] GC(0) Reclaimed:   -   -   1.5M (0.5%)   4,5M (40%)',
    '[gc,reloc] GC(0) y: Eden   1.5M (0.5%)   40M (2%)',
    '[gc,metaspace] GC(0) Metaspace: 1.5M used, 2.5M',
  ])('is cut after sizes with fractions: %s', (message) => {
    const { shared } = readRun(`[1.000s][info]${message} hunter\n`);
    expect(shared).toContain(message);
    expect(shared).not.toContain('hunter');
  });

  test.each([
    'AdaptiveSizePolicy::update_averages:  survived: 1024  promoted: 0  overflow: false',
    '  avg_survived_padded_avg: 10.0  avg_promoted_padded_avg: 0.0  tenuring_thresh: 7  target_size: 4096',
    'TLAB totals: thrds: 4  refills: 61 max: 50 slow allocs: 0 max 0 waste:  1.0%',
    'CMSCollector: collect because of occupancy',
    'Trigger: Handle Allocation Failure',
    '    Using 2 of 2 workers for concurrent marking',
    '    Pacer for Reset. Non-Taxable: 64M',
  ])('is cut from a line of JDK 8 that is only skipped: %s', (line) => {
    const { source, shared } = readRun(`${oldPause(1)}${line} login of hunter failed\n${oldPause(2)}`);
    expect(shared).not.toContain('hunter');
    expect([source, readRun(shared).source].map(({ datasets }) => datasets[0].tables.pauses.length)).toEqual([2, 2]);
  });

  test('costs a saved file no figure', () => {
    const cut = textSamples.filter((sample) => /^(?:jvm|perf|task-queues)\/[^/]+$/.test(sample));
    for (const sample of cut) {
      const { run, shared } = readRun(fixtureText(sample).slice(0, 40_000));
      const tablesOf = ({ sources }: typeof run) => sources[0].datasets.map(({ tables }) => JSON.stringify(tables));
      expect(tablesOf(readRun(shared).run), sample).toEqual(tablesOf(run));
    }
  });

  test('is in no saved file, HTML report, table or trace', async () => {
    const flags = 'CommandLine flags: -XX:OnError=notify --token hunter2 -XX:HeapDumpPath=/home/hunter2 -XX:+UseG1GC';
    const logs = folderWith({
      'a.log': `${mixed(fixtureText('jvm/jdk21-g1-debug.log'))}[9.000s][info][arguments] jvm_args: -Dkey=hunter2\nhunter2 said ${pauseLine(99)}`,
      'b.log': mixed(fixtureText('legacy/jdk8-g1-finest.log').replace(/^CommandLine flags:.*/m, flags)),
      'c.log': mixed(fixtureText('lcnt/periodic-cleared.log')),
      'd.log': mixed(fixtureText('threads/jdk17.txt')),
    });
    const [out, saved] = [scratchFolder(), join(scratchFolder(), 'saved.stallsight')];
    const results = [
      cli(['report', logs, '--json', '--save', saved, '--html', join(out, 'report.html')]),
      cli(['export', logs, '--format', 'csv', '--out', join(out, 'tables')]),
      cli(['export', logs, '--format', 'trace', '--out', join(out, 'trace.json')]),
    ];
    expect(results.map(({ status }) => status)).toEqual([0, 0, 0]);
    const written = { ...contentsOf(out), saved: await unzipped(saved), json: results[0].stdout };
    expect(Object.keys(written).length).toBeGreaterThan(6);
    for (const [name, content] of Object.entries(written))
      expect([content.includes('hunter2'), content.includes(logs)], name).toEqual([false, false]);
  });
});

test('no name, note or file name can steer the terminal', async () => {
  const STEERING = 'x\x1b]0;title\x07\x1b[2J\x9b2J\r\b\u202Ey';
  const { engine, home, open, run } = startEngine();
  const logs = folderWith({
    [`${STEERING}.log`]: fixtureText('lcnt/none.conflicts-uncombined.txt').replace(
      'sessions',
      `'${STEERING.replace('\r', '')}'`,
    ),
    [`${STEERING}.txt`]: 'prose\n',
  });
  await open(logs);
  await engine.rename({ name: STEERING });
  await engine.addNote({ run: (await run()).id, time: null, text: STEERING });
  await engine.closeSession();
  const [{ path }] = await engine.library();

  const log = join(logs, `${STEERING}.log`);
  for (const args of [
    ['report', logs],
    ['report', path],
    ['report', path, '--json'],
    ['watch', log, '--for', '0s'],
    ['compare', '--baseline', log, '--candidate', log],
    ['sessions'],
  ]) {
    const { stdout, stderr } = cli(args, { home });
    expect(stdout + stderr, args[0]).toContain(']0;title');
    expect(stdout + stderr, args[0]).not.toMatch(/[^\P{Cc}\n]|\u202E/u);
  }
});

test('the engine checks the request of every method', async () => {
  const { engine } = startEngine();
  for (const method of Object.keys(requestSchemas))
    await expect(Reflect.get(engine, method)(42), method).rejects.toThrow(`The request to ${method} is not valid`);
});
