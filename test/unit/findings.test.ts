import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Alerts } from '../../app/findings/alerts';
import { findingsOf } from '../../app/findings/findings';
import { readRun } from '../support/read-run';
import { fixturePath, fixtureText, reportOf, reportOfText } from '../support/report';

const finding = ({ findings }: Awaited<ReturnType<typeof reportOf>>, name: string) =>
  findings.find(({ rule }) => rule === name);

test('a deadlock is found and names its threads', async () => {
  const found = finding(await reportOf(fixturePath('threads/load-jdk17.txt')), 'deadlock');
  expect(found).toMatchObject({
    status: 'found',
    evidence: expect.stringMatching(/dead-a waits.*dead-b waits|dead-b waits.*dead-a waits/),
  });
});

test('threads that are merely blocked are no deadlock', async () => {
  const threads = fixtureText('threads/load-jdk17.txt').split('Found one Java-level')[0].split('\n\n');
  const report = await reportOfText(threads.filter((thread) => !/^"dead-b"|ReadWriteLock/.test(thread)).join('\n\n'));
  expect(finding(report, 'deadlock')?.status).toBe('clear');
  expect(report.threadDumps?.mostBlocked).toBeGreaterThan(0);
});

test('a dump that names no owner for a ReentrantLock rules out no deadlock', async () => {
  const threads = fixtureText('threads/load-jdk17.txt').split('Found one Java-level')[0].split('\n\n');
  const withoutOwners = threads.filter((thread) => !/^"dead-b"|Locked ownable synchronizers/.test(thread.trim()));
  expect(finding(await reportOfText(withoutOwners.join('\n\n')), 'deadlock')).toMatchObject({
    status: 'unchecked',
    evidence: expect.stringContaining('ReentrantLock'),
    advice: expect.stringContaining('Thread.print -l'),
  });
});

test('a report with no shared line clears false sharing, and other runs are not judged', async () => {
  expect(finding(await reportOf(fixturePath('perf/perf-c2c-6.1-empty.txt')), 'false-sharing')?.status).toBe('clear');
  expect(finding(await reportOf(fixturePath('jvm/jdk17-zgc.log')), 'false-sharing')).toBeUndefined();
});

/** A made-up G1 log. Each pause is its end in seconds, its words, and its length in ms. */
const g1Log = (pauses: [number, string, number][]) =>
  '[0.005s][info][gc] Using G1\n' +
  pauses
    .map(([at, words, ms], id) => `[${at.toFixed(3)}s][info][gc] GC(${id}) Pause ${words} ${ms.toFixed(3)}ms\n`)
    .join('');
const YOUNG = 'Young (Normal) (G1 Evacuation Pause) 300M->100M(1000M)';
const every = (seconds: number, from: number, to: number, pause: (at: number) => [string, number]) =>
  Array.from({ length: Math.round((to - from) / seconds) }, (_, index): [number, string, number] => {
    const at = from + (index + 1) * seconds;
    return [at, ...pause(at)];
  });
const calm = (from: number, to: number) => every(10, from, to, () => [YOUNG, 10]);
const foundIn = (log: string, range: { from: number; to: number } | null = null) =>
  findingsOf(readRun(log).run, range).filter(({ status }) => status === 'found');

test('two bad minutes in a calm day are found, and only in a range that holds them', () => {
  const log = g1Log([...calm(0, 40_000), ...every(0.5, 40_000, 40_120, () => [YOUNG, 200]), ...calm(40_120, 86_400)]);
  const stopped = foundIn(log).find(({ rule }) => rule === 'stopped-time')!;
  expect(stopped).toMatchObject({ title: 'Stopped for 40.0% of 1 min', severity: 'severe' });
  expect(stopped.range!.from).toBeGreaterThanOrEqual(40_000_000);
  expect(stopped.range!.to).toBeLessThanOrEqual(40_120_000);
  expect(foundIn(log, { from: 0, to: 39_000_000 })).toEqual([]);
});

test('unrelated faults are separate incidents, ranked by time lost, and a symptom joins its own cause', () => {
  const log = g1Log([
    ...calm(0, 1000),
    [1005, 'Full (System.gc()) 300M->100M(1000M)', 600],
    ...calm(1010, 5000),
    [5005, 'Full (Heap Dump Initiated GC) 300M->100M(1000M)', 1500],
  ]);
  expect(foundIn(log).map(({ rule, incident, lostMs, place }) => [incident, rule, lostMs, place?.line])).toEqual([
    [1, 'tool-pause', 1500, 502],
    [1, 'long-pause', 2100, 502],
    [2, 'explicit-gc', 600, 102],
  ]);
});

test.each<[string, (at: number) => number, boolean]>([
  ['a leak', (at) => 100 + at / 20, true],
  ['a leak that begins late', (at) => 100 + Math.max(0, at - 5500) / 5, true],
  ['a cache that fills', (at) => Math.min(500, 100 + at / 5), false],
  ['one load of data', (at) => (at < 4000 ? 100 : 500), false],
  ['a cache that is emptied now and then', (at) => 100 + (at % 2000) / 10, false],
])('the live set of %s', (_, liveMb, isRising) => {
  const log = g1Log(every(60, 0, 7200, (at) => [`Full (System.gc()) 900M->${Math.round(liveMb(at))}M(1000M)`, 1]));
  expect(foundIn(log).map(({ rule }) => rule)).toEqual(isRising ? ['rising-live-set'] : []);
});

