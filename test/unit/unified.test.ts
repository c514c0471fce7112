import { describe, expect, test } from 'vitest';
import { detailOf } from '../../app/queries/event-detail';
import { findWeightiest } from '../../app/queries/find-events';
import {
  fixturePath,
  fixtureText,
  folderWith,
  pauseTotals,
  reportOf,
  reportOfText,
  withSession,
} from '../support/report';

const MIB = 2 ** 20;

const groundTruth = [...fixtureText('jvm/README.md').matchAll(/^\| (\S+) +\|.*\| (\d+) \/ ([\d.]+) \/ ([\d.]+)/gm)];

test('the README lists the ground truth', () => expect(groundTruth.length).toBeGreaterThan(20));

test.each(groundTruth.map(([, file, ...figures]) => [file, figures.map(Number)] as const))(
  '%s has its pauses, and no unread line',
  async (file, figures) => {
    const report = await reportOf(fixturePath(`jvm/${file}`));
    expect(pauseTotals(report)).toEqual(figures);
    expect(report.sources).toMatchObject([{ format: 'hotspot-unified', unreadLines: 0 }]);
  },
);

/** The sum of a pattern's first group over a fixture, as awk would take it. */
function sumOf(file: string, pattern: RegExp): number {
  return [...fixtureText(file).matchAll(pattern)].reduce((sum, [, value]) => sum + Number(value), 0);
}

const G1_LOG = `[0.005s][info][gc] Using G1
[0.006s][info][gc,init] Version: 21.0.10+7 (release)
[0.006s][info][gc,init] Heap Region Size: 2M
[1.000s][info][gc] GC(0) Pause Young (Normal) (G1 Evacuation Pause) 30M->10M(96M) 5.000ms
[2.990s][info][gc,start] GC(1) Pause Young (Normal) (G1 Evacuation Pause)
[2.990s][info][gc,task] GC(1) Using 2 workers of 4 for evacuation
[3.000s][info][gc] GC(1) To-space exhausted
[3.000s][info][gc,phases] GC(1)   Evacuate Collection Set: 9.00ms
[3.000s][debug][gc,phases] GC(1)     Post Evacuate Cleanup 1: 0.25ms
[3.000s][debug][gc,phases] GC(1)     Post Evacuate Cleanup 2: 0.50ms
[3.000s][info][gc,heap] GC(1) Eden regions: 20->0(20)
[3.000s][info][gc,heap] GC(1) Survivor regions: 2->1(3)
[3.000s][info][gc,heap] GC(1) Old regions: 3->5
[3.000s][info][gc] GC(1) Pause Young (Normal) (G1 Evacuation Pause) 50M->12M(96M) 10.000ms
[3.000s][info][gc,cpu] GC(1) User=0.02s Sys=0.01s Real=0.01s
`;

describe('a G1 pause', () => {
  test('has its cause, heap, rates and CPU times', async () => {
    const { pauses, heap, vm } = await reportOfText(G1_LOG);
    expect(vm).toMatchObject({ runtime: 'HotSpot', version: '21.0.10+7', collector: 'G1' });
    expect(pauses.causes.map(({ name }) => name)).toEqual([
      'G1 Evacuation Pause, To-space exhausted',
      'G1 Evacuation Pause',
    ]);
    expect(pauses.cpu).toEqual({ userMs: 20, sysMs: 10, realMs: 10 });
    expect(pauses.stoppedShare).toBeCloseTo(15 / 2995);
    // 10M to 50M in two seconds, and two old regions of 2M.
    expect(heap).toMatchObject({
      maxUsedBytes: 50 * MIB,
      allocatedBytesPerSecond: 20 * MIB,
      promotedBytesPerSecond: 2 * MIB,
    });
  });

  test('keeps apart phases whose names differ only in a number', async () => {
    const detail = await withSession([folderWith({ 'gc.log': G1_LOG })], ({ runs: [{ run }] }) =>
      detailOf(run, findWeightiest(run, null)),
    );
    expect(detail).toMatchObject({
      title: 'Pause Young (Normal)',
      gcId: 1,
      end: 3000,
      firstLine: 5,
      ref: { line: 14 },
    });
    expect(detail?.phases.map(({ name, depth, ms }) => [name, depth, ms])).toEqual([
      ['Evacuate Collection Set', 0, 9],
      ['Post Evacuate Cleanup 1', 1, 0.25],
      ['Post Evacuate Cleanup 2', 1, 0.5],
    ]);
    expect(detail?.facts).toContainEqual({ label: 'Heap', value: '50 MiB → 12 MiB' });
  });

  test('that is cut short counts as unread, not as a pause', async () => {
    const report = await reportOfText(
      `${G1_LOG}[4.000s][info][gc] GC(2) Pause Young (Normal) (G1 Evacuation Pause) 50M->12M(96M) 10.0`,
    );
    expect([report.pauses.count, report.sources[0].unreadLines]).toEqual([2, 1]);
  });
});

