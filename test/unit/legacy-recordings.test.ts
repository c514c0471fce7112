import { describe, expect, it } from 'vitest';
import { readLog } from '../support/read-log';
import { fixtureText } from '../support/report';

const K = 1024;
const recording = (name: string): string => fixtureText(`legacy/${name}`);
const sum = (values: (number | string)[]): number => values.reduce<number>((total, value) => total + Number(value), 0);

/** Wraps lines at blanks and quotes them, as a mail program does. */
function asMail(text: string): string {
  const records = text.replace(/^(?:OpenJDK|Memory|CommandLine|Heap\n[^]*).*\n?/gm, '');
  return records.replace(/(.{30,66}) (?=\S)/g, '$1\n').replace(/^/gm, '> ');
}

// From the README of the fixtures.
const RECORDINGS: [name: string, collector: string | undefined, count: number, totalMs: number, maxMs: number][] = [
  ['cms-scavenge-before-remark.log', 'CMS', 17, 46.255, 8.976],
  ['g1-german.log', 'G1', 11, 21.456, 4.821],
  ['icms-stdout.log', 'CMS', 23, 60.92, 12.608],
  ['parallel-plain.log', undefined, 13, 33.648, 7.952],
  ['serial-heap-at-gc.log', 'Serial', 13, 29.055, 7.395],
  ['jdk8-cms-refs.log', 'CMS', 10, 436.731, 73.234],
  ['jdk8-g1-finest.log', 'G1', 4, 112.003, 52.665],
  ['jdk8-g1-termination.log', 'G1', 7, 326.644, 102.05],
  ['jdk8-parallel-refs.log', 'Parallel', 8, 364.439, 163.52],
  ['jdk8-weak-g1-serialref.log', 'G1', 20, 4378.65, 721.989],
];

describe.each(RECORDINGS)('%s', (name, collector, count, totalMs, maxMs) => {
  const text = recording(name);
  const log = readLog(text);

  it('has the pauses that a separate count finds', () => {
    const durations = log.column('pauses', 'duration').map(Number);
    expect(durations).toHaveLength(count);
    expect(sum(durations)).toBeCloseTo(totalMs, 2);
    expect(Math.max(...durations)).toBeCloseTo(maxMs, 2);
    expect(log.source.datasets.map((dataset) => dataset.facts.collector)).toEqual([collector]);
  });

  it("leaves only the service's lines unread", () => {
    const unread = log.reader.index.unread(1, 1000).map((number) => text.split('\n')[number - 1]);
    expect(unread.filter((line) => !line.includes('secret'))).toEqual([]);
  });

  it('shares nothing private, and enough for the same rows', () => {
    const shared = log.sharedLines.join('\n');
    expect(shared).not.toContain('secret');
    expect(readLog(shared).figures).toEqual(log.figures);
  });
});

describe('details', () => {
  it('reads a G1 pause with decimal commas, east of UTC', () => {
    const log = readLog(recording('g1-german.log'));
    expect(log.rows('pauses')[0]).toMatchObject({ kind: 'Young', cause: 'G1 Evacuation Pause', workers: 2 });
    expect(log.rows('pauses')[0].end).toBeCloseTo(Date.parse('2027-01-02T22:10:08.065+05:30') + 1.8417, 2);
    expect(log.rows('heap')[0]).toMatchObject({ before: 7168 * K, after: 1947 * K, oldAfter: (1947 - 1024) * K });
    expect(log.rows('jobs')[0]).toMatchObject({ workers: 2, busyMs: 2.5, idleMs: 0, leastMs: 1, mostMs: 1.1 });
    expect(log.rows('safepoints')[0]).toMatchObject({ duration: 2.0596, reachMs: 0.0268 });
    expect(sum(log.column('safepoints', 'duration'))).toBeCloseTo(23.2704, 3);
  });

  it("reads each G1 worker's times", () => {
    const workers = readLog(recording('jdk8-g1-finest.log')).rows('workerTimes').slice(0, 4);
    expect(workers.map((worker) => worker.idleMs)).toEqual([1.6, 0, 2, 1.3]);
    expect(workers.map((worker) => worker.busyMs)).toEqual([13.3, 11.1, 1.2, 0]);
  });

  it('reads the termination tables inside pause lines', () => {
    expect(readLog(recording('jdk8-g1-termination.log')).column('jobs', 'detailCount')).toEqual([4, 4, 4, 4, 4, 4]);
  });

  it('counts a scavenge and the remark around it as one stop', () => {
    const log = readLog(recording('cms-scavenge-before-remark.log'));
    expect(log.rows('pauses').filter((pause) => pause.kind === 'Remark')).toMatchObject([
      { duration: 0.9834, gcId: 10 },
    ]);
    expect(log.rows('concurrent')).toHaveLength(8);
  });

  it('times the weak references of remarks', () => {
    const references = readLog(recording('jdk8-weak-g1-serialref.log')).rows('references');
    const large = references.filter(({ kind, count }) => kind === 'Remark' && count === 1_500_000);
    expect(large.map(({ ms }) => ms)).toEqual([565.2499, 580.2018, 389.1275, 719.9985, 717.3319, 433.9733]);
  });

  it('takes facts and tuning flags from the banner', () => {
    const { facts } = readLog(recording('serial-heap-at-gc.log')).source.datasets[0];
    expect(facts).toMatchObject({ version: '1.8.0_472-b08', maxHeapBytes: 32 * K * K, gcWorkers: 2, logsPauses: true });
    expect(facts.flags).toContain('-XX:+UseSerialGC');
    expect(facts.flags?.join()).not.toContain('secret');
  });
});

describe('as users have them', () => {
  it.each(['jdk8-cms-refs.log', 'jdk8-g1-finest.log', 'jdk8-parallel-refs.log'])('reads %s from a mail', (name) => {
    expect(readLog(asMail(recording(name))).figures).toEqual(readLog(recording(name)).figures);
  });

  it('takes the banners of a rotated set for one VM', () => {
    const log = readLog(...['1', '2', '0.current'].map((suffix) => recording(`jdk8-rotated/e.log.${suffix}`)));
    expect(log.source.datasets).toHaveLength(1);
    expect(log.source.unreadLines).toBe(0);
    expect(sum(log.column('pauses', 'duration'))).toBeCloseTo(171.798, 2);
  });

  it.each([0, 45])('reads two files cut at any line, overlapping by %i lines', (overlap) => {
    const lines = recording('g1-german.log').split('\n');
    const { figures } = readLog(lines.join('\n'));
    for (let cut = 4 + overlap; cut < lines.length; cut += 3) {
      const log = readLog(lines.slice(0, cut).join('\n'), lines.slice(cut - overlap).join('\n'));
      expect(log.figures, `cut at line ${cut}`).toEqual(figures);
    }
  });

  it('invents no pause from a log that is cut anywhere', () => {
    const text = recording('jdk8-cms-refs.log');
    const durations = readLog(text).column('pauses', 'duration');
    for (let cut = 0; cut < text.length; cut += 53) {
      const found = [text.slice(0, cut), text.slice(cut)].flatMap((part) => readLog(part).column('pauses', 'duration'));
      expect(durations).toEqual(expect.arrayContaining(found));
      expect(found.length).toBeGreaterThanOrEqual(durations.length - 1);
    }
  });
});
