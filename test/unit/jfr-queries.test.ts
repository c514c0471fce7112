import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { FlameNode } from '../../app/api/panels';
import type { Run } from '../../app/model/run';
import { overlap, type Range } from '../../app/model/time';
import { Buckets } from '../../app/queries/charts/buckets';
import { lockChart } from '../../app/queries/charts/locks';
import { figuresOf } from '../../app/queries/figures';
import { flameGraph } from '../../app/queries/flame-graph';
import { regionFigures, regionMap } from '../../app/queries/regions';
import { reportOf } from '../../app/queries/report';
import { eventsByJdk, type PrintedEvent } from '../support/jfr';
import { readTexts } from '../support/read-run';
import { fixturePath, withSession } from '../support/report';
import { scratchFolder } from '../support/scratch';
import { exited, lacksJdk, startJvm } from '../support/vms';

const LOGS = { wall: 'time,uptime,level,tags', uptime: 'uptime', bare: 'none' };
const SITES = {
  Locks$PriceCache: 'Locks$PriceCache.lookup:15',
  'java.util.concurrent.locks.ReentrantLock$NonfairSync': 'Locks$Ledger.post:23',
};
const folder = scratchFolder();
afterAll(() => rmSync(folder, { recursive: true }));

const recordingOf = (jvm: string): string => join(folder, `${jvm}.jfr`);
const logOf = (jvm: string, style: string): string => join(folder, `${jvm}-${style}.log`);
const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);
const near = (value: number): unknown => expect.closeTo(value, 1);
const spanOf = ({ start, end }: PrintedEvent): Range => ({ from: start, to: end });
const touches = ({ start, end }: PrintedEvent, range: Range | null): boolean =>
  !range || (end >= range.from && start <= range.to);
const lockOf = (wait: PrintedEvent): string => (wait.monitorClass ?? wait.parkedClass)?.name.replaceAll('/', '.') ?? '';

function record(jvm: string): Promise<void> {
  const logs = Object.entries(LOGS).map(([style, decorators]) => `-Xlog:gc*:file=${logOf(jvm, style)}:${decorators}`);
  const recording = `-XX:StartFlightRecording=settings=${fixturePath('jfr/settings.jfc')},filename=${recordingOf(jvm)}`;
  return exited(startJvm(['-XX:+UseG1GC', '-Xmx32m', '-Xmn6m', ...logs, recording], 'Locks', ['2']));
}

function runOf(...paths: string[]): Promise<Run> {
  return withSession(paths, (session) => session.runs[0].run);
}

function loggedPauses(jvm: string): { gcId: number; kind: string; ms: number }[] {
  const lines = readFileSync(logOf(jvm, 'bare'), 'utf8').matchAll(
    /^GC\((\d+)\) Pause (Young \(.*?\)|\w+).* ([\d.]+)ms$/gm,
  );
  return [...lines].map(([, gcId, kind, ms]) => ({ gcId: Number(gcId), kind, ms: Number(ms) }));
}

function countsOf(names: string[]): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const name of names) counts[name] = (counts[name] ?? 0) + 1;
  return counts;
}

