import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { waitMechanisms, type EventTableName } from '../../app/model/tables';
import { HeaderField, parseChunkHeader, setLongAt } from '../../app/readers/jfr/chunk-header';
import { jfr } from '../../app/readers/jfr/format';
import { recordedWindows } from '../../app/findings/locks/recorded-windows';
import { fixturePath, withSession } from '../support/report';
import { contentOf, isInOrder, print, read, redact, rowsOf, totalsOf, type Reading } from '../support/jfr';

const SEED = 4;

function fixture(name: string): Buffer {
  return readFileSync(join(import.meta.dirname, `../fixtures/jfr/${name}.jfr`));
}

function chunksOf(bytes: Buffer): Buffer[] {
  const size = parseChunkHeader(bytes)?.size;
  return size ? [bytes.subarray(0, size), ...chunksOf(bytes.subarray(size))] : [];
}

function textsOf(reading: Reading, table: EventTableName, column: string): string[] {
  return [...new Set(rowsOf(reading, table).map((row) => reading.strings.textOf(row[column])))].sort();
}

function problemsOf({ source }: Reading): string {
  return [...source.problems].join('\n');
}

describe.each([
  {
    name: 'jdk8-cms',
    facts: { collector: 'CMS', version: '1.8.0_472-b08', virtualThreads: false },
    totals: { monitors: [134, 919.63], parks: [99, 349.75], pauses: [20, 90.62], regions: 0 },
    kinds: ['Full', 'Initial Mark', 'Remark', 'Young'],
  },
  {
    name: 'jdk11-serial',
    facts: { collector: 'Serial', virtualThreads: false },
    totals: { monitors: [91, 1551.08], parks: [71, 410.49], pauses: [7, 410.17], regions: 0 },
    kinds: ['Full', 'Young'],
  },
  {
    name: 'jdk17-shenandoah',
    facts: { collector: 'Shenandoah', virtualThreads: false },
    totals: { monitors: [137, 1176.45], parks: [102, 377.7], pauses: [40, 6.57], regions: 2245 },
    kinds: ['Final Mark', 'Final Update Refs', 'Init Mark', 'Init Update Refs'],
  },
  {
    name: 'jdk21-g1',
    facts: { collector: 'G1', gcWorkers: 2, virtualThreads: true },
    totals: { monitors: [122, 990.18], parks: [92, 454.01], pauses: [14, 238.32], regions: 373 },
    kinds: ['Cleanup', 'Full', 'Remark', 'Young (Concurrent Start)', 'Young (Normal)'],
  },
  {
    name: 'jdk25-zgc',
    facts: { collector: 'ZGC', virtualThreads: true },
    totals: { monitors: [155, 906.26], parks: [112, 362.87], pauses: [24, 0.48], regions: 0 },
    kinds: [
      'Mark End (Old)',
      'Mark End (Young)',
      'Mark Start (Young)',
      'Relocate Start (Old)',
      'Relocate Start (Young)',
    ],
  },
])('$name', ({ name, facts, totals, kinds }) => {
  const bytes = fixture(name);
  const reading = read(bytes);

  test('gives the figures of its README', () => {
    expect(totalsOf(reading)).toEqual(totals);
    expect(textsOf(reading, 'pauses', 'kind')).toEqual(expect.arrayContaining(kinds));
    expect(reading.source.datasets[0]).toMatchObject({
      clock: 'wall',
      zoneMinutes: 330,
      facts: { ...facts, lockThresholdsMs: { JavaMonitorEnter: [1], ThreadPark: [1] } },
    });
    expect(problemsOf(reading)).toBe('');
    expect(isInOrder(reading)).toBe(true);
  });

  test('names the locks by class, site and thread, and not the idle pool', () => {
    const { strings } = reading;
    const waits = rowsOf(reading, 'waits').map((row) =>
      [row.kind, row.site, row.thread, row.owner].map((id) => strings.textOf(id)).join(' '),
    );
    expect(waits).toContainEqual(
      expect.stringMatching(/^Locks\$PriceCache Locks\$PriceCache\.lookup:15 pricing-\d pricing-\d$/),
    );
    expect(waits).toContain('java.util.concurrent.locks.ReentrantLock$NonfairSync Locks$Ledger.post:23 ledger-0 ');
    expect(waits.join()).not.toContain('Condition');
  });

  test('prints the line that each row names', () => {
    const lines = print(bytes);
    expect(lines).toHaveLength(reading.source.lines);
    for (const { line, gcId } of rowsOf(reading, 'pauses'))
      expect(lines[line - 1]).toMatch(new RegExp(`Z GCPhasePause .*gcId=${gcId} `));
    for (const { line, duration } of rowsOf(reading, 'waits'))
      expect(lines[line - 1]).toContain(` ${duration.toFixed(3)} ms `);
  });

  test('gives the same rows wherever the bytes are cut', () => {
    const whole = contentOf(reading);
    const cuts = fc.array(fc.nat(bytes.length), { maxLength: 40 });
    fc.assert(
      fc.property(cuts, (offsets) => {
        const sorted = [0, 1, 3, 67, 69, ...offsets].sort((a, b) => a - b);
        return contentOf(read(sorted.map((from, index) => bytes.subarray(from, sorted[index + 1])))) === whole;
      }),
      { seed: SEED, numRuns: 8 },
    );
  });
});

test('a pinned virtual thread is shown at the call into the JDK', () => {
  const reading = read(fixture('jdk21-g1'));
  const pinned = rowsOf(reading, 'waits').filter(({ mechanism }) => waitMechanisms[mechanism] === 'pinned');
  expect(pinned.map(({ duration, site }) => [duration.toFixed(2), reading.strings.textOf(site)])).toEqual([
    ['8.88', 'Locks.sleep:66'],
  ]);
});

