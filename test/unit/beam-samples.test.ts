import { describe, expect, test } from 'vitest';
import type { Finding } from '../../app/findings/rule';
import { lockContention } from '../../app/findings/locks/contention';
import { Run } from '../../app/model/run';
import { Source } from '../../app/model/source';
import { Buckets } from '../../app/queries/charts/buckets';
import type { RunReport } from '../../app/queries/report';
import { schedulerCharts } from '../../app/queries/charts/schedulers';
import { schedulerFigures } from '../../app/queries/figures/schedulers';
import { lineOf, type Reading, type Readings, type TableFacts } from '../../app/readers/beam/samples/tick';
import { SourceReader } from '../../app/readers/source-reader';
import { readLog } from '../support/read-log';
import { fixturePath, reportOf, reportOfText } from '../support/report';

const START = Date.UTC(2027, 0, 2);
const PLAIN: TableFacts = { type: 'set', size: 5000, readConcurrency: false, writeConcurrency: 'false' };

const contention = ({ findings }: RunReport): Finding => findings.find(({ rule }) => rule === 'lock-contention')!;
const second = (number: number) => ({ at: START + number * 1000, ms: 1000 });
const textOf = (ticks: Readings[]): string => ticks.map((tick) => `${lineOf(tick)}\n`).join('');

function runOf(ticks: Readings[]): Run {
  const run = new Run();
  const source = new Source('node', 'node');
  run.sources.push(source);
  const reader = new SourceReader({ source, strings: run.strings });
  reader.beginFile('node');
  reader.push(new TextEncoder().encode(textOf(ticks)));
  reader.end();
  return run;
}

/** A second for each wait. */
function waiting(waitsMs: number[], facts = PLAIN, name = 'db_tab'): Readings[] {
  return waitsMs.map((waitMs, index) => ({
    locks: { ...second(index + 1), waits: [{ name, table: 'carts', tries: 9, collisions: 3, waitMs, facts }] },
  }));
}

/** A second for each pair of a lookup's time and a blocked share. */
function signs(...readings: [number, number | null][]): Readings[] {
  return readings.map(([medianUs, blockedShare], index) => ({
    signs: {
      ...second(index + 1),
      blockedShare,
      readingsPerSweep: 1,
      lookups: [{ table: 'carts', facts: PLAIN, medianUs }],
    },
  }));
}

test('averages the schedulers of any range of a long watch', () => {
  // In second N the one scheduler has N processes queued, and collects garbage for N ten-thousandths of its time.
  const ticks = Array.from({ length: 5000 }, (_, index): Readings => {
    const [number, gc] = [index + 1, (index + 1) / 10_000];
    return { schedulers: { ...second(number), threads: [['normal', 1, 1, number, [1 - gc, gc, 0, 0, 0, 0, 0]]] } };
  });
  const run = runOf(ticks);
  for (const [first, last] of [
    [1, 5000],
    [1000, 4100],
    [1025, 2048],
    [1024, 2049],
    [7, 9],
  ]) {
    const figures = schedulerFigures(run, { from: second(first).at - 500, to: second(last).at - 500 });
    const mean = (first + last) / 2;
    expect(figures).toMatchObject({
      meanQueueLength: mean,
      schedulers: [{ meanQueueLength: mean, maxQueueLength: last }],
      microstates: [{ shares: { gc: expect.closeTo(mean / 10_000, 6) } }],
    });
  }
});

