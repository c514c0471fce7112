import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { page } from '../../app/export/html/page';
import { runReport } from '../../app/export/html/run-report';
import { exportTables } from '../../app/export/tables';
import { traceOf } from '../../app/export/trace';
import { axisOf } from '../../app/queries/describe';
import { cli } from '../support/cli';
import { startEngine } from '../support/engine';
import { FORMULA, IMAGE, samplesNaming, SERVICE_OUTPUT } from '../support/hostile';
import { readRun } from '../support/read-run';
import { fixtures } from '../support/report';
import { samples } from '../support/samples';
import { scratchFolder } from '../support/scratch';

const SERIAL = join(fixtures, 'jvm/jdk17-serial.log');
const RECORDING = join(fixtures, 'jfr/jdk21-g1.jfr');
const read = (path: string) => readFileSync(path, 'utf8');
const sum = (values: (string | number)[]) => values.reduce<number>((total, value) => total + Number(value), 0);
const excerptOf = (text: string) => ({ name: 'run', run: readRun(text).run, range: null, notes: [] });

/** As RFC 4180 has it. */
function readCsv(path: string): Record<string, string>[] {
  const rows: string[][] = [[]];
  for (const [, cell, end] of read(path).matchAll(/("(?:[^"]|"")*"|[^,\n]*)(,|\n)/g)) {
    rows.at(-1)!.push(cell.startsWith('"') ? cell.slice(1, -1).replaceAll('""', '"') : cell);
    if (end === '\n') rows.push([]);
  }
  return rows.slice(1, -1).map((row) => Object.fromEntries(rows[0].map((name, column) => [name, row[column]])));
}

/** What Perfetto's importer would drop or misplace. */
function checkedEvents(json: string) {
  const events = JSON.parse(json).traceEvents;
  const ends = new Map<number, number>();
  const named = new Set(events.filter(({ name }) => name === 'thread_name').map(({ tid }) => tid));
  const faults = events.filter(({ ph, name, ts, dur = 0, pid, tid, args }) => {
    if (typeof name !== 'string' || !Number.isInteger(pid)) return true;
    if (ph === 'M') return typeof args.name !== 'string';
    if (!Number.isInteger(ts) || ts < 0) return true;
    if (ph === 'C') return !Object.values(args).every(Number.isFinite);
    const crosses = ts < (ends.get(tid) ?? 0);
    ends.set(tid, ts + dur);
    return crosses || !named.has(tid) || !Number.isInteger(dur) || dur < 0;
  });
  expect(faults).toEqual([]);
  const onTrack = (prefix: string) => {
    const tids = events
      .filter(({ name, args }) => name === 'thread_name' && args.name.startsWith(prefix))
      .map(({ tid }) => tid);
    return events.filter(({ ph, tid }) => ph !== 'M' && tids.includes(tid));
  };
  return { events, onTrack };
}