test('percentiles are exact, by nearest rank', async () => {
  const lines = Array.from(
    { length: 200 },
    (_, id) => `[${id + 1}.000s] GC(${id}) Pause Remark 1M->1M(2M) ${((id * 77) % 200) + 1}.000ms\n`,
  );
  expect((await reportOfText(lines.join(''))).pauses).toMatchObject({ count: 200, p50Ms: 100, p99Ms: 198, maxMs: 200 });
});

test.each([
  'jdk17-g1-debug.log',
  'jdk21-g1-debug.log',
  'jdk25-g1-debug.log',
  'jdk17-serial.log',
  'jdk21-parallel-refs.log',
])('the top-level phases of %s never add up to more than their pauses', async (file) => {
  const { pauses } = await reportOf(fixturePath(`jvm/${file}`));
  const inPhases = pauses.phases.reduce((ms, phase) => ms + phase.totalMs, 0);
  expect(inPhases).toBeLessThanOrEqual(pauses.totalMs!);
  expect(inPhases).toBeGreaterThan(pauses.totalMs! * 0.4);
});

describe('worker times', () => {
  test('come from the summary lines', async () => {
    const file = 'jvm/jdk21-g1-debug.log';
    const idle = sumOf(file, / Termination \(ms\):.*Sum: +([\d.]+)/g);
    const total = sumOf(file, /GC Worker Total \(ms\):.*Sum: +([\d.]+)/g);
    const { workers } = await reportOf(fixturePath(file));
    expect(workers).toMatchObject({ evidence: 'derived', each: [] });
    expect(workers?.idleShare).toBeCloseTo(idle / total, 6);
  });

  test('come by worker from the unlabelled rows', async () => {
    const { workers } = await reportOf(fixturePath('task-queues/jdk25-g1-chain.log'));
    // The rows under the six Termination lines.
    expect(workers?.each[0].idleMs).toBeCloseTo(23.86 + 0 + 22.16 + 24.44 + 20.29 + 2.99, 3);
    expect(workers?.each[1].idleMs).toBeCloseTo(11.21 + 21.81 + 0 + 0.03 + 2.81 + 0, 3);
  });

  test('come by worker from JDK 11’s termination tables', async () => {
    const file = 'jvm/jdk11-g1-termination.log';
    const { workers } = await reportOf(fixturePath(file));
    expect(workers?.jobs).toBe(6);
    expect(workers?.each[3].idleMs).toBeCloseTo(sumOf(file, /stats *\] GC\(\d+\) +3 +\S+ +\S+ +\S+ +(\S+)/g), 3);
  });
});