describe('lock-contention', () => {
  test.each([
    [
      'beam-samples/lcnt-contended.jsonl',
      'found',
      /^Lock contention on the ETS table sessions/,
      /\{write_concurrency, true\}.*writers wait/,
    ],
    ['beam-samples/stock-contended.jsonl', 'found', /suspected on the ETS table sessions/, /-emu_type lcnt/],
    ['beam-samples/stock-busy.jsonl', 'unchecked', /not measured/, /-emu_type lcnt/],
    ['lcnt/none.conflicts.txt', 'found', /an ETS table/, /If `ets:info.*combine, false/],
    ['lcnt/write.conflicts-uncombined.txt', 'found', /sessions/, /^The table already has write_concurrency/],
    ['lcnt/catree.conflicts.txt', 'found', /an ETS table/, /ordered_set that already has write_concurrency/],
    ['lcnt/control.conflicts.txt', 'clear', /No lock/, /^$/],
  ])('judges %s', async (fixture, status, title, advice) => {
    expect(contention(await reportOf(fixturePath(fixture)))).toMatchObject({
      status,
      title: expect.stringMatching(title),
      advice: expect.stringMatching(advice),
    });
  });

  test('finds a burst that the average would hide, and only in a range that has it', () => {
    const run = runOf(waiting([...Array(100).fill(1), 2000, ...Array(99).fill(1)]));
    expect(lockContention.check(run, null)).toMatchObject({
      status: 'found',
      range: { from: second(100).at, to: second(102).at },
    });
    expect(lockContention.check(run, { from: START, to: second(50).at })?.status).toBe('clear');
  });

  test('passes over trivial waits, however long they go on', () => {
    expect(lockContention.check(runOf(waiting(Array(500).fill(20))), null)?.status).toBe('clear');
  });

  test.each(['db_tab', 'db_hash_slot'])('suggests no option that is on, for %s', (name) => {
    for (const writeConcurrency of ['true', 'auto'] as const) {
      const run = runOf(waiting([900, 900], { ...PLAIN, readConcurrency: true, writeConcurrency }, name));
      expect(lockContention.check(run, null)?.advice).toMatch(
        /^The table already has write_concurrency(?!.*_concurrency)/,
      );
    }
  });

  test.each([
    [
      'slow lookups with blocked schedulers',
      signs([15, 0.3], [15, 0.3], [15, 0.3]),
      /suspected on the ETS table carts/,
    ],
    ['blocked schedulers alone', signs([1, 0.3], [1, 0.3], [1, 0.3]), /suspected: schedulers are blocked/],
    ['slow lookups where blocking cannot be seen', signs([15, null], [15, null], [15, null]), /suspected on/],
    ['a table with one descheduled user', signs([4000, 0.02], [4000, 0.02], [4000, 0.02]), /^No sign/],
    ['signs that do not last', signs([15, 0.3], [15, 0.3], [1, 0], [15, 0.3], [15, 0.3]), /^Only passing signs/],
  ])('weighs %s', (_, ticks, title) => {
    expect(lockContention.check(runOf(ticks), null)?.title).toMatch(title);
  });
});

describe('schedulers', () => {
  const threads = (utilisation: number, queue: number): Reading<'schedulers'>['threads'] => [
    ['normal', 1, utilisation, queue, [utilisation, 0, 0, 0, 0, 0, 1 - utilisation]],
    ['normal', 2, 0, 1, [0, 0, 0, 0, 0, 0, 1]],
    ['dirty cpu', 1, 1, 7, null],
  ];
  const run = runOf([
    { schedulers: { ...second(1), threads: threads(1, 9) } },
    { schedulers: { at: second(4).at, ms: 3000, threads: threads(0.5, 1) } },
  ]);

  test('are averaged by time, with the dirty ones apart', () => {
    expect(schedulerFigures(run, null)).toMatchObject({
      utilisation: 0.3125,
      meanQueueLength: 4,
      maxQueueLength: 10,
      blockedShare: null,
      microstates: [{ type: 'normal', threads: 2, shares: { emulator: 0.3125, sleep: 0.6875 } }],
    });
  });

  test('are drawn over the time that each sample covers, and no further', () => {
    const charts = schedulerCharts(run, new Buckets({ from: START, to: second(5).at }, 5));
    expect(charts?.lanes.map(({ name }) => name)).toEqual(['1', '2', 'Dirty CPU']);
    expect([...charts!.overview]).toEqual([0.5, 0.25, 0.25, 0.25, NaN]);
    expect([...charts!.queueLengths[0].values]).toEqual([10, 2, 2, 2, NaN]);
  });
});

describe('microstates that were measured only at times', () => {
  /** A second for each, in which one thread collects for that share, and otherwise sleeps. */
  const microstatesOf = (...seconds: [busy: number, isMeasured: boolean][]) =>
    schedulerFigures(
      runOf(
        seconds.map(([busy, isMeasured], index) => ({
          schedulers: {
            ...second(index + 1),
            threads: [['dirty cpu', 1, busy, 0, isMeasured ? [0, busy, 0, 0, 0, 0, 1 - busy] : null]],
          },
        })),
      ),
      null,
    )?.microstates;

  test('are shares of the measured time, and say how much that was', () => {
    expect(microstatesOf([0.5, true], [0.5, false], [0.4, false], [0.6, false])).toMatchObject([
      { measuredShare: 0.25, shares: { gc: 0.5, sleep: 0.5 } },
    ]);
  });

  test('are unknown where that time was quieter or busier than the whole, or was none', () => {
    expect(microstatesOf([0, true], [0.1, false], [0, false])).toEqual([]);
    expect(microstatesOf([0.2, true], [0.2, true], [1, false])).toEqual([]);
    expect(microstatesOf([1, true], [0.2, false])).toEqual([]);
    expect(microstatesOf([0.5, false])).toEqual([]);
  });
});

test('a blocked share weighs as much as the time that it covers', () => {
  const schedulers = (number: number): Readings => ({ schedulers: { ...second(number), threads: [] } });
  const blocked = (number: number, ms: number, blockedShare: number): Readings => ({
    ...schedulers(number),
    signs: { at: second(number).at + 15, ms, blockedShare, readingsPerSweep: 1, lookups: [] },
  });
  const run = runOf([schedulers(1), blocked(2, 2000, 0), blocked(3, 1000, 0.75)]);
  expect(schedulerFigures(run, null)?.blockedShare).toBe(0.25);
});

test('signs that were looked for less often than each second are a blind spot', async () => {
  const spotsAt = async (ms: number): Promise<string> =>
    (
      await reportOfText(textOf([{ signs: { ...second(2), ms, blockedShare: 0, readingsPerSweep: 1, lookups: [] } }]))
    ).blindSpots
      .map(({ text }) => text)
      .join();
  expect(await spotsAt(2000)).toContain('looked for less often');
  expect(await spotsAt(1000)).not.toContain('looked for less often');
});

describe('a line', () => {
  const line = textOf(waiting([5])).trim();

  test('is shared without fields that are not ours', () => {
    expect(readLog(`${line.replace(/}$/, ',"cookie":"secret"}')}\n`).sharedLines).toEqual([line]);
  });

  test('is unread if it is cut or holds a negative', () => {
    const damaged = [line.slice(0, -9), line.replace('"waitMs":5', '"waitMs":-5')];
    expect(readLog([line, ...damaged].join('\n')).source.unreadLines).toBe(2);
  });

  test('from a newer version is refused by name', async () => {
    const { warnings } = await reportOfText(`${line}\n${line.replace(':1,', ':2,')}\n`);
    expect(warnings.join()).toContain('newer Stallsight');
  });
});
