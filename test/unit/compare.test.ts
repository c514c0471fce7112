import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { lockFigures } from '../../app/queries/figures/locks';
import { claimsAChange, compared, findsLongerPauses, repeatedRuns, runOf, shareOfTrials } from '../support/verdicts';
import { madeUpCounters, madeUpLog, type MadeUpRun } from '../support/made-up-runs';
import { fixturePath, fixtureText, withSession } from '../support/report';
import { samples } from '../support/samples';

const fixture = (path: string) => runOf(fixtureText(path));
const madeUp = (count: number, run: MadeUpRun) =>
  Array.from({ length: count }, (_, index) => runOf(madeUpLog({ ...run, seed: run.seed + index })));
const counters = (...values: number[]) => values.map((value) => runOf(madeUpCounters(value)));

describe('real repeated JVM runs', () => {
  const [equal, busy, double] = ['equal', 'busy', 'double'].map(repeatedRuns);
  const [sharedCore, twiceOnSharedCore] = ['shared-core', 'twice-shared-core'].map(repeatedRuns);

  test.each<[number, number]>([
    [5, 5],
    [3, 3],
    [5, 1],
    [1, 1],
  ])('at most 1 in 20 comparisons of equals, %i against %i, claims a change', (...sizes) => {
    for (const pool of [equal, busy, sharedCore])
      expect(shareOfTrials([pool, pool], sizes, 300, claimsAChange)).toBeLessThanOrEqual(0.05);
  });

  test('one run a side tells an overloaded machine from a change', () => {
    expect(shareOfTrials([equal, busy], [1, 1], 100, claimsAChange)).toBeLessThanOrEqual(0.05);
    expect(shareOfTrials([sharedCore, twiceOnSharedCore], [1, 1], 60, findsLongerPauses)).toBeGreaterThan(0.7);
    expect(compared([equal[0]], [busy[6]]).metric('pause-p50')).toMatchObject({
      verdict: 'inconclusive',
      advice: expect.stringContaining('quickest pauses are alike'),
    });
  });

  test('the longest pause of a side is the longest of any of its runs', () => {
    const { baseline, runs } = compared(equal.slice(0, 5), double.slice(0, 5)).metric('pause-max');
    expect(baseline).toBe(Math.max(...(runs.baseline as number[])));
  });

  test.each<[number, number]>([
    [5, 5],
    [1, 1],
  ])('twice the live set is caught, %i against %i', (...sizes) => {
    expect(shareOfTrials([equal, double], sizes, 40, findsLongerPauses)).toBeGreaterThanOrEqual(0.95);
  });
});

describe('simulated runs with correlated pauses', () => {
  test('equals whose runs vary by 15% are not called different, five a side', () => {
    const pool = madeUp(30, { seed: 0, runSpread: 0.15 });
    expect(shareOfTrials([pool, pool], [5, 5], 100, claimsAChange)).toBeLessThanOrEqual(0.02);
  });

  test('equals whose runs vary by 5% are not called different, one a side, and +60% is caught', () => {
    const pool = madeUp(30, { seed: 0, runSpread: 0.05 });
    const slower = madeUp(10, { seed: 50, runSpread: 0.05, medianMs: 16 });
    expect(shareOfTrials([pool, pool], [1, 1], 100, claimsAChange)).toBeLessThanOrEqual(0.05);
    expect(shareOfTrials([pool, slower], [5, 5], 20, findsLongerPauses)).toBeGreaterThanOrEqual(0.95);
  });

  test('steady equals are equivalent, and a change near the margin says what would settle it', () => {
    const steady = { correlation: 0, runSpread: 0.01 };
    const baseline = madeUp(5, { seed: 0, ...steady });
    expect(compared(baseline, madeUp(5, { seed: 10, ...steady })).verdict).toBe('equivalent');
    const candidate = madeUp(5, { seed: 10, ...steady, medianMs: 11.3 });
    expect(compared(baseline, candidate).metric('pause-p50')).toMatchObject({
      verdict: 'inconclusive',
      advice: expect.stringMatching(/runs a side/),
    });
    expect(compared(baseline, candidate, { margin: 0.02 }).verdict).toBe('worse');
  });

  test('a longer tail is caught in the p99 alone, but not under 1,000 pauses', () => {
    const tail = (pauses: number) => (progress: number) => (Math.round(progress * pauses) % 25 === 0 ? 6 : 1);
    const pair = (pauses: number) =>
      compared(madeUp(1, { seed: 1, pauses }), madeUp(1, { seed: 2, pauses, factor: tail(pauses) }));
    expect(pair(4000).metric('pause-p99').verdict).toBe('worse');
    expect(pair(4000).metric('pause-p50').verdict).not.toBe('worse');
    expect(pair(900).metric('pause-p99')).toMatchObject({ verdict: 'inconclusive', low: null, high: null });
  });
});

