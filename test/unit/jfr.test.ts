import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { waitMechanisms, type EventTableName } from '../../app/model/tables';
import {
  beginBlock,
  blockCells,
  haveLeft,
  pickEnds,
  readVarints,
  START_COLUMN,
  UNUSED,
} from '../../app/readers/jfr/block';
import { HeaderField, parseChunkHeader, setLongAt } from '../../app/readers/jfr/chunk-header';
import { FieldCodes } from '../../app/readers/jfr/codes';
import { Cursor, Step, stepOf, StringTag } from '../../app/readers/jfr/cursor';
import { jfr } from '../../app/readers/jfr/format';
import { RunMerger } from '../../app/readers/jfr/run-merger';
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
      facts: { ...facts, lockThresholdMs: 1 },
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

/** Begins a block with a record for each list of fields, all of layout 0, and returns their bytes. */
function blockOf(records: number[][], unusedEndings = new Uint8Array(256)): Uint8Array {
  const bytes = Uint8Array.from(records.flatMap((fields) => [fields.length + 2, 2, ...fields]));
  const layouts = Uint8Array.of(UNUSED, UNUSED, 0);
  beginBlock(new Cursor(bytes, 0, bytes.length), bytes.length, { layouts, unusedEndings }, 1);
  return bytes;
}

test("a record is passed over for its text's last letter, and never for the last byte of a key", () => {
  const unusedEndings = new Uint8Array(256).fill(1);
  const isKept = (...fields: number[]): boolean => {
    blockOf([fields], unusedEndings);
    return pickEnds[0] === 1;
  };
  expect(isKept(StringTag.utf8, 2, ...Buffer.from('ab'))).toBe(false);
  expect(isKept(StringTag.pooled, 0x62)).toBe(true);
  expect(isKept(StringTag.pooled, 0xe1, 0x62)).toBe(true);
  unusedEndings[0x62] = 0;
  expect(isKept(StringTag.utf8, 2, ...Buffer.from('ab'))).toBe(true);
});

test('equal keys get equal codes, and others never do', () => {
  // Keys that differ by a multiple of 1,024 share a place among the recent ones.
  const key = fc.tuple(fc.nat(2), fc.constantFrom(0, 1024, 2 ** 32, 2 ** 52)).map(([low, high]) => low + high);
  fc.assert(
    fc.property(fc.array(key, { maxLength: 60, size: 'max' }), (cells) => {
      const keys: number[] = [];
      blockOf(cells.map(() => [0]));
      blockCells.set(cells, START_COLUMN);
      new FieldCodes(keys).encode(0, cells.length, START_COLUMN);
      expect(keys).toEqual([...new Set(cells)]);
      expect(cells.map((_, record) => keys[blockCells[START_COLUMN + record]])).toEqual(cells);
    }),
    { seed: SEED },
  );
});

test.each([
  [[0x7f], 127],
  [[0x80, 0x01], 128],
  [[0x85, 0x80, 0x80, 0x00], 5],
  [[0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x0f], 2 ** 53 - 1],
  [[0xfe, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff], -2],
])('the varint %j is %d', (bytes, value) => {
  const cursor = new Cursor(Uint8Array.from(bytes), 0, bytes.length);
  expect([cursor.varint(), cursor.at]).toEqual([value, bytes.length]);

  const records = blockOf([bytes]);
  readVarints(records, 0, 1, START_COLUMN);
  expect([blockCells[START_COLUMN], haveLeft(0, 1, 0, 0)]).toEqual([value, true]);
});

test('skipping varints ends where reading them does', () => {
  const varint = fc.tuple(fc.nat(8), fc.nat(255)).map(([more, last]) => {
    // The ninth byte has no mark.
    return [...Array(more).fill(last | 0x80), more === 8 ? last : last & 0x7f];
  });
  fc.assert(
    fc.property(fc.array(varint, { maxLength: 60, size: 'max' }), fc.nat(60), (varints, count) => {
      const skipped = varints.slice(0, count);
      const bytes = Uint8Array.from(varints.flat());
      const cursor = new Cursor(bytes, 0, bytes.length);
      cursor.skipVarints(skipped.length);
      expect(cursor.at).toBe(skipped.flat().length);
    }),
    { seed: SEED, numRuns: 1000 },
  );
});

test('the cell of a string leads to its text', () => {
  const text = fc.stringMatching(/^[ab]{2,4}$/);
  fc.assert(
    fc.property(fc.array(fc.oneof(text, fc.nat(0x3fff)), { maxLength: 40 }), (values) => {
      const encode = (value: string | number): number[] =>
        typeof value === 'string'
          ? [StringTag.utf8, value.length, ...Buffer.from(value)]
          : [StringTag.pooled, ...(value < 0x80 ? [value] : [value | 0x80, value >> 7])];
      const bytes = Uint8Array.from(values.flatMap(encode));
      const cursor = new Cursor(bytes, 0, bytes.length);
      const cell = new Float64Array(1);
      for (const value of values) {
        cursor.follow(Int32Array.of(stepOf(Step.string, 0)), cell, 0);
        expect(new Cursor(bytes, cell[0], bytes.length).string()).toBe(value);
      }
      expect(cursor.at).toBe(bytes.length);
    }),
    { seed: SEED, numRuns: 200 },
  );
});

test('merging runs gives the order of a stable sort, wherever it is interrupted', () => {
  const run = fc.array(fc.nat(30), { minLength: 1, maxLength: 20 }).map((keys) => keys.sort((a, b) => a - b));
  fc.assert(
    fc.property(fc.array(run, { minLength: 1 }), fc.integer({ min: 1, max: 50 }), (runs, step) => {
      const keys = runs.flat();
      const bounds = [0, ...runs.map((_, index) => runs.slice(0, index + 1).flat().length)];
      const merger = new RunMerger(Float64Array.from(keys), Int32Array.from(bounds));
      const order = new Int32Array(keys.length);
      for (let from = 0; from < keys.length; from += step) merger.take(order, from, Math.min(keys.length, from + step));
      expect([...order]).toEqual([...keys.keys()].sort((a, b) => keys[a] - keys[b]));
    }),
    { seed: SEED, numRuns: 500 },
  );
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