describe('CSV', () => {
  test('each pause has the length, time and line that the log gives it', () => {
    const out = join(scratchFolder(), 'tables');
    expect(cli(['export', SERIAL, '--format', 'csv', '--out', out]).status).toBe(0);
    const logged = read(SERIAL)
      .split('\n')
      .flatMap((text, index) => {
        const match = /^\[([\d.]+)s\].* GC\((\d+)\) Pause .* (\d+)M->.* ([\d.]+)ms$/.exec(text);
        return match ? { end: Number(match[1]) * 1000, id: match[2], ms: Number(match[4]), line: index + 1 } : [];
      });
    const rows = readCsv(join(out, 'pauses.csv'));
    expect(rows.length).toBeGreaterThan(3);
    expect(
      rows.map((row) => ({
        end: sum([row.uptime_ms, row.duration_ms]),
        id: row.gc_id,
        ms: Number(row.duration_ms),
        line: Number(row.line),
      })),
    ).toEqual(logged.map((pause) => ({ ...pause, end: expect.closeTo(pause.end, 2) })));
    expect(rows[0]).toMatchObject({ file: 'jdk17-serial.log', cause: 'Allocation Failure', time: '', gross_ms: '' });
  });

  test('a recording’s waits add up as `jfr print` has them, and a range holds only its own', () => {
    const out = join(scratchFolder(), 'waits.csv');
    const waits = (...range: string[]) => {
      expect(
        cli(['export', RECORDING, '--format', 'csv', '--table', 'lock-waits', '--out', out, ...range]).status,
      ).toBe(0);
      return readCsv(out);
    };
    const all = waits();
    const monitors = all.filter(({ mechanism }) => mechanism === 'monitor');
    expect([monitors.length, sum(monitors.map((row) => row.duration_ms))]).toEqual([122, expect.closeTo(990.18, 1)]);
    expect(all[0].time).toMatch(/^\d{4}-\d\d-\d\dT[\d:.]{12}\+05:30$/);

    const middle = all[Math.floor(all.length / 2)].time;
    const early = waits('--to', middle);
    expect(early.length).toBeGreaterThan(all.length / 3);
    expect(early.filter(({ time }) => time > middle)).toEqual([]);
  });

  test('a formula stays text, and a negative number a number', async () => {
    const folder = scratchFolder();
    cli(['export', samplesNaming(FORMULA, folder, '@node.jsonl'), '--format', 'csv', '--out', join(folder, 'out')]);
    expect(readCsv(join(folder, 'out/locks.csv'))[0]).toMatchObject({ run: "'@node.jsonl", id: `'${FORMULA}` });
    expect(readCsv(join(folder, 'out/lock-samples.csv')).map(({ id }) => id)).toContain(`'${FORMULA}`);

    const path = join(folder, 'shown.csv');
    const rows = [
      [FORMULA, -2.5],
      ['-2+cmd()', null],
      [`a;${FORMULA}`, -1e-9],
      [`"a",\n${IMAGE}`, 0],
    ];
    await startEngine().engine.exportTable({ path, header: ['+Lock', 'Change (ms)'], rows });
    expect(read(path)).toBe(
      `\uFEFF'+Lock,Change (ms)\n'=cmd(),-2.5\n'-2+cmd(),\n"a;=cmd()",-1e-9\n"""a"",\n${IMAGE}",0\n`,
    );
  });

  test('a second export into a folder leaves no table of the first, and all that is not ours', () => {
    const out = scratchFolder();
    writeFileSync(join(out, 'counters.csv'), 'mine');
    for (const log of [RECORDING, join(fixtures, 'fprof/otp25-read.analysis')])
      cli(['export', log, '--format', 'csv', '--out', out]);
    expect(readdirSync(out).sort()).toEqual(['counters.csv', 'functions.csv']);
  });
});

describe('trace', () => {
  test('a recording’s pauses and waits are slices, with the notes beside them', async () => {
    const { engine, open, run } = startEngine();
    await open(RECORDING);
    const { id, axis } = await run();
    await engine.addNote({ run: id, time: axis!.span.to, text: 'Deploy' });
    const path = join(scratchFolder(), 'trace.json');
    expect(await engine.exportTrace({ run: id, range: null, path })).toEqual({ files: [path] });

    const { onTrack } = checkedEvents(read(path));
    const totalOf = (slices) => [slices.length, sum(slices.map(({ dur }) => dur)) / 1000];
    expect(totalOf(onTrack('GC pauses'))).toEqual([14, expect.closeTo(238.32, 1)]);
    expect(totalOf(onTrack('Waiting: ').filter(({ args }) => args.mechanism === 'monitor'))).toEqual([
      122,
      expect.closeTo(990.18, 1),
    ]);
    expect(onTrack('Notes')).toMatchObject([{ ph: 'i', name: 'Deploy' }]);
  });

  test('evidence without times is refused, and nothing is written', () => {
    const out = join(scratchFolder(), 'trace.json');
    const { status, stderr } = cli([
      'export',
      join(fixtures, 'lcnt/none.conflicts.txt'),
      '--format',
      'trace',
      '--out',
      out,
    ]);
    expect([status, existsSync(out)]).toEqual([2, false]);
    expect(stderr).toContain('has no time stamps');
  });
});

