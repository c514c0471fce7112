import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { StalledTime } from '../../app/api';
import { axisOf } from '../../app/queries/describe';
import { stalledTime } from '../../app/queries/figures/stalled';
import { readRun } from '../support/read-run';
import { fixturePath, reportOf, reportOfText, withSession } from '../support/report';

const textOf = (name: string) => gunzipSync(readFileSync(fixturePath(`findings/${name}.gz`))).toString();
const sum = (text: string, pattern: RegExp) =>
  [...text.matchAll(pattern)].reduce((all, [, value]) => all + Number(value), 0);
const partsOf = ({ stopped, waiting, disguisedMs }: StalledTime) =>
  [...Object.values(stopped), ...Object.values(waiting), disguisedMs].map((ms) => ms ?? 0);

test.each(['histogram.log', 'stacks.log', 'healthy-jdk17-z.log'])(
  'the parts of %s add up to its safepoints',
  async (name) => {
    const log = textOf(name);
    const [totalMs, reachingMs] = [/Total: (\d+) ns/g, /Reaching safepoint: (\d+) ns/g].map(
      (field) => sum(log, field) / 1e6,
    );
    const gcMs = sum(log, /GC\(\d+\) Pause .* ([\d.]+)ms$/gm);
    expect((await reportOfText(log)).stalled.stopped).toEqual({
      gcMs: expect.closeTo(gcMs, 2),
      reachingMs: expect.closeTo(reachingMs, 2),
      otherSafepointsMs: expect.closeTo(totalMs - reachingMs - gcMs, 2),
    });
  },
);

test('JDK 8, which names no operation, is split too', async () => {
  const log = textOf('counted-loop.log');
  const { gcMs, reachingMs, otherSafepointsMs } = (await reportOfText(log)).stalled.stopped;
  expect(reachingMs).toBeCloseTo(sum(log, /Stopping threads took: ([\d.]+)/g) * 1000, 2);
  expect(gcMs! + reachingMs! + otherSafepointsMs!).toBeCloseTo(sum(log, /were stopped: ([\d.]+)/g) * 1000, 2);
});

test('a log without safepoints does not say that they took no time', async () => {
  expect((await reportOfText(textOf('explicit.log'))).stalled.stopped).toMatchObject({
    reachingMs: null,
    otherSafepointsMs: null,
  });
});

test('safepoints alone tell GC from the rest by their names', async () => {
  const log = textOf('stacks.log').replace(/^.*\]\[gc *\].*\n/gm, '');
  const afterReaching = (operation: string) =>
    sum(log, new RegExp(`"${operation}\\w*".*Total: (\\d+)`, 'g')) -
    sum(log, new RegExp(`"${operation}\\w*".*Reaching safepoint: (\\d+)`, 'g'));
  expect((await reportOfText(log)).stalled.stopped).toMatchObject({
    gcMs: expect.closeTo(afterReaching('G1') / 1e6, 2),
    otherSafepointsMs: expect.closeTo(afterReaching('ThreadDump') / 1e6, 1),
  });
});

test('a range inside one pause is stopped for its own length, and no more', () => {
  const { run } = readRun('[10.000s][info][gc] GC(0) Pause Full (System.gc()) 9M->1M(96M) 4000.000ms\n');
  expect(stalledTime(run, { from: 7000, to: 8000 }).stopped.gcMs).toBe(1000);
});

test.each([
  'findings/histogram.log.gz',
  'jfr/jdk21-g1.jfr',
  'beam-samples/lcnt-contended.jsonl',
  'findings/backlog.jsonl.gz',
])('wherever %s is cut in two, the halves add up to the whole', (name) =>
  withSession([fixturePath(name)], ({ runs: [{ run }] }) => {
    const { span } = axisOf(run)!;
    const [from, to] = [span.from - 60_000, span.to + 1];
    const whole = partsOf(stalledTime(run, null));
    const addsUp = (permille: number) => {
      const cut = span.from + ((span.to - span.from) * permille) / 1000;
      const [left, right] = [
        { from, to: cut },
        { from: cut, to },
      ].map((range) => partsOf(stalledTime(run, range)));
      // Stamps have whole milliseconds.
      whole.forEach((ms, part) => expect(Math.abs(left[part] + right[part] - ms)).toBeLessThan(2 + ms / 50));
    };
    fc.assert(fc.property(fc.integer({ min: 1, max: 999 }), addsUp), { seed: 2027, numRuns: 40 });
  }),
);

test('lock waiting inside pauses is counted once, and a lock that only waited for GC is named', async () => {
  const { stalled, locks } = await reportOf(fixturePath('jfr/jdk21-g1.jfr'));
  const ofService = locks.filter(({ name }) => !name.startsWith('jdk.jfr.'));
  const all = (column: 'waitMs' | 'pausedMs') => ofService.reduce((ms, lock) => ms + lock[column]!, 0);
  expect(stalled.disguisedMs).toBeGreaterThanOrEqual(all('pausedMs'));
  expect(stalled.waiting.locksMs! + stalled.disguisedMs!).toBeCloseTo(all('waitMs'), 3);
  expect(stalled.disguisedLocks.map(({ site }) => site)).toEqual(['ThreadPoolExecutor.processWorkerExit:1002']);
});

test('queueing is the run queues’ length times the time, and a node never stops as a whole', async () => {
  const ticks = textOf('backlog.jsonl')
    .trim()
    .split('\n')
    .flatMap((line) => JSON.parse(line).schedulers ?? []);
  const queued = ({ threads }: { threads: [string, number, number, number][] }) =>
    threads.filter(([type]) => type === 'normal').reduce((all, thread) => all + thread[3], 0);
  const { stalled } = await reportOf(fixturePath('findings/backlog.jsonl.gz'));
  expect(stalled.waiting.queueingMs).toBeCloseTo(
    ticks.reduce((ms, tick) => ms + tick.ms * queued(tick), 0),
    0,
  );
  expect(stalled.stopped.gcMs).toBeNull();
});