describe('the interval', () => {
  test('is Welch’s on the logarithms', () => {
    // Logarithms 0, 0.1, 0.2 against 1, 1.1, 1.2: a standard error of 0.1 √(2/3), and t = 2.776445 at 4 degrees.
    const [baseline, candidate] = [0, 1].map((start) => counters(...[0, 0.1, 0.2].map((x) => Math.exp(start + x))));
    const { ratio, low, high, verdict } = compared(baseline, candidate).metric('cycles-per-instruction');
    const width = 2.776445 * 0.1 * Math.sqrt(2 / 3);
    expect([ratio, low, high].map((value) => Math.log(value!))).toEqual(
      [1, 1 - width, 1 + width].map((x) => expect.closeTo(x, 5)),
    );
    expect(verdict).toBe('worse');
  });

  test('is absent with one total a side, and with copies of it', () => {
    for (const { metric, repeated } of [
      compared(counters(1), counters(3)),
      compared(counters(1, 1, 1), counters(3, 3, 3)),
    ]) {
      expect(metric('cycles-per-instruction')).toMatchObject({ ratio: 3, low: null, verdict: 'inconclusive' });
      expect(repeated).toBe(false);
    }
  });

  test('of one candidate comes from how the baseline’s runs vary', () => {
    const verdictAmong = (...values: number[]) => compared(counters(...values), counters(1.5)).verdict;
    expect(verdictAmong(0.98, 0.99, 1, 1.01, 1.02)).toBe('worse');
    expect(verdictAmong(0.7, 0.85, 1, 1.15, 1.3)).toBe('inconclusive');
  });
});

describe('direction', () => {
  test('less steal success is worse, and one run a side speaks of those two', () => {
    const [tree, chain] = ['tree', 'chain'].map((shape) => fixture(`task-queues/jdk25-g1-${shape}.log`));
    const { metric, headline, repeated } = compared([tree], [chain]);
    expect(metric('steal-success')).toMatchObject({ baseline: 84 / 148, verdict: 'worse' });
    expect([repeated, headline]).toEqual([false, expect.stringContaining('these two runs')]);
    expect(compared([chain], [tree]).metric('steal-success').verdict).toBe('better');
  });

  test('a gain beside a likely loss is not called better', () => {
    const [g1, parallel] = ['g1', 'parallel'].map((name) =>
      runOf(gunzipSync(readFileSync(`examples/weak-${name}.log.gz`)).toString()),
    );
    const { verdict, headline, metric } = compared([g1], [parallel]);
    expect([verdict, metric('weak-references-per-second').verdict]).toEqual(['inconclusive', 'better']);
    expect(headline).toMatch(/better in weak references.*but may be worse in time stopped.*median pause \(56\.3×\)/);
  });

  test('pauses that doubled are worse if their CPU time did too, and open if they waited for a CPU', () => {
    const withCpu = (run: MadeUpRun, seconds: string) =>
      runOf(
        madeUpLog(run).replace(
          /^(\[.*?\]).*(GC\(\d+\)) Pause.*ms$/gm,
          `$&\n$1[info][gc,cpu] $2 User=${seconds}s Sys=0.00s Real=${(run.medianMs! / 1000).toFixed(2)}s`,
        ),
      );
    const medianWith = (seconds: string) =>
      compared([withCpu({ seed: 1, medianMs: 10 }, '0.01')], [withCpu({ seed: 2, medianMs: 20 }, seconds)]).metric(
        'pause-p50',
      );
    expect(medianWith('0.02').verdict).toBe('worse');
    expect(medianWith('0.01')).toMatchObject({ verdict: 'inconclusive', advice: expect.stringContaining('for a CPU') });
  });

  test('a rate from a handful of references gets no verdict', () => {
    const many = fixture('legacy/jdk8-weak-g1-serialref.log');
    const few = runOf(
      fixtureText('legacy/jdk8-weak-g1-serialref.log').replace(/WeakReference, \d{4,}/g, 'WeakReference, 12'),
    );
    expect(compared([many], [few]).metric('weak-references-per-second')).toMatchObject({
      verdict: 'inconclusive',
      low: null,
    });
  });
});

