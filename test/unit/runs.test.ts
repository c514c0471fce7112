import { readdirSync, readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { chartsOf } from '../../app/queries/charts';
import { axisOf, sourceStateOf } from '../../app/queries/describe';
import { figuresOf } from '../../app/queries/figures';
import { readLog } from '../support/read-log';
import { readRun } from '../support/read-run';
import {
  figuresIn,
  fixturePath,
  fixtureText,
  folderWith,
  pauseTotals,
  reportOf,
  reportOfText,
  withSession,
} from '../support/report';
import { zipOf } from '../support/zip';

const START = Date.parse('2027-01-02T10:00:00Z');
type Clock = 'wall' | 'uptime' | 'none';

/** The lines of a JVM that pauses each second. `life` sets when it starts, and makes its durations its own. */
function jvmLines(clock: Clock, pauses: number, life = 0): string[] {
  const stamp = (ms: number) => {
    const wall = `[${new Date(START + life * 3_600_000 + ms).toISOString().replace('Z', '+0000')}]`;
    return { wall: `${wall}[${(ms / 1000).toFixed(3)}s][gc] `, uptime: `[${(ms / 1000).toFixed(3)}s][gc] `, none: '' }[
      clock
    ];
  };
  const pause = (id: number) =>
    `${stamp((id + 1) * 1000)}GC(${id}) Pause Young (Normal) (G1 Evacuation Pause) 9M->1M(96M) ${id + 1}.00${life}ms\n`;
  return [`${stamp(5)}Using G1\n`, ...Array.from({ length: pauses }, (_, id) => pause(id))];
}

describe.each(['wall', 'uptime', 'none'] as const)('with the clock "%s"', (clock) => {
  const lines = jvmLines(clock, 30);
  const part = (from: number, to?: number) => lines.slice(from, to).join('');

  test('a rotated set is ordered by content, and its overlap counts once', async () => {
    const report = await reportOf(
      folderWith({
        'gc.log': part(24),
        'gc.log.0': part(15, 25),
        'gc.log.1.gz': gzipSync(part(0, 9)),
        'gc.log.2': part(6, 15),
      }),
    );
    expect(report.sources).toMatchObject([
      { name: 'gc.log', files: ['gc.log.1.gz', 'gc.log.2', 'gc.log.0', 'gc.log'] },
    ]);
    expect(pauseTotals(report)).toEqual([30, 465, 30]);
    expect(report.time).toMatchObject({ restarts: [], gaps: [] });
  });

  test('overlapping files of unrelated names count once too', async () => {
    expect(
      pauseTotals(await reportOf(folderWith({ 'a.txt': part(10), 'b.txt': part(0, 20), 'copy.txt': part(10) }))),
    ).toEqual([30, 465, 30]);
  });

  test('a file that is gone leaves a gap', async () => {
    const { time, pauses } = await reportOf(folderWith({ 'gc.log.0': part(0, 11), 'gc.log': part(21) }));
    expect(time?.gaps).toHaveLength(1);
    expect(pauses.count).toBe(20);
  });

  test.each([0, 1])('a restart inside a file is a restart, with %i banner lines lost', async (lost) => {
    const { pauses, time } = await reportOfText(part(0) + jvmLines(clock, 10, 1).slice(lost).join(''));
    expect(pauses.count).toBe(40);
    expect(time?.restarts).toHaveLength(1);
  });

  test('overlap counts once in a set with two lives, and among safepoints', async () => {
    const safepoint = (line: string, id: number) =>
      line.replace(
        /GC\(.*|Using.*/,
        `Safepoint "Op", Time since last: 1 ns, Reaching safepoint: 1 ns, Total: ${id}001 ns`,
      );
    const [first, second] = [0, 1].map((life) =>
      jvmLines(clock, 12, life).map((line, id) => line + safepoint(line, id + life * 50)),
    );
    const thirds = [first, second].flatMap((life) => [life.slice(0, 7), life.slice(3, 10), life.slice(6)]);
    const files = Object.fromEntries(
      thirds.map((third, index) => [index < 5 ? `gc.log.${index}` : 'gc.log', third.join('')]),
    );
    const { pauses, safepoints, time } = await reportOf(folderWith(files));
    expect([pauses.count, safepoints?.count, time?.restarts.length]).toEqual([24, 26, 1]);
  });

  test('a life whose first files are gone comes before the one being written, whatever the files’ dates', async () => {
    const { sources, time } = await reportOf(
      folderWith({ 'gc.log': jvmLines(clock, 5, 1).join(''), 'gc.log.0': part(25), 'gc.log.1': part(20, 25) }),
    );
    expect([sources[0].files, time?.restarts.length, time?.gaps]).toEqual([['gc.log.1', 'gc.log.0', 'gc.log'], 1, []]);
  });

  test('two lives in one set stay apart', async () => {
    const second = jvmLines(clock, 20, 1);
    const files = {
      'gc.log.2': part(0, 14),
      'gc.log.0': part(14),
      'gc.log.1': second.slice(0, 8).join(''),
      'gc.log': second.slice(8).join(''),
    };
    const { pauses, time, sources } = await reportOf(folderWith(files));
    expect(sources[0].files).toEqual(Object.keys(files));
    expect([pauses.count, time?.restarts.length]).toEqual([50, 1]);
  });
});

describe('two lives whose uptimes would fit each other’s', () => {
  const safepoint = (seconds: number) =>
    `[${seconds.toFixed(3)}s][safepoint] Safepoint "Op", Time since last: 1 ns, Reaching safepoint: 1 ns, Total: 9 ns\n`;
  const pause = (seconds: number, id: number) =>
    `[${seconds.toFixed(3)}s][gc] GC(${id}) Pause Young (Normal) (G1 Evacuation Pause) 9M->1M(96M) 1.000ms\n`;
  const banner = '[0.005s][gc] Using G1\n';

  test('are told apart by their GC ids, where files begin and end in safepoints', async () => {
    const files = {
      'gc.log': safepoint(12) + pause(13, 4),
      'gc.log.0': banner + pause(1, 0) + safepoint(11),
      'gc.log.1': safepoint(14) + pause(15, 1),
      'gc.log.2': banner + pause(1.5, 0) + pause(2, 3) + safepoint(10),
    };
    const { sources } = await reportOf(folderWith(files));
    expect(sources[0].files).toEqual(['gc.log.0', 'gc.log.1', 'gc.log.2', 'gc.log']);
  });

  test('are told apart by their files’ dates, where a concurrent cycle’s id lags', async () => {
    const cycle = (seconds: number) => `[${seconds}.000s][gc] GC(1) Concurrent Mark Cycle 1.000ms\n`;
    const files = {
      'gc.log.0': banner + pause(1, 0) + pause(11, 3),
      'gc.log.1': cycle(14) + pause(15, 4),
      'gc.log.2': banner + pause(1.5, 0) + pause(10, 3),
      'gc.log': cycle(12) + pause(13, 4),
    };
    const folder = folderWith(files);
    Object.keys(files).forEach((name, age) => utimesSync(join(folder, name), age, age));
    expect((await reportOf(folder)).sources[0].files).toEqual(Object.keys(files));
  });
});

test('the parts of a JDK 8 log are ordered by their uptimes, whatever they are named', async () => {
  const part = (from: number) =>
    [0, 1, 2].map((index) => `${from + index}.000: [GC 90K->10K(200K), 0.0100000 secs]\n`).join('');
  const { sources } = await reportOf(folderWith({ 'gc.log.1': part(7), 'gc.log': part(4), 'gc.log.2': part(1) }));
  expect(sources[0].files).toEqual(['gc.log.2', 'gc.log', 'gc.log.1']);
});

describe('a set that JDK 8 rotated, without dates, and whose files’ own dates are lost', () => {
  const BANNER = 'OpenJDK 64-Bit Server VM (25.1-b01) for linux-amd64 JRE (1.8.0_1-b01), built on Jan  1 2020\n';

  /** The files of a VM that starts at `hour`, with four pauses in each. Earlier files of their names are overwritten. */
  function lifeOf(hour: number, fileCount: number, secondsApart: number): [string, string][] {
    const uptime = (pause: number) => (pause + 1) * secondsApart;
    const note = (pause: number, words: string) =>
      `${new Date(START + hour * 3_600_000 + uptime(pause) * 1000).toISOString().slice(0, 19).replace('T', ' ')} GC log file ${words}\n`;
    return Array.from({ length: fileCount }, (_, file) => {
      const [first, isLast] = [4 * file, file === fileCount - 1];
      const pauses = [0, 1, 2, 3].map(
        (index) => `${uptime(first + index)}.${hour}00: [GC (Allocation Failure)  90K->10K(200K), 0.0100000 secs]\n`,
      );
      const head = file === 0 ? '' : note(first - 1, `created gc.log.${file}`);
      const tail = isLast ? '' : note(first + 3, `has reached the maximum size. Saved as gc.log.${file}`);
      return [`gc.log.${file}${isLast ? '.current' : ''}`, head + BANNER + pauses.join('') + tail];
    });
  }

  test.each([1, 2, 4].flatMap((fileCount) => [7, 10, 13, 30].map((secondsApart) => [fileCount, secondsApart])))(
    'shows a restart after which %i files were written, with pauses %i s apart',
    async (fileCount, secondsApart) => {
      const newer = lifeOf(1, fileCount, secondsApart);
      const older = lifeOf(0, 7, 10).slice(fileCount - 1);
      const names = [...older, ...newer].map(([name]) => name);
      const byName = [...older, ...newer].toSorted(([a], [b]) => a.localeCompare(b));
      const { sources, time, pauses } = await reportOf(folderWith(Object.fromEntries(byName)));
      expect([sources[0].files, time?.restarts.length, pauses.count]).toEqual([names, 1, 32]);
    },
  );
});

test('a restart shows after a VM was killed among Shenandoah’s statistics', async () => {
  const lines = fixtureText('jvm/jdk21-shenandoah-stats.log').split(/^/m);
  const killed = lines.slice(0, lines.findIndex((line) => line.includes('workers (us)')) + 1).join('');
  const next = lines.join('');
  const jobsOf = (text: string) => readLog(text).source.datasets.map(({ tables }) => tables.jobs.length);
  expect(jobsOf(killed + next)).toEqual([1, ...jobsOf(next)]);
  expect((await reportOfText(killed + next)).time?.restarts).toHaveLength(1);
});

test.each([
  [[40, 42, 41, 43], 0],
  [[40, 41, 5, 6], 1],
])('ZGC’s ids %j show %i restarts', async (ids, restarts) => {
  const { time } = await reportOfText(ids.map((id) => `GC(${id}) Y: Pause Mark Start 0.0${id}ms\n`).join(''));
  expect(time?.restarts).toHaveLength(restarts);
});

test('the same lines with the same wall clock are a replay', async () => {
  const text = fixtureText('task-queues/jdk25-parallel.log');
  const [once, twice] = await Promise.all([
    reportOfText(text),
    reportOfText(text.slice(0, text.lastIndexOf('\n', 30_000) + 1) + text + text),
  ]);
  expect([twice.pauses.count, twice.queues, twice.time]).toEqual([15, once.queues, once.time]);
});

test('a nested full GC stays one pause when it is replayed', async () => {
  const text = fixtureText('jvm/jdk11-serial-nested.log');
  const overlapping = { 'gc.log.0': text, 'gc.log': text.slice(text.indexOf('[0.474s]')) };
  expect(pauseTotals(await reportOf(folderWith(overlapping)))).toEqual([21, 716.73, 94.539]);
});

test('a young pause that is replayed after a full one does not enclose it', async () => {
  const [young, full] = [
    '[1.000s][gc] GC(4) Pause Young (System.gc()) 9M->5M(9M) 7.000ms\n',
    '[1.004s][gc] GC(5) Pause Full (System.gc()) 5M->1M(9M) 3.000ms\n',
  ];
  expect(pauseTotals(await reportOf(folderWith({ 'gc.log.0': young + full, 'gc.log': young + full })))).toEqual([
    2, 10, 7,
  ]);
});

test.each([
  ['unified', jvmLines('uptime', 30).join('')],
  [
    'JDK 8',
    Array.from(
      { length: 30 },
      (_, id) => `${id + 1}.000: [GC (Allocation Failure)  900K->100K(9000K), 0.00${id + 10}000 secs]\n`,
    ).join(''),
  ],
])('stamps that step back by seconds in a %s log are no restart', async (_era, text) => {
  const { pauses, time } = await reportOfText(text.replace(/\b20\.000(?=s\]|:)/, '16.500'));
  expect([pauses.count, time?.restarts, Math.round(time!.to / 1000)]).toEqual([30, [], 30]);
});

test.each([
  ['ids fall', (lines: string[]) => lines.slice(4).map((line) => line.replace(/\[[\d.]+s\]/, ''))],
  ['the VM began after the last line', (lines: string[]) => lines.slice(15)],
])('a restart whose first lines are lost shows where %s', async (_sign, rest) => {
  const { time } = await reportOfText([...jvmLines('wall', 10), ...rest(jvmLines('wall', 20, 1))].join(''));
  expect(time?.restarts).toHaveLength(1);
});

test('a rotated set reads the same from a zip', async () => {
  const folder = fixturePath('jvm/jdk21-rotated');
  const files = Object.fromEntries(
    readdirSync(folder).map((name) => [`logs/${name}`, readFileSync(join(folder, name))]),
  );
  const path = join(
    folderWith({ 'logs.zip': await zipOf({ ...files, '__MACOSX/logs/._u.log': '\0\x05' }) }),
    'logs.zip',
  );
  const report = await reportOf(path);
  expect([pauseTotals(report), report.warnings]).toEqual([[13, 167.759, 25.467], []]);
});

describe('several sources', () => {
  test('two outputs of one JVM count each pause once, and the more detailed one speaks', async () => {
    const detailed = fixtureText('jvm/jdk21-g1-debug.log');
    const plain = detailed
      .match(/^.*\]\[gc *\].*\n/gm)!
      .join('')
      .replace(/^\[[^\]]*\]/gm, '');
    const [both, alone] = await Promise.all([
      reportOf(folderWith({ 'a-stdout.txt': plain, 'gc.log': detailed })),
      reportOfText(detailed),
    ]);
    expect(both.pauses).toEqual({ ...alone.pauses, stoppedShare: expect.closeTo(alone.pauses.stoppedShare!, 2) });
  });

  test.each(['wall', 'uptime'] as const)(
    'two JVMs side by side, by %s, each have their own stopped time',
    async (clock) => {
      const one = jvmLines(clock, 10).join('');
      const folder = folderWith({ 'a.log': one, 'b.log': one.replaceAll('.000ms', '.500ms') });
      const { pauses, stalled, time } = await reportOf(folder);
      expect(pauses).toMatchObject({ count: 20, stoppedShare: expect.closeTo(115 / (2 * 9995), 6) });
      expect(pauses.vms).toEqual([
        { name: 'b.log', count: 10, totalMs: 60, maxMs: 10.5, stoppedShare: expect.closeTo(60 / 9995, 6) },
        { name: 'a.log', count: 10, totalMs: 55, maxMs: 10, stoppedShare: expect.closeTo(55 / 9995, 6) },
      ]);
      expect([stalled.stopped.vm, stalled.stopped.gcMs, time?.restarts]).toEqual(['b.log', 60, []]);
    },
  );

  test.each([
    [['jvm/jdk17-serial.log', 'jvm/jdk21-parallel-refs.log'], /^JDK 17 · Serial \+ JDK 21 · Parallel · 2 workers$/],
    // The second log names no release, and must not be given the first one's.
    [['jvm/jdk17-zgc.log', 'jvm/jdk11-serial-nested.log'], /^JDK 17 · ZGC[^+]* \+ HotSpot · Serial$/],
    [['jvm/jdk21-g1-debug.log', 'jfr/jdk8-cms.jfr'], /JDK 8 · CMS.* \+ JDK 21 · G1|JDK 21 · G1.* \+ JDK 8 · CMS/],
    [['jvm/jdk17-serial.log', 'lcnt/write.every-form.txt'], /^JDK 17 · Serial \+ Erlang$/],
  ])('%j is described as two VMs', async (names, description) => {
    await withSession(names.map(fixturePath), ({ runs: [run] }) => {
      expect(run.state(false).description).toMatch(description);
      const { vm, vms } = run.report(null);
      expect(vms.map(({ name }) => name).sort()).toEqual(names.map((name) => name.split('/')[1]).sort());
      expect(vms).toContainEqual(expect.objectContaining(vm));
    });
  });

  test('two JVMs whose logs are named like one rotated set are two, and a clock that was set back is one', async () => {
    const lines = jvmLines('wall', 10);
    const other = lines.join('').replaceAll('.000ms', '.500ms');
    const two = await reportOf(folderWith({ 'gc.log.4101': lines.join(''), 'gc.log.4102': other }));
    expect(two.pauses.vms).toMatchObject([
      { name: 'gc.log.4102', totalMs: 60 },
      { name: 'gc.log.4101', totalMs: 55 },
    ]);
    const setBack = lines.map((line, at) => (at > 5 ? line.replace(/:00:\d\d/, `:00:0${at - 5}`) : line));
    expect((await reportOfText(setBack.join(''))).pauses).toMatchObject({ vms: [], totalMs: 55 });
  });

  test('JVMs that follow each other are one, whose stops add up', async () => {
    const [first, second] = [0, 1].map((life) => jvmLines('wall', 10, life).join(''));
    const { pauses, stalled } = await reportOf(folderWith({ 'gc-1.log': first, 'gc-2.log': second }));
    expect([pauses.vms, stalled.stopped.gcMs]).toEqual([[], expect.closeTo(110.01, 6)]);
  });

  test('beside another VM, the pauses of JVMs that follow each other are not put down to the first', async () => {
    const [first, second] = [0, 1].map((life) => jvmLines('wall', 10, life).join(''));
    const beside = first.replaceAll('.000ms', '.500ms');
    const { pauses } = await reportOf(folderWith({ 'a.log': first, 'b.log': beside, 'c.log': second }));
    expect(pauses.vms).toMatchObject([
      { name: 'a.log + 1 more', count: 20 },
      { name: 'b.log', count: 10 },
    ]);
  });

  test('a log that goes on in another JDK’s format has a restart there', async () => {
    const { pauses, time } = await reportOfText(
      '2027-01-02T10:00:01.000+0000: 1.000: [GC (Allocation Failure)  9248K->1056K(10240K), 0.0030000 secs]\n' +
        '[2027-01-02T10:05:00.000+0000][0.004s][info][gc] Using G1\n' +
        '[2027-01-02T10:05:02.000+0000][2.004s][info][gc] GC(0) Pause Young (Normal) (G1 Evacuation Pause) 24M->17M(96M) 2.000ms\n',
    );
    expect([pauses.count, time?.restarts]).toEqual([2, [Date.parse('2027-01-02T10:05:00Z')]]);
  });

  test('two JVMs that write to one stream are no restarts', async () => {
    const { pauses, time } = await reportOf(fixturePath('side-by-side/stdout.log.gz'));
    expect([pauses.count, time?.restarts]).toEqual([127, []]);
  });

  test('the recordings of two JVMs in one folder say what each says alone', async () => {
    const paths = ['a.jfr', 'b.jfr'].map((name) => fixturePath(`side-by-side/${name}`));
    const both = await reportOf(folderWith({ 'a.jfr': readFileSync(paths[0]), 'b.jfr': readFileSync(paths[1]) }));
    const [a, b] = await Promise.all(paths.map((path) => reportOf(path)));
    expect(both.pauses.vms.toSorted((x, y) => x.name.localeCompare(y.name))).toMatchObject(
      [a, b].map(({ sources: [{ name }], pauses: { count, stoppedShare } }) => ({ name, count, stoppedShare })),
    );
    expect(both.pauses.stoppedShare).toBeLessThan(Math.max(a.pauses.stoppedShare!, b.pauses.stoppedShare!));
    expect(both.stalled.stopped.gcMs).toBe(Math.max(a.stalled.stopped.gcMs!, b.stalled.stopped.gcMs!));
    // One VM's pause holds up no thread of the other.
    expect(a.stalled.disguisedMs).toBeGreaterThan(0);
    expect(both.stalled.disguisedMs).toBeCloseTo(a.stalled.disguisedMs! + b.stalled.disguisedMs!, 6);
  });

  test('a clock that nothing shares stays off the axis until the user places it', async () => {
    const folder = folderWith({
      'gc.log': jvmLines('uptime', 30).join(''),
      'lcnt.log': fixtureText('lcnt/periodic-cleared.log'),
    });
    await withSession([folder], ({ runs: [{ run }] }) => {
      const lcnt = run.sources[1];
      const firstSecond = { from: 0, to: 900 };
      expect([axisOf(run)?.clock, sourceStateOf(run, lcnt).placement]).toEqual(['uptime', 'other-clock']);
      expect(figuresOf(run, firstSecond).locks).toMatchObject({ untimed: true, samples: 13 });

      lcnt.offsetMs = 0;
      run.touch();
      expect(figuresOf(run, firstSecond).locks).toMatchObject({ untimed: false, samples: 1, waitMs: 0.08 });
    });
  });
});