describe('beside the pauses', () => {
  test.each([
    ['jvm/jdk17-g1-debug.log', /WeakReference:\n.*Discovered: (\d+)/g],
    ['jvm/jdk25-g1-debug.log', /WeakReference Discovered: (\d+)/g],
    ['jvm/jdk17-shenandoah-stats.log', /Discovered +references:.* Weak: (\d+)/g],
    ['jvm/jdk17-zgc.log', /Weak: \d+ encountered, (\d+) discovered/g],
    ['jvm/jdk25-zgc-stalls.log', /Weak References: +\d+ +(\d+)/g],
  ])('%s counts weak references, with no time per type', async (file, pattern) => {
    const weak = (await reportOf(fixturePath(file))).references.filter(({ type }) => type === 'weak');
    expect(weak.reduce((sum, { count }) => sum + count, 0)).toBe(sumOf(file, pattern));
    expect(weak.flatMap(({ ms, perSecond }) => [ms, perSecond])).toEqual(weak.flatMap(() => [null, null]));
  });

  test('JDK 9 times each type of reference', async () => {
    const { references } = await reportOfText(`[1.000s][debug][gc,ref] GC(3) WeakReference 50.000ms
[1.000s][debug][gc,ref] GC(3) Ref Counts: Soft: 0 Weak: 100000 Final: 7 Phantom: 0
[1.000s][info ][gc    ] GC(3) Pause Remark 9M->9M(16M) 60.000ms`);
    expect(references[0]).toEqual({ pauseKind: 'Remark', type: 'weak', count: 100_000, ms: 50, perSecond: 2_000_000 });
  });

  test.each([
    ['jvm/jdk25-g1-debug.log', /Total: (\d+) ns/g, /Reaching safepoint: (\d+) ns/g, 1e-6],
    ['jvm/jdk11-serial-nested.log', /stopped: ([\d.]+) seconds/g, /threads took: ([\d.]+)/g, 1000],
  ])('%s has safepoints with the time to reach them', async (file, total, reach, toMs) => {
    const { safepoints } = await reportOf(fixturePath(file));
    expect(safepoints?.totalMs).toBeCloseTo(sumOf(file, total) * toMs, 6);
    expect(safepoints?.reachMs).toBeCloseTo(sumOf(file, reach) * toMs, 4);
  });

  test('allocation stalls are never added to the pauses', async () => {
    const { threadPauses, pauses } = await reportOf(fixturePath('jvm/jdk25-zgc-stalls.log'));
    expect(threadPauses[0]).toMatchObject({ name: 'Allocation Stall', count: 39 });
    expect(pauses.totalMs).toBeLessThan(1);
  });

  test('ZGC’s lines for single workers are no pauses', async () => {
    const { pauses } = await reportOfText(`[1.000s][debug][gc,phases] GC(0) Pause Roots Threads (ZWorker#0) 0.100ms
[1.000s][debug][gc,phases] GC(0) Pause Mark Try Complete (VM Thread) 0.100ms
[1.000s][info ][gc,phases] GC(0) Pause Mark End 0.200ms`);
    expect(pauses).toMatchObject({ count: 1, totalMs: 0.2 });
  });
});