describe('HTML report', () => {
  test('it holds the findings, the stalled time, the charts and the notes of its range, and none of the service’s output', async () => {
    const folder = scratchFolder();
    const { engine, open, run } = startEngine();
    await open(samplesNaming(IMAGE, folder));
    const { id, axis } = await run();
    await engine.addNote({ run: id, time: axis!.span.from + 1, text: '</p><script>alert(1)</script>' });
    await engine.addNote({ run: id, time: axis!.span.to, text: 'Too late' });
    const path = join(folder, 'report.html');
    await engine.exportReport({ run: id, range: { ...axis!.span, to: axis!.span.to - 1 }, path });

    const report = read(path);
    for (const text of [
      'Lock contention on the ETS table &lt;img src=x',
      'Where the stalled time went',
      'aria-label="Threads waiting"',
      '&lt;script&gt;',
    ])
      expect(report).toContain(text);
    for (const text of ['<img', '<script', 'http:', 'https:', 'Too late', SERVICE_OUTPUT, folder])
      expect(report).not.toContain(text);
  });

  test('it has the flame graph, the region map and the counters of a run that has them', () => {
    const path = join(scratchFolder(), 'report.html');
    const reportOn = (fixture: string) => {
      expect(cli(['report', join(fixtures, fixture), '--html', path]).status).toBe(0);
      return read(path);
    };
    const locks = reportOn('jfr/jdk21-g1.jfr');
    // Of its 990 ms of waits for monitors, 87 ms are for the recorder’s own lock.
    expect(locks).toMatch(/class="lock"[^>]*title="Locks\$PriceCache: 904 ms"/);
    expect(locks).not.toContain('aria-label="Counters"');
    expect(reportOn('jfr/jdk17-shenandoah.jfr')).toMatch(/<b>Heap regions<\/b>.*Collection Set/s);
    expect(reportOn('perf/perf-stat-interval.txt')).toMatch(/<b>Counters<\/b>.*context-switches\/s/s);
  });

  test('a deep stack is folded in its flame graph, and its names stay text', () => {
    const folder = scratchFolder();
    const [dump, path] = [join(folder, 'threads.txt'), join(folder, 'report.html')];
    const callers = '\tat Deep.<init>(Deep.java:1)\n'.repeat(300);
    const threads = read(join(fixtures, 'threads/jdk21.txt'));
    writeFileSync(
      dump,
      threads.replaceAll(/^\tat java\.lang\.Thread\.run\(.*\n/gm, (line) => line + callers),
    );
    expect(cli(['report', dump, '--html', path]).status).toBe(0);
    const report = read(path);
    expect(report).toMatch(/… 29\d frames/);
    expect(report).toContain('Deep.&lt;init&gt;');
    expect(report.match(/Deep\.&lt;init/g)!.length).toBeLessThan(20);
  });

  test('a comparison has its verdict, its differences and both sides’ charts', () => {
    const folder = scratchFolder();
    const [log, path] = [join(folder, '<i>slow.log'), join(folder, 'report.html')];
    writeFileSync(
      log,
      read(SERIAL).replace(/([\d.]+)ms$/gm, (_, ms) => `${(ms * 2).toFixed(3)}ms`),
    );
    const saved = join(folder, 'saved.stallsight');
    expect(cli(['compare', '--baseline', SERIAL, '--candidate', log, '--html', path, '--save', saved]).status).toBe(0);
    const report = read(path);
    expect(report.replace(/<[^>]*>/g, ' ')).toMatch(/Median pause\s[^×]*2\.00×/);
    expect(report).toContain('aria-label="Pauses · Baseline: jdk17-serial.log"');
    expect(report).toContain('aria-label="Pauses · Candidate: &lt;i&gt;slow.log"');

    // A report on the session has the comparison, and then each run.
    expect(cli(['report', saved, '--html', path]).status).toBe(0);
    expect(read(path).match(/(?<=class="eyebrow">)(?:Comparison|Stall report)/g)).toEqual([
      'Comparison',
      'Stall report',
      'Stall report',
    ]);
  });

  test('its size does not follow the log’s', () => {
    const sizeOf = (pauses: number) => {
      const line = (id: number) =>
        `[${id + 1}.000s][info][gc] GC(${id}) Pause Young (Normal) (G1 Evacuation Pause) 90M->${10 + (id % 7)}M(128M) ${(1 + ((id * 7919) % 5000) / 100).toFixed(3)}ms\n`;
      return page('run', runReport(excerptOf(Array.from({ length: pauses }, (_, id) => line(id)).join('')))).length;
    };
    expect(sizeOf(100_000)).toBeLessThan(Math.min(200_000, sizeOf(10_000) * 1.5));
  });
});

test.each(samples.filter((path) => !/\.(?:jfr|lcnt|gz)$/.test(path)))('%s exports in every form', (path) => {
  const excerpt = excerptOf(read(join(fixtures, path)));
  expect(page('run', runReport(excerpt))).not.toMatch(/NaN|Infinity|\[object|>(?:undefined|null|false)</);
  for (const table of exportTables) {
    const isSound = (cell) => cell === null || typeof cell === 'string' || Number.isFinite(cell);
    expect([...table.rows(excerpt)].filter((row) => row.length !== table.header.length || !row.every(isSound))).toEqual(
      [],
    );
  }
  if ((axisOf(excerpt.run)?.clock ?? 'order') !== 'order') checkedEvents([...traceOf([excerpt])].join(''));
});

describe('a slip in the output path', () => {
  test('costs no file on the command line, which replaces only its own kind of output', () => {
    const folder = scratchFolder();
    const [log, link, table] = ['gc.log', 'link.html', 'pauses.csv'].map((name) => join(folder, name));
    writeFileSync(log, read(SERIAL));
    writeFileSync(table, 'my,own\n');
    symlinkSync(log, link);
    for (const args of [
      ['report', log, '--html', log],
      ['report', log, '--html', link],
      ['report', log, '--html', folder],
      ['compare', '--baseline', log, '--candidate', SERIAL, '--html', log],
      ['export', log, '--format', 'trace', '--out', log],
      ['export', log, '--format', 'csv', '--out', log],
      ['export', log, '--format', 'csv', '--out', table],
      ['export', log, '--format', 'csv', '--out', folder],
    ])
      expect(cli(args), args.join(' ')).toMatchObject({
        status: 2,
        stderr: expect.stringContaining('leaves it alone'),
      });
    expect([read(log), read(table), readdirSync(folder).length]).toEqual([read(SERIAL), 'my,own\n', 3]);

    const report = join(folder, 'report.html');
    for (const path of [RECORDING, log]) expect(cli(['report', path, '--html', report]).status).toBe(0);
    expect(read(report)).toContain('<h1>gc.log</h1>');
    const trace = join(folder, 'trace.json');
    for (const path of [RECORDING, log])
      expect(cli(['export', path, '--format', 'trace', '--out', trace]).status).toBe(0);
    expect(JSON.parse(read(trace)).traceEvents[0].args.name).toBe('gc.log');
    expect(cli(['report', log, '--html', join(folder, 'absent/report.html')]).stderr).toContain(
      'its folder does not exist',
    );
  });

  test('costs no evidence in the window, even of the same type', async () => {
    const folder = scratchFolder();
    const counters = read(join(fixtures, 'perf/perf-stat-interval.csv'));
    mkdirSync(join(folder, 'logs'));
    const [path, other] = [join(folder, 'logs/perf.csv'), join(folder, 'other.log')];
    for (const each of [path, other]) writeFileSync(each, counters);
    const { engine, open } = startEngine();
    await open(join(folder, 'logs'));
    for (const each of [path, other]) {
      await expect(engine.exportTable({ path: each, header: ['a'], rows: [] })).rejects.toThrow('leaves it alone');
      expect(read(each)).toBe(counters);
    }
  });
});