describe('two collectors on JDK 11 or later', () => {
  const log = (collector: string, pause: string, referencesMs: number, youngMiB?: number) =>
    runOf(
      `[0.001s][info][gc] Using ${collector}\n` +
        Array.from({ length: 16 }, (_, id) =>
          [
            `[info][gc,start] GC(${id}) Pause ${pause}`,
            `[debug][gc,phases,ref] GC(${id})   WeakReference Discovered: 600000, Dropped: 0, Processed: 600000`,
            `[debug][gc,phases,ref] GC(${id})   FinalReference Discovered: 200000, Dropped: 0, Processed: 200000`,
            `[debug][gc,phases] GC(${id}) Reference Processing ${referencesMs}.000ms`,
            ...(youngMiB ? [`[info][gc,heap] GC(${id}) PSYoungGen: ${youngMiB * 1024}K->0K(99999K)`] : []),
            `[info][gc] GC(${id}) Pause ${pause} 90M->10M(400M) 50.000ms`,
          ]
            .map((line) => `[${id + 1}.000s]${line}\n`)
            .join(''),
        ).join(''),
    );
  const parallel = (youngMiB: number) => log('Parallel', 'Young (Allocation Failure)', 8, youngMiB);

  test('compare on the rate of all references, and not on phases that only share a name', () => {
    const { metric } = compared([log('G1', 'Remark', 40)], [parallel(16)]);
    expect(metric('references-per-second')).toMatchObject({ baseline: 20e6, candidate: 100e6, verdict: 'better' });
    expect(metric('phase-mean:Reference Processing')).toBeUndefined();
    expect(compared([parallel(16)], [parallel(64)]).metric('phase-mean:Reference Processing').ratio).toBe(1);
  });

  test('the rate leaves out pauses with few references', () => {
    // Summed from the lines of the four pauses that have any.
    const run = fixture('jvm/jdk21-g1-debug.log');
    expect(compared([run], [run]).metric('references-per-second').baseline! / 1e6).toBeCloseTo(152_696 / 5320, 3);
  });

  test('a young generation of another size is named, although the logs list no flags', () => {
    expect(compared([parallel(16)], [parallel(64)]).differences).toContainEqual({
      topic: 'vm',
      label: 'Young generation when collected',
      baseline: '16 MiB',
      candidate: '64 MiB',
    });
  });
});

describe('zero and missing', () => {
  const HEADER =
    '   lock  id  #tries  #collisions  collisions [%]  time [us]  duration [%]\n  ----- --- ------- ------------ --------------- ---------- -------------\n';
  /** Tables of a second each, without stamps. */
  const tables = (...waitsMs: number[]) =>
    runOf(
      waitsMs
        .map(
          (ms) =>
            HEADER + (ms > 0 ? ` db_tab sessions  1000  500  50.0000  ${ms * 1000}  ${(ms / 10).toFixed(4)}\n` : ''),
        )
        .join('\n'),
    );

  test('a lock that is gone is better, and one that is new is worse', () => {
    const before = [900, 1000, 1100].map((ms) => tables(ms));
    const after = [tables(0), tables(0, 0), tables(0, 0, 0)];
    const gone = compared(before, after);
    for (const name of ['lock-wait-share', 'lock-wait-share:db_tab · sessions'])
      expect(gone.metric(name)).toMatchObject({ candidate: 0, ratio: 0, low: 0, verdict: 'better' });
    expect(compared(after, before).metric('lock-wait-share')).toMatchObject({
      ratio: null,
      high: null,
      verdict: 'worse',
    });
  });

  test('the lock view counts empty tables as the comparison does', () => {
    const calm = runOf(gunzipSync(readFileSync('examples/ets-fix/after-2.log.gz')).toString());
    const { baseline } = compared([calm], [tables(100)]).metric('lock-wait-share');
    expect(lockFigures(calm.run, null).waitingThreads).toBeCloseTo(baseline!, 8);
  });

  test('an empty table without a stamp is a sample of its own', () => {
    const { samples, waitingThreads } = lockFigures(tables(0, 900, 0, 800).run, null);
    expect(samples).toBe(4);
    expect(waitingThreads).toBeCloseTo(1700 / 4000, 3);
  });

  test('tables without stamps are batches', () => {
    const { metric } = compared([tables(1000, 900, 1100, 950, 1050, 1000)], [tables(100, 90, 110, 95, 105, 100)]);
    expect(metric('lock-wait-share')).toMatchObject({
      baseline: expect.closeTo(1),
      candidate: expect.closeTo(0.1),
      verdict: 'better',
    });
  });

  test('one table a side gives the ratio and no verdict', () => {
    const { metric, verdict, headline } = compared(
      [fixture('lcnt/none.conflicts.txt')],
      [fixture('lcnt/control.conflicts.txt')],
    );
    expect(headline).toMatch(/^Waiting for locks goes from 3\.26 threads to/);
    expect(metric('lock-wait-share').baseline).toBeCloseTo(3.26, 2);
    expect(metric('lock-wait-share').ratio).toBeLessThan(0.001);
    expect(verdict).toBe('inconclusive');
  });

  test('a table is not gone because the other side printed its class alone', () => {
    const { metrics } = compared([fixture('lcnt/none.conflicts-uncombined.txt')], [fixture('lcnt/none.conflicts.txt')]);
    expect(metrics.filter(({ name }) => name.includes('db_tab'))).toMatchObject([
      { name: 'lock-wait-share:db_tab', ratio: expect.closeTo(1) },
    ]);
  });

  test('what one side did not record is unknown', () => {
    const withLocks = runOf(madeUpLog({ seed: 1 }), fixtureText('lcnt/none.conflicts.txt'));
    expect(compared([withLocks], madeUp(1, { seed: 2 })).metric('lock-wait-share')).toMatchObject({
      candidate: null,
      ratio: null,
      verdict: 'inconclusive',
    });
  });

  test('logs without stamps compare on their pauses, and have no rates', () => {
    const unstamped = (run: MadeUpRun) => runOf(madeUpLog(run).replace(/^\[[\d.]+s\]/gm, ''));
    const { metric, axes } = compared([unstamped({ seed: 1 })], [unstamped({ seed: 2, medianMs: 25 })]);
    expect([metric('pause-p50').verdict, metric('stopped-share'), metric('pause-rate')]).toEqual([
      'worse',
      undefined,
      undefined,
    ]);
    expect(axes).toMatchObject({ start: { clock: 'order' }, clock: null });
  });
});