describe('ranges', () => {
  test('a pause counts if any of it is in range, and the stopped share only for that part', async () => {
    await withSession([folderWith({ 'gc.log': jvmLines('uptime', 30).join('') })], ({ runs: [{ run }] }) => {
      expect(figuresOf(run, { from: 9500, to: 12_500 }).pauses).toMatchObject({
        count: 3,
        totalMs: 33,
        stoppedShare: expect.closeTo(0.011, 9),
      });
      expect(figuresOf(run, { from: 19_990, to: 19_995 }).pauses).toMatchObject({ count: 1, stoppedShare: 1 });
      expect(figuresOf(run, { from: 1100, to: 1200 }).pauses).toMatchObject({ count: 0, maxMs: null, stoppedShare: 0 });
    });
  });

  test('over many lives, a range says the same whether or not the whole run was judged first', async () => {
    const text = ['jvm/jdk17-g1-debug.log', 'jvm/jdk11-serial-nested.log']
      .map((name) => fixtureText(name).replace(/^\[\d{4}-[^\]]*\]/gm, ''))
      .join('')
      .repeat(4);
    const { run: judged } = readRun(text);
    const { span, lives } = axisOf(judged)!;
    expect([lives.length, figuresOf(judged, null).pauses.count]).toEqual([8, 4 * (6 + 21)]);
    const rounded = (figures: unknown) =>
      JSON.stringify(figures, (_, value: unknown) => (typeof value === 'number' ? value.toFixed(6) : value));
    const time = fc.oneof(
      fc.integer({ min: 0, max: Math.ceil(span.to) }),
      fc.constantFrom(...lives.map(({ from }) => from)),
    );
    fc.assert(
      fc.property(time, time, (one, other) => {
        const range = { from: Math.min(one, other), to: Math.max(one, other) };
        expect(rounded(figuresOf(judged, range))).toBe(rounded(figuresOf(readRun(text).run, range)));
      }),
      { numRuns: 25, seed: 1 },
    );
  });

  test('the heap’s line breaks at each restart that there is room to show', () => {
    const { run } = readRun(Array.from({ length: 300 }, (_, life) => jvmLines('uptime', 3, life).join('')).join(''));
    const drawn = (buckets: number) => {
      const { pauses } = chartsOf(run, axisOf(run)!.span, buckets, 'heap');
      return pauses.name === 'heap' ? [...pauses.traces[0].points].filter((_, at) => at % 2 === 1) : [];
    };
    const life = [9, 9, 9, NaN].map((mebibytes) => mebibytes * 2 ** 20);
    expect(drawn(4000)).toEqual(
      Array.from({ length: 300 }, () => life)
        .flat()
        .slice(0, -1),
    );
    expect(drawn(10)).toEqual(Array(10).fill(life[0]));
  });

  test('no resolution hides the longest pause', async () => {
    const lines = jvmLines('uptime', 20_000).map((line, index) =>
      line.replace(/\d+\.000ms/, index === 12_345 ? '31.500ms' : `${(index % 300) / 10 + 1}ms`),
    );
    await withSession([folderWith({ 'gc.log': lines.join('') })], ({ runs: [{ run }] }) => {
      for (const buckets of [1, 7, 450, 4000]) {
        const { pauses } = chartsOf(run, axisOf(run)!.span, buckets, 'pauses');
        const points = pauses.name === 'pauses' ? [...pauses.kinds[0].points] : [];
        expect(points.slice(points.indexOf(12_345_000)).slice(0, 2)).toEqual([12_345_000, 31.5]);
        expect(points.length / 2).toBeLessThanOrEqual(4000);
      }
    });
  });
});