test('a noisy but level live set never reads as rising', () => {
  const sizes = fc.array(fc.integer({ min: 200, max: 290 }), { minLength: 5, maxLength: 60 });
  const isCalm = (mbs: number[]) =>
    foundIn(g1Log(mbs.map((mb, index) => [600 * (index + 1), `Full (System.gc()) 900M->${mb}M(1000M)`, 1]))).length ===
    0;
  fc.assert(fc.property(sizes, isCalm), { seed: 2027, numRuns: 100 });
});

test('restarts, each with a higher live set, are no leak', () => {
  const life = (mb: number) => g1Log(every(600, 0, 2400, () => [`Full (System.gc()) 900M->${mb}M(1000M)`, 1]));
  expect(foundIn([100, 250, 400, 550].map(life).join(''))).toEqual([]);
});

test('metaspace that grows for hours is found, and one that levels off is not', () => {
  const log = (mb: (at: number) => number) =>
    g1Log(every(60, 0, 14_400, () => [YOUNG, 10])).replace(
      /^\[([\d.]+)s\]\[info\]\[gc\] (GC\(\d+\)) /gm,
      (line, at, id) =>
        `[${at}s][info][gc,metaspace] ${id} Metaspace: 1K->${Math.round(mb(Number(at)) * 1024)}K(1056768K)\n${line}`,
    );
  expect(foundIn(log((at) => 80 + at / 60))).toMatchObject([{ title: 'Metaspace keeps growing' }]);
  expect(foundIn(log((at) => Math.min(200, 80 + at / 10)))).toEqual([]);
});

test('a log without stamps has its spiral found, and its share of stopped time unchecked', async () => {
  const log = gunzipSync(readFileSync(fixturePath('findings/leak-parallel.log.gz'))).toString();
  const report = await reportOfText(log.replace(/^\[[\d.]+s\]/gm, ''));
  expect(finding(report, 'full-gc-spiral')?.status).toBe('found');
  expect(finding(report, 'stopped-time')?.status).toBe('unchecked');
});

test.each([
  ['findings/turnover-g1.log.gz', 'slow-reference-processing', 'gc+phases+ref=debug'],
  ['findings/turnover-g1.log.gz', 'worker-imbalance', 'gc+phases=debug'],
  ['findings/turnover-g1.log.gz', 'slow-time-to-safepoint', 'safepoint'],
  ['findings/turnover-z.log.gz', 'long-pause', '-Xlog:gc*'],
  ['legacy/parallel-plain.log', 'slow-reference-processing', '-XX:+PrintReferenceGC'],
  ['findings/turnover-cms.log.gz', 'long-vm-operation', '-XX:+PrintGCApplicationStoppedTime'],
  ['jvm/jdk25-async-dropped-excerpt.log', 'missing-evidence', 'AsyncLogBufferSize'],
  ['sched/otp25-backlog.msacc.txt', 'run-queue-backlog', 'stallsight watch --beam'],
])('%s cannot clear %s, and names %s', async (log, rule, flag) => {
  expect(finding(await reportOf(fixturePath(log)), rule)).toMatchObject({
    status: 'unchecked',
    advice: expect.stringContaining(flag),
  });
});

test('no rule clears a time that the log does not cover', () => {
  const findings = findingsOf(readRun(g1Log(calm(0, 100))).run, { from: 500_000, to: 600_000 });
  expect(new Set(findings.map(({ status }) => status))).toEqual(new Set(['unchecked']));
});

test('advice on references leaves out what the JVM already has', async () => {
  const log = fixtureText('legacy/jdk8-weak-g1-serialref.log');
  const tuned = `CommandLine flags: -XX:G1RefProcDrainInterval=1000 -XX:+ParallelRefProcEnabled -XX:+UseG1GC\n${log}`;
  expect(finding(await reportOfText(tuned), 'slow-reference-processing')?.advice).not.toContain('-XX:');
});

test('an incident alerts once: not for what came before going live, nor as it grows, but again after a calm', () => {
  const longPause = (at: number): [number, string, number] => [
    at,
    'Full (G1 Compaction Pause) 990M->300M(1000M)',
    3000,
  ];
  const { run } = readRun(
    g1Log([longPause(50), ...calm(50, 200), longPause(205), longPause(215), ...calm(220, 5000), longPause(5005)]),
  );
  const alerts = new Alerts(100_000, findingsOf(run, { from: 0, to: 100_000 }), 0);
  const newsAt = (seconds: number) =>
    alerts.newsIn(findingsOf(run, alerts.rangeUpTo(seconds * 1000)), seconds * 1000)?.cause.rule;
  expect([200, 205, 215, 300, 4000, 5005].map(newsAt)).toEqual([
    undefined,
    'fallback-full-gc',
    undefined,
    undefined,
    undefined,
    'fallback-full-gc',
  ]);
});