describe('time', () => {
  const warming = { factor: (progress: number) => (progress < 0.1 ? 5 : 1), correlation: 0 };
  const startedAt = Date.UTC(2027, 0, 1);

  test('warm-up is found, left out of both sides, and said', () => {
    const sides: Parameters<typeof compared> = [
      madeUp(3, { seed: 0, correlation: 0 }),
      madeUp(3, { seed: 5, ...warming }),
    ];
    const { warmUpMs, caveats, metric, sides: runs } = compared(...sides);
    expect(warmUpMs).toBeCloseTo(20_000, -3);
    expect([runs.baseline[0].warmUp.length, caveats]).toEqual([1, [expect.stringContaining('warm-up')]]);
    expect(metric('stopped-share').ratio).toBeCloseTo(1, 1);
    expect(compared(sides[0], sides[1], { warmUpMs: 0 }).metric('stopped-share').ratio).toBeCloseTo(1.4, 1);
  });

  test('a stall in mid-run is not warm-up, and a drifting run is said never to settle', () => {
    const withFactor = (factor: MadeUpRun['factor']) =>
      compared(madeUp(1, { seed: 0 }), madeUp(1, { seed: 1, correlation: 0, factor }));
    expect(withFactor((at) => (at > 0.15 && at < 0.25 ? 5 : 1)).warmUpMs).toBe(0);
    expect(withFactor((at) => 1 + 6 * at)).toMatchObject({ warmUpMs: 0, sides: { candidate: [{ settles: false }] } });
  });

  test('a restart warms up again, and the time between lives is not running time', () => {
    const restarted = runOf(
      [0, 1].map((life) => madeUpLog({ seed: life, ...warming, startedAt: startedAt + life * 3e6 })).join(''),
    );
    const { sides, metric } = compared(madeUp(1, { seed: 9, correlation: 0 }), [restarted]);
    expect(sides.candidate[0].warmUp).toHaveLength(2);
    expect(metric('pause-rate')).toMatchObject({ candidate: expect.closeTo(2, 1), verdict: 'equivalent' });
    expect(metric('pause-count').candidate).toBeCloseTo(720, -1);
  });

  test('two ranges of one run compare, without its untimed evidence', () => {
    const log = madeUpLog({ seed: 3, startedAt, factor: (at) => (at < 0.5 ? 1 : 3) });
    const run = runOf(log, fixtureText('lcnt/none.conflicts.txt'));
    const half = (from: number) => [{ run: run.id, range: { from: startedAt + from, to: startedAt + from + 99_900 } }];
    const { metric, headline, axes, distributions } = compared([run], [run], {
      baseline: half(200),
      candidate: half(100_200),
    });
    expect([metric('pause-p50').verdict, metric('lock-wait-share')]).toEqual(['worse', undefined]);
    expect(headline).toContain('these two ranges');
    expect(axes.start?.origins).toEqual({ baseline: [startedAt + 200], candidate: [startedAt + 100_200] });
    expect(distributions[0].counts).toEqual({ baseline: 200, candidate: 200 });
    expect(distributions[0].bins.reduce((sum, bin) => sum + bin.candidate, 0)).toBeCloseTo(1);
  });
});

test('no sample differs from itself, and every figure of it is finite or null', async () => {
  for (const sample of samples.filter((name) => !/narrow|jdk21\.json/.test(name))) {
    await withSession([fixturePath(sample)], ({ runs }) => {
      const comparison = compared([runs[0]], [runs[0]]);
      const unsound: string[] = [];
      JSON.stringify(comparison, (key, value) => {
        if (typeof value === 'number' && !Number.isFinite(value)) unsound.push(key);
        return value;
      });
      expect([sample, claimsAChange(comparison), unsound]).toEqual([sample, false, []]);
    });
  }
}, 30_000);