describe.skipIf(lacksJdk)(`queries of a recording ${lacksJdk}`, () => {
  let run: Run;
  let waits: PrintedEvent[];
  let pauses: PrintedEvent[];
  let regions: PrintedEvent[];
  let changes: PrintedEvent[];
  let ranges: Record<string, Range | null>;

  beforeAll(async () => {
    await record('first');
    await record('second');
    run = await runOf(recordingOf('first'));
    const events = eventsByJdk(recordingOf('first'));
    waits = events.filter(lockOf);
    pauses = events.filter(({ type }) => type === 'GCPhasePause');
    regions = events.filter(({ type }) => type.includes('HeapRegion'));
    changes = events.filter(({ type }) => type === 'G1HeapRegionTypeChange');
    // Each end of the range cuts a wait in two.
    const [from, to] = [0.3, 0.8]
      .map((share) => waits[Math.floor(waits.length * share)])
      .map(({ start, ms }) => start + ms / 2);
    ranges = { 'the whole run': null, 'a range': { from, to } };
  }, 60_000);

  const pausedMs = (wait: PrintedEvent): number => sum(pauses.map((pause) => overlap(spanOf(pause), spanOf(wait))));

  const sumsOf = (own: PrintedEvent[]): Record<string, unknown> => ({
    collisions: own.length,
    waitMs: near(sum(own.map(({ ms }) => ms))),
    pausedMs: near(sum(own.map(pausedMs))),
    owner: own.reduce((a, b) => (b.ms > a.ms ? b : a)).previousOwner?.javaName ?? null,
  });

  describe.each(['the whole run', 'a range'])('over %s', (name) => {
    const within = (events: PrintedEvent[]): PrintedEvent[] => events.filter((event) => touches(event, ranges[name]));

    test('rank the locks by class and by site', () => {
      const { locks, lockSites } = reportOf(run, '', ranges[name], []);
      for (const [lock, site] of Object.entries(SITES)) {
        const own = within(waits).filter((wait) => lockOf(wait) === lock);
        // The idle pool's own ReentrantLock is now and then contended too.
        const atSite = own.filter(({ stackTrace }) =>
          stackTrace?.frames.some(({ method }) => site.startsWith(`${method.type.name}.${method.name}:`)),
        );
        expect(locks).toContainEqual(expect.objectContaining({ name: lock, ...sumsOf(own) }));
        expect(lockSites).toContainEqual(expect.objectContaining({ name: lock, site, ...sumsOf(atSite) }));
      }
      expect(locks[0].name).toBe('Locks$PriceCache');
    });

    test('sum the waits, and their time inside pauses', () => {
      const { locks, pauses: stops } = figuresOf(run, ranges[name]);
      const span = ranges[name] ?? run.alignment.placements[0].dataset;
      expect(locks).toMatchObject({
        waits: within(waits).length,
        waitMs: near(sum(within(waits).map(({ ms }) => ms))),
        pausedMs: near(sum(within(waits).map(pausedMs))),
        waitingThreads: expect.closeTo(
          sum(waits.map((wait) => overlap(spanOf(wait), span))) / (span.to - span.from),
          3,
        ),
        thresholdMs: 1,
        pinned: [],
      });
      expect(locks.pausedMs).toBeGreaterThan(0);
      expect(stops.count).toBe(within(pauses).length);
    });

    test('draw each stack as wide as it waited', () => {
      const { unit, root } = flameGraph(run, ranges[name]);
      const own = within(waits).filter((wait) => lockOf(wait) === 'Locks$PriceCache');
      const waitMs = near(sum(own.map(({ ms }) => ms)));
      const pathTo = (node: FlameNode): FlameNode[] => {
        const below = node.children.map(pathTo).find((path) => path.length > 0);
        return below ? [node, ...below] : node.name === 'Locks$PriceCache' ? [node] : [];
      };
      const frames = (own[0].stackTrace?.frames ?? [])
        .map(({ method, lineNumber }) => `${method.type.name.replaceAll('/', '.')}.${method.name}:${lineNumber}`)
        .reverse();
      const isWritten = (frame: string): boolean => !frame.includes('$$Lambda');

      expect([unit, root.value]).toEqual(['ms', near(sum(within(waits).map(({ ms }) => ms)))]);
      expect(
        pathTo(root)
          .slice(1, -1)
          .map((node) => node.name)
          .filter(isWritten),
      ).toEqual(frames.filter(isWritten));
      expect(pathTo(root).slice(-2)).toMatchObject([{ value: waitMs }, { value: waitMs, isLock: true }]);
    });

    test('count region transitions by change and by pause', () => {
      const { transitions, byChange, byPause } = regionFigures(run, ranges[name]);
      expect(transitions).toBe(within(changes).length);
      expect(Object.fromEntries(byChange.map(({ from, to, count }) => [`${from}>${to}`, count]))).toEqual(
        countsOf(within(changes).map(({ from, to }) => `${from}>${to}`)),
      );
      const normal = loggedPauses('first').flatMap(({ gcId, kind }) => (kind === 'Young (Normal)' ? gcId : []));
      const counts = within(pauses)
        .filter(({ gcId }) => normal.includes(gcId ?? -1))
        .map((pause) => changes.filter((change) => touches(change, spanOf(pause))).length);
      expect(byPause).toContainEqual({
        kind: 'Young (Normal)',
        pauses: counts.length,
        transitions: sum(counts),
        most: Math.max(...counts),
      });
    });
  });

  test('chart the threads that waited in each bucket', () => {
    const buckets = new Buckets(ranges['a range']!, 50);
    const [hottest] = lockChart(run, buckets).series;
    const own = waits.filter((wait) => lockOf(wait) === 'Locks$PriceCache');
    hottest.values.forEach((threads, index) => {
      const bucket = { from: buckets.startOf(index), to: buckets.startOf(index + 1) };
      expect(threads).toBeCloseTo(sum(own.map((wait) => overlap(spanOf(wait), bucket))) / (bucket.to - bucket.from), 2);
    });
  });

  test('map the state of each region at the end of each bucket', () => {
    const buckets = new Buckets(ranges['a range']!, 20);
    const { states, rows, stride, cells } = regionMap(run, buckets, null);
    expect([rows, stride]).toEqual([32, 1]);
    cells.forEach((code, cell) => {
      const own = regions.filter(({ index }) => index === cell % rows);
      const last = own.findLast(({ end }) => end <= buckets.startOf(Math.floor(cell / rows) + 1));
      expect(states[code - 1]).toBe(last ? (last.to ?? last.state) : (own[0].from ?? own[0].state));
    });
  });

  describe.each(Object.keys(LOGS))('beside a log with %s decorators', (style) => {
    test('count each pause of the same JVM once, in either order', async () => {
      const logged = loggedPauses('first');
      const paths = [logOf('first', style), recordingOf('first')];
      for (const ordered of [paths, paths.toReversed()]) {
        const figures = figuresOf(await runOf(...ordered), null);
        expect(figures.pauses.count).toBe(logged.length);
        // Without stamps, the log speaks only for the pauses that the recording lacks.
        if (style !== 'bare') expect(figures.pauses.totalMs).toEqual(near(sum(logged.map(({ ms }) => ms))));
        expect(figures.locks.waits).toBe(waits.length);
        // The log times the same pauses a little differently.
        expect(figures.locks.pausedMs).toBeGreaterThan(sum(waits.map(pausedMs)) / 2);
        expect(figures.locks.pausedMs).toBeLessThan(sum(waits.map(pausedMs)) * 2);
      }
    });

    test('keep the pauses of another JVM apart', async () => {
      const both = await runOf(logOf('second', style), recordingOf('first'));
      expect(both.alignment.placements.flatMap(({ twins }) => twins)).toHaveLength(0);
      expect(figuresOf(both, null).pauses.count).toBe(loggedPauses('second').length + pauses.length);
    });
  });
});

test('pinning is listed apart from the lock waits', async () => {
  const { locks } = figuresOf(await runOf(fixturePath('jfr/jdk21-g1.jfr')), null);
  expect(locks).toMatchObject({
    waits: 122 + 92,
    waitMs: near(990.18 + 454.01),
    pinned: [{ name: 'Locks.sleep:66', count: 1, totalMs: near(8.88) }],
  });
});

test('the flame graph keeps the innermost frames of a very deep stack', () => {
  const dump = readFileSync(fixturePath('threads/jdk17-jstack.txt'), 'utf8');
  const outer = '\tat Deep.recurse(Deep.java:1)\n'.repeat(5000);
  const { run } = readTexts(dump.replace(/waiting to lock .*\n/g, `$&${outer}`));
  const pathOf = ({ name, children }: FlameNode): string[] => [name, ...(children[0] ? pathOf(children[0]) : [])];
  const path = pathOf(flameGraph(run, null).root.children.find(({ name }) => name.startsWith('Deep.'))!);
  expect(path).toHaveLength(513);
  expect(path.at(-2)).toMatch(/^Deadlock\./);
});
