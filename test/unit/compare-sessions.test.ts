import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { appendFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cli } from '../support/cli';
import { startEngine } from '../support/engine';
import { madeUpLog } from '../support/made-up-runs';
import { fixturePath, folderWith } from '../support/report';
import { scratchFolder } from '../support/scratch';
import { zipOf } from '../support/zip';

const ASK = { retest: false };
const repeated = (...names: string[]) => names.map((name) => fixturePath(`repeated/${name}.log.gz`));
const EQUAL = repeated('equal-01', 'equal-02', 'equal-04', 'equal-05', 'equal-07');
const ALSO_EQUAL = repeated('equal-08', 'equal-10', 'equal-11', 'equal-13', 'equal-14');
const DOUBLE = repeated('double-03', 'double-06', 'double-09', 'double-12', 'double-15');
const nodeLog = (seed: number) => madeUpLog({ seed, pauses: 100, correlation: 0, medianMs: seed < 2 ? 2 : 10 });
const named = <Metric extends { name: string }>({ metrics }: { metrics: Metric[] }, name: string) =>
  metrics.find((metric) => metric.name === name)!;

describe('a comparison', () => {
  test('is kept with its notes and view, and is the same after a restart without its logs', async () => {
    const logs = folderWith({ 'a.log': madeUpLog({ seed: 1 }), 'b.log': madeUpLog({ seed: 2, medianMs: 30 }) });
    const first = startEngine();
    await first.engine.openComparison({ baseline: [join(logs, 'a.log')], candidate: [join(logs, 'b.log')] });
    expect(await first.engine.library()).toMatchObject([{ name: 'a.log against b.log' }]);
    const { id, view } = await first.session();
    await first.engine.addNote({ run: null, time: null, text: 'the new allocator' });
    await first.engine.setView({ session: id, view: { ...view, comparison: { ...view.comparison, align: 'clock' } } });
    const [before, state] = [await first.engine.comparison(ASK), await first.session()];
    await first.engine.closeSession();
    rmSync(logs, { recursive: true });

    const { engine, open, session } = startEngine(first.home);
    await open((await engine.library())[0].path);
    expect(await engine.comparison(ASK)).toEqual(before);
    expect(await session()).toMatchObject({ notes: state.notes, view: state.view, comparison: state.comparison });
    expect([before?.verdict, state.view.mode]).toEqual(['worse', 'compare']);
  });

  test('with an unreadable run leaves the session as it was', async () => {
    const { engine, session } = startEngine();
    await engine.addToSide({ side: 'baseline', paths: EQUAL.slice(0, 2) });
    expect(await engine.comparison(ASK)).toBeNull();
    const paths = [DOUBLE[0], join(folderWith({ 'empty.log': '' }), 'empty.log')];
    await expect(engine.addToSide({ side: 'candidate', paths })).rejects.toThrow('empty.log is empty');
    await expect(engine.openComparison({ baseline: EQUAL, candidate: paths })).rejects.toThrow('empty.log is empty');
    expect(await session()).toMatchObject({ runs: { length: 2 }, comparison: { candidate: [] } });
    await engine.addToSide({ side: 'candidate', paths: [DOUBLE[0]] });
    expect((await session()).name).toBe('equal-01.log.gz + 1 more against double-03.log.gz');
  });

  test('does not test a live run again until asked', async () => {
    const [early, late] = madeUpLog({ seed: 1 }).split(/(?=\[100\.000s)/);
    const log = join(folderWith({ 'gc.log': early }), 'gc.log');
    const { engine, run, figures } = startEngine();
    await engine.open({ paths: [log], follow: true, into: 'new-session' });
    await engine.addToSide({ side: 'baseline', paths: [EQUAL[0]] });
    const plan = (await engine.state()).session!.comparison!;
    await engine.setComparison({ plan: { ...plan, warmUpMs: 0, candidate: [{ run: (await run()).id, range: null }] } });
    const pauses = async (retest: boolean) => {
      const comparison = (await engine.comparison({ retest }))!;
      return [named(comparison, 'pause-count').candidate, comparison.outdated];
    };
    expect(await pauses(false)).toEqual([199, false]);
    await appendFile(log, late);
    await expect.poll(async () => (await figures()).pauses.count, { timeout: 10_000 }).toBe(400);
    expect([await pauses(false), await pauses(true)]).toEqual([
      [199, true],
      [400, false],
    ]);
  });

  test('of format 2 still opens', async () => {
    const { open, session, engine } = startEngine();
    await open(fixturePath('sessions/version-2.stallsight'));
    const comparison = (await engine.comparison(ASK))!;
    expect(comparison).toMatchObject({
      verdict: 'worse',
      margin: 0.2,
      warmUpMs: 500,
      sides: { baseline: { length: 3 } },
    });
    expect(comparison.sides.candidate[0].range).toEqual({ from: 500, to: 3000 });
    expect(await session()).toMatchObject({
      notes: [{ run: null, text: 'twice the live set' }],
      view: { mode: 'compare', comparison: { tab: 'charts', metric: 'pause-p50' } },
    });
  });
});

describe('the examples', () => {
  test.each([
    ['work-stealing', 'steal-success', 'worse'],
    ['weak-references', 'weak-references-per-second', 'better'],
    ['region-events', 'pause-p50:Final Mark', 'worse'],
    ['ets-fix', 'lock-wait-share:db_tab · sessions', 'better'],
  ])('%s opens as a comparison in which %s is %s', async (id, metric, verdict) => {
    const { engine, session } = startEngine();
    await engine.openExample({ id });
    expect(named((await engine.comparison(ASK))!, metric).verdict).toBe(verdict);
    expect(await session()).toMatchObject({ storage: 'viewing', view: { mode: 'compare' } });
  });

  test('the fleet shows its four nodes and their flag, and its groups become a comparison', async () => {
    const { engine } = startEngine();
    await engine.openExample({ id: 'fleet' });
    const fleet = (await engine.fleet(ASK))!;
    const { groups, differences } = named(fleet, 'pause-rate');
    expect(groups?.[0].map((node) => fleet.nodes[node].name.slice(5, 7))).toEqual(['04', '11', '19', '27']);
    expect(differences).toContainEqual({ topic: 'flags', label: '-XX:NewSize', baseline: '64m', candidate: '16m' });

    await engine.compareGroups({ metric: 'pause-rate' });
    const comparison = (await engine.comparison(ASK))!;
    expect(comparison.sides).toMatchObject({ baseline: { length: 4 }, candidate: { length: 28 } });
    expect(comparison.caveats).toContainEqual(expect.stringContaining('picked for differing'));
    expect(named(comparison, 'pause-rate').verdict).toBe('worse');
  });
});

describe('stallsight compare', () => {
  const compare = (candidate: string[], ...more: string[]) =>
    cli(['compare', '--baseline', ...EQUAL, '--candidate', ...candidate, ...more]);

  test('fails the gate on a regression alone, and saves a comparison that gives the same answer', () => {
    const [saved, html] = ['c.stallsight', 'c.html'].map((name) => join(scratchFolder(), name));
    const { status, stdout } = compare(DOUBLE, '--json', '--fail-on', 'worse', '--save', saved, '--html', html);
    const result = JSON.parse(stdout);
    expect([status, result.schema, result.repeated]).toEqual([1, 1, true]);
    // The geometric means of the medians that awk finds: 1.90 and 3.64 ms.
    expect(named(result, 'pause-p50')).toMatchObject({ ratio: expect.closeTo(1.92, 1), verdict: 'worse' });
    expect(readFileSync(html, 'utf8')).toContain('Median pause');
    expect(cli(['compare', saved, '--json'])).toMatchObject({ status: 0, stdout });
    expect(compare(ALSO_EQUAL, '--fail-on', 'worse')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('Median pause'),
    });
  });

  test('takes a saved session as a run', () => {
    const saved = join(scratchFolder(), 'run.stallsight');
    cli(['report', DOUBLE[0], '--save', saved]);
    expect(JSON.parse(compare([saved], '--json').stdout)).toMatchObject({ repeated: false, verdict: 'worse' });
  });

  test.each([
    [['--baseline', EQUAL[0]], /needs --baseline and --candidate/],
    [['--baseline', EQUAL[0], '--candidate', 'absent.log'], /absent.log does not exist/],
    [['--baseline', EQUAL[0], '--candidate', fixturePath('lcnt/none.conflicts.txt')], /no figure in common/],
    [['--baseline', EQUAL[0], '--candidate', EQUAL[1], '--warm-up', '1h'], /in common after a warm-up of/],
    [[fixturePath('sessions/version-1.stallsight')], /holds no comparison/],
  ])('refuses bad usage by its cause (%#)', (args, cause) => {
    expect(cli(['compare', ...args])).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(cause) });
  });
});