describe('ZGC’s allocation', () => {
  const text = fixtureText('jvm/jdk25-zgc-small-heap.log');

  test('is the pages that the service took, without those that survivors were moved to', async () => {
    // The table's own count of small pages. The first cycle's Eden filled before the first stretch.
    const pages = [...text.matchAll(/Eden .*%\) +(\d+) \//g)]
      .slice(1)
      .reduce((sum, [, count]) => sum + Number(count), 0);
    const starts = [...text.matchAll(/^\[([\d.]+)s.*[Yy]: Young Generation$/gm)].map(([, seconds]) => Number(seconds));
    // The JVM's exit cut the last cycle short.
    starts.pop();
    const seconds = starts.at(-1)! - starts[0];
    const { heap } = await reportOfText(text);
    const rate = heap!.allocatedBytesPerSecond! / MIB;
    expect(rate / ((2 * pages) / seconds)).toBeCloseTo(1, 2);
    expect(heap?.allocatedInWholePages).toBe(true);
    const [counted, pageEachCycle] = [199.8, (2 * (starts.length - 1)) / seconds];
    expect(rate).toBeGreaterThan(counted);
    expect(rate).toBeLessThan(counted + pageEachCycle * 1.1);
  });

  test('is the same from whole cycles, where the generations have no lines', async () => {
    const rateOf = async (log: string) => (await reportOfText(log)).heap!.allocatedBytesPerSecond!;
    expect((await rateOf(text.replace(/^.*gc,phases.*\n/gm, ''))) / (await rateOf(text))).toBeCloseTo(1, 1);
  });

  test('is unknown without the table of ages', async () => {
    expect((await reportOfText(text.replace(/^.*gc,reloc.*\n/gm, ''))).heap?.allocatedBytesPerSecond).toBeNull();
  });

  test('leaves out the pages that JDK 11 counts as allocated while it relocates', async () => {
    const cycle = (id: number) =>
      [
        `[gc,heap] GC(${id}) Allocated:   -   10M (1%)   10M (1%)   60M (6%)   -   -`,
        `[gc,heap] GC(${id}) Reclaimed:   -   -   100M (10%)   400M (40%)   -   -`,
        `[gc     ] GC(${id}) Garbage Collection (Proactive) 500M(50%)->120M(12%)`,
      ].map((line) => `[${id + 1}.000s][info]${line}\n`);
    // In a steady state, all that is reclaimed was allocated.
    expect((await reportOfText([0, 1, 2].flatMap(cycle).join(''))).heap?.allocatedBytesPerSecond).toBe(400 * MIB);
  });
});

describe('Shenandoah’s statistics', () => {
  const file = 'jvm/jdk25-shenandoah-stats.log';

  test('give gross against net, and times by worker', async () => {
    const { pauses, workers } = await reportOf(fixturePath(file));
    expect(pauses.gross?.grossMs).toBeCloseTo(sumOf(file, /Pause [\w ]+ \(G\) +(\d+) us/g) / 1000, 3);
    expect(pauses.gross?.netMs).toBeCloseTo(sumOf(file, /Pause [\w ]+ \(N\) +(\d+) us/g) / 1000, 3);
    expect(workers?.each[0].busyMs).toBeCloseTo(sumOf(file, /: .* us, workers \(us\): +(\d+)/g) / 1000, 2);
  });

  test('at exit stand in for those of each cycle', async () => {
    const { pauses } = await reportOfText(
      fixtureText(file).replace(/^.*\d us(?:,.*)?\n/gm, (line) => (line.includes(' = ') ? line : '')),
    );
    // The exit table rounds each average to a microsecond.
    expect(pauses.gross?.grossMs).toBeCloseTo(sumOf(file, /Pause [\w ]+ \(G\) +(\d+) us/g) / 1000, 1);
    expect(pauses.phases.map(({ name }) => name)).toContain('Finish Mark');
  });
});

describe('what a log does not say', () => {
  test('ZGC without pause lines has unknown pauses, not none', async () => {
    const { pauses, missing } = await reportOf(fixturePath('jvm/jdk21-zgc-gc-only.log'));
    expect(pauses).toMatchObject({ count: null, totalMs: null, maxMs: null, stoppedShare: null });
    expect(missing.find(({ view }) => view === 'pauses')?.remedies[0].command).toContain('-Xlog:gc*');
  });

  test('a JVM that has not collected yet has none', async () => {
    expect((await reportOfText('[0.003s][info][gc] Using G1\n')).pauses).toMatchObject({ count: 0, maxMs: null });
  });

  test('dropped messages are a gap', async () => {
    const { time, sources } = await reportOf(fixturePath('jvm/jdk25-async-dropped-excerpt.log'));
    expect(time?.gaps).toMatchObject([{ to: 52, reason: expect.stringContaining('2808 messages dropped') }]);
    expect(sources[0].unreadLines).toBe(0);
  });
});

test.each(['', 'GC(0) '])('Shenandoah’s metaspace is read from a line that begins "%s"', async (id) => {
  const lines = [
    '[0.004s][gc] Using Shenandoah',
    '[0.100s][gc] GC(0) Concurrent cleanup 40M->9M(64M) 0.020ms',
    `[0.124s][gc,metaspace] ${id}Metaspace: 135K(320K)->136K(320K) NonClass: 130K(192K)->131K(192K) Class: 4K(128K)->4K(128K)`,
  ];
  expect((await reportOfText(lines.join('\n'))).heap?.maxMetaspaceBytes).toBe(136 * 1024);
});