test.each([
  'task-queues/jdk17-parallel.log',
  'jvm/jdk11-serial-nested.log',
  'legacy/cms-scavenge-before-remark.log',
  'legacy/jdk8-g1-finest.log',
  'openj9/gencon.xml',
  'lcnt/periodic-cumulative.log',
])('two parts of %s may overlap anywhere, also inside a record', async (file) => {
  const lines = fixtureText(file).split(/(?<=\n)/);
  const whole = figuresIn(await reportOfText(lines.join('')));
  const overlaps = fc.record({
    cut: fc.integer({ min: 40, max: lines.length - 12 }),
    repeated: fc.integer({ min: 8, max: 20 }),
  });
  await fc.assert(
    fc.asyncProperty(overlaps, async ({ cut, repeated }) => {
      const folder = folderWith({
        'gc.log.0': lines.slice(0, cut).join(''),
        'gc.log': lines.slice(cut - repeated).join(''),
      });
      expect(figuresIn(await reportOf(folder))).toEqual(whole);
    }),
    { seed: 2027, numRuns: 25 },
  );
});

test.each([
  ['colours', (line: string) => `\x1b[32m${line}\x1b[0m\n`],
  ['no-break spaces', (line: string) => `${line.replaceAll('  ', ' \xa0')}\n`],
])('an overlap inside a record counts once in a log with %s', (_, markUp) => {
  const lines = fixtureText('jvm/jdk17-g1-phases-trace.log').trimEnd().split('\n').map(markUp);
  const whole = readLog(lines.join('')).figures;
  for (let cut = 60; cut < 300; cut += 10)
    expect(readLog(lines.slice(0, cut).join(''), lines.slice(cut - 12).join('')).figures).toEqual(whole);
});

test('a lock finding says why it lost less time than its threads waited', async () => {
  const { findings } = await reportOf(fixturePath('side-by-side/a.jfr'));
  const { evidence, lostMs } = findings.find(({ rule }) => rule === 'lock-contention')!;
  const [waited, length] = /waited ([\d.]+) s in ([\d.]+) s/.exec(evidence)!.slice(1).map(Number);
  expect(waited).toBeGreaterThan(length);
  expect(lostMs! / 1000).toBeCloseTo(length, 1);
  expect(evidence).toContain(`the time lost is only the ${length} s that the evidence covers`);
});