test('a late row keeps its time, in a dataset beside the first', () => {
  const { datasets } = read(fixture('jdk17-shenandoah')).source;
  expect(datasets.map(({ followsRestart }) => followsRestart)).toEqual([false, false]);
  expect(datasets[1].to).toBeLessThan(datasets[0].to);
});

describe('chunks', () => {
  const bytes = fixture('jdk21-g1');
  const chunks = chunksOf(bytes);
  const withoutSecond = totalsOf(read(chunks.toSpliced(1, 1)));

  test('count once in overlapping dumps', () => {
    const reading = read(chunks.slice(0, 3), chunks.slice(1), bytes);
    expect(totalsOf(reading)).toEqual(totalsOf(read(bytes)));
    expect(isInOrder(reading)).toBe(true);
  });

  test('read alike as the files of a repository', () => {
    expect(totalsOf(read(...chunks))).toEqual(totalsOf(read(bytes)));
    const starts = chunks.map((chunk) => jfr.startOf(chunk));
    expect(starts).toEqual(starts.toSorted((a, b) => a - b));
  });

  test('can be printed from wherever the reader reached', () => {
    const reading = read();
    const places: [number, number][] = [];
    jfr.createReader(reading, (offset) => places.push([offset, reading.source.lines])).push(bytes);
    expect(places).toHaveLength(chunks.length);
    for (const [offset, linesBefore] of places)
      expect(print(bytes.subarray(offset))).toEqual(print(bytes).slice(linesBefore));
  });

  test('of another JVM go to another dataset', () => {
    const { datasets } = read(fixture('jdk8-cms'), bytes).source;
    expect(datasets.map(({ facts }) => facts.collector)).toEqual(['CMS', 'G1']);
  });

  test.each([
    [30, 'is cut short inside the header of a chunk'],
    [500, `is cut short: its chunk at byte ${chunks[0].length} has 500 of ${chunks[1].length} bytes and was left out`],
  ])('before a cut %i bytes into the second are kept', (kept, problem) => {
    const reading = read([chunks[0], chunks[1].subarray(0, kept)]);
    expect(contentOf(reading)).toBe(contentOf(read(chunks[0])));
    expect(problemsOf(reading)).toBe(problem);
  });

  test.each<[string, (chunk: Buffer) => Buffer | void]>([
    ['a record has an impossible size', (chunk) => chunk.fill(0, 68, 200)],
    ['are no chunk', (chunk) => chunk.fill(0, 0, 4)],
    ['larger than the limit', (chunk) => setLongAt(chunk, HeaderField.size, 2 ** 40)],
    ['is cut short', (chunk) => setLongAt(chunk, HeaderField.size, 2 ** 29)],
    ['version 9 is unknown', (chunk) => chunk.fill(9, 5, 6)],
    ['cannot be read', (chunk) => chunk.subarray(0, 1000)],
  ])('around a damaged one are kept: %s', (problem, damage) => {
    const copy = Buffer.from(chunks[1]);
    const file = chunks.with(1, damage(copy) ?? copy);
    const reading = read(file);
    expect(totalsOf(reading)).toEqual(withoutSecond);
    expect(problemsOf(reading)).toContain(problem);
    expect(contentOf(read(redact(file)))).toBe(contentOf(reading));
  });

  test('after a damaged one that was flushed many times are kept', () => {
    // As JDK 17 ends each flush, with a copy of the header.
    const flush = Buffer.concat([Buffer.from('ff0201c601010144', 'hex'), chunks[1].subarray(0, 68)]);
    const damaged = Buffer.from(chunks[1]).fill(flush, 68, 68 + 40 * flush.length);
    const file = Buffer.concat(chunks.with(1, damaged));
    for (const pieces of [[file], Array.from(file, (byte) => Uint8Array.of(byte))]) {
      const reading = read(pieces);
      expect(totalsOf(reading)).toEqual(withoutSecond);
      expect([...reading.source.problems]).toEqual([expect.stringContaining(`at byte ${chunks[0].length} `)]);
    }
  });

  test('with changed bytes never throw, and read alike when redacted', () => {
    const file = Buffer.concat(chunks.slice(0, 2));
    const offset = fc.oneof(fc.nat(67), fc.noBias(fc.nat(file.length - 1)));
    fc.assert(
      fc.property(fc.array(fc.tuple(offset, fc.nat(255)), { minLength: 1, maxLength: 4 }), (changes) => {
        const changed = Buffer.from(file);
        for (const [at, byte] of changes) changed[at] = byte;
        const reading = read(changed);
        expect(isInOrder(reading)).toBe(true);
        expect(print(changed)).toHaveLength(reading.source.lines);
        expect(totalsOf(read(redact(changed)))).toEqual(totalsOf(reading));
      }),
      { seed: SEED, numRuns: 100, endOnFailure: true },
    );
  });
});

test("the recorder's own lock is marked, and never accused", () =>
  withSession([fixturePath('jfr/jdk11-serial.jfr')], ({ runs: [open] }) => {
    const marked = open.report(null).locks.filter(({ about }) => about);
    expect(marked).toMatchObject([
      { name: 'jdk.jfr.internal.PlatformRecorder', about: expect.stringContaining('recorder') },
    ]);
    const judged = recordedWindows(open.run, null).map(({ name }) => open.run.strings.textOf(name));
    expect(judged).toContain('Locks$PriceCache');
    expect(judged).not.toContain(marked[0].name);
  }));