describe('stallsight fleet', () => {
  const seeds = [...Array(10).keys()];
  const groupsOf = (...paths: string[]) => {
    const { stdout, stderr } = cli(['fleet', ...paths, '--json']);
    return { groups: named<{ name: string; groups: string[][] }>(JSON.parse(stdout), 'pause-p50').groups, stderr };
  };

  test('takes files, rotated logs and subfolders as nodes, and says what it left out', () => {
    const [early, late] = nodeLog(0).split(/(?=\[25\.000s)/);
    const folder = folderWith({
      ...Object.fromEntries(seeds.slice(2).map((seed) => [`10.0.0.${seed}`, nodeLog(seed)])),
      'a.log.0': early,
      'a.log': late,
      'notes.txt': 'Dear colleagues\n',
    });
    mkdirSync(join(folder, 'b'));
    writeFileSync(join(folder, 'b/gc.log'), nodeLog(1));
    expect(groupsOf(folder)).toMatchObject({
      groups: [['a.log', 'b'], { length: 8 }],
      stderr: expect.stringContaining('Left out of the fleet: notes.txt'),
    });
  });

  test('tells logs of one name apart by their folders, on disk and in an archive', async () => {
    const files = Object.fromEntries(seeds.map((seed) => [`n${seed}/gc.log`, nodeLog(seed)]));
    const folder = folderWith({ 'all.zip': await zipOf(files) });
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(join(folder, name, '..'));
      writeFileSync(join(folder, name), text);
    }
    expect(groupsOf(...Object.keys(files).map((name) => join(folder, name))).groups[0]).toEqual([
      'n0/gc.log',
      'n1/gc.log',
    ]);
    expect(groupsOf(join(folder, 'all.zip')).groups[0]).toEqual(['n0', 'n1']);
  });
});
