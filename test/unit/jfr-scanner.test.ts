import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SPARE_BYTES } from '../../app/readers/jfr/block';
import type { ChunkHeader } from '../../app/readers/jfr/chunk-header';
import { Cursor, Damage, Step, stepOf, StringTag } from '../../app/readers/jfr/cursor';
import { numberIn, type EventList } from '../../app/readers/jfr/event-list';
import { orderByKey } from '../../app/readers/jfr/run-merger';
import { MAX_FIELDS, UNUSED, type Read } from '../../app/readers/jfr/scan-plan';
import { Scanner } from '../../app/readers/jfr/scanner';

const SEED = 4;
const TYPE_ID = 2;

function varintOf(value: number): number[] {
  return value < 0x80 ? [value] : [0x80 | (value % 0x80), ...varintOf(Math.floor(value / 0x80))];
}

function readOf(field: number, isCoded: boolean, step: number = Step.varint): Read {
  return { field, isCoded, isVarint: step === Step.varint, steps: Int32Array.of(stepOf(step, 0)) };
}

/** Each record has a time of 0, and then its bytes. */
function scan(reads: Read[], records: number[][], unusedEndings = new Uint8Array(256)): EventList {
  const chunk = records.flatMap((fields) => [fields.length + 3, TYPE_ID, 0, ...fields]);
  const header = { size: chunk.length, startMs: 0, startTicks: 0, ticksPerMs: 1, durationMs: 1 } as ChunkHeader;
  return new Scanner().scan(Uint8Array.from([...chunk, ...Array(SPARE_BYTES).fill(0xff)]), header, 0, {
    layouts: [{ name: 'Sample', hasDuration: false, hasUnreadTail: false, reads }],
    layoutOfType: Uint8Array.of(UNUSED, UNUSED, 0),
    unusedEndings,
  });
}

test("a record is passed over for its text's last letter, and never for the last byte of a key", () => {
  const unusedEndings = new Uint8Array(256).fill(1);
  const isKept = (...fields: number[]): boolean =>
    scan([readOf(0, true, Step.string)], [[StringTag.null], fields], unusedEndings).length === 2;
  expect(isKept(StringTag.utf8, 2, ...Buffer.from('ab'))).toBe(false);
  expect(isKept(StringTag.pooled, 0x62)).toBe(true);
  expect(isKept(StringTag.pooled, 0xe1, 0x62)).toBe(true);
  unusedEndings[0x62] = 0;
  expect(isKept(StringTag.utf8, 2, ...Buffer.from('ab'))).toBe(true);
});

test('each field gets its own number, or a code for its own key', () => {
  // Long varints that begin with the same four bytes, and so many short ones that they share places among the recent.
  const long = fc
    .tuple(fc.nat(2), fc.constantFrom(2 ** 28, 2 ** 31, 2 ** 32, 2 ** 52))
    .map(([low, high]) => low + high);
  const value = fc.oneof(long, fc.nat(3), fc.noBias(fc.nat(2 ** 28)));
  const records = fc.array(fc.tuple(value, value, value), { minLength: 3000, maxLength: 3000 });
  fc.assert(
    fc.property(records, (values) => {
      const { cells, keyOfCode, fieldOfCode, largeNumbers } = scan(
        [readOf(0, true), readOf(1, false), readOf(2, true)],
        values.map((fields) => fields.flatMap(varintOf)),
      );
      const decoded = values.map((_, index) => {
        const [first, number, last] = cells.subarray(index * MAX_FIELDS);
        return [
          keyOfCode[first],
          numberIn(number, largeNumbers),
          keyOfCode[last],
          fieldOfCode[first],
          fieldOfCode[last],
        ];
      });
      expect(decoded.join(' ')).toBe(values.map((fields) => [...fields, 0, 2]).join(' '));
      const distinct = (field: number): number => new Set(values.map((fields) => fields[field])).size;
      expect(keyOfCode).toHaveLength(1 + distinct(0) + distinct(2));
    }),
    { seed: SEED, numRuns: 5, endOnFailure: true },
  );
});

test.each([
  [[0x7f], 127],
  [[0x80, 0x01], 128],
  [[0x85, 0x80, 0x80, 0x00], 5],
  [[0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x0f], 2 ** 53 - 1],
  [[0xfe, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff], -2],
])('the varint %j is %d, the second time too', (bytes, value) => {
  const cursor = new Cursor(Uint8Array.from(bytes), 0, bytes.length);
  expect([cursor.varint(), cursor.at]).toEqual([value, bytes.length]);

  const { cells, largeNumbers } = scan([readOf(0, false)], [bytes, bytes]);
  expect([cells[0], cells[MAX_FIELDS]].map((cell) => numberIn(cell, largeNumbers))).toEqual([value, value]);
});

test.each([[[]], [[0x81]], [[1, 1]]])('the fields %j do not fill a record of one varint', (fields) => {
  expect(() => scan([readOf(0, false)], [[1], fields])).toThrow(new Damage('a Sample event does not match its size'));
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

test('merging runs gives the order of a stable sort', () => {
  const run = fc.array(fc.nat(30), { maxLength: 400, size: 'max' }).map((keys) => keys.sort((a, b) => a - b));
  fc.assert(
    fc.property(fc.array(run, { maxLength: 12 }), (runs) => {
      const keys = runs.flat();
      const order = new Int32Array(keys.length);
      orderByKey(Float64Array.from(keys), keys.length, order);
      expect(order.join()).toBe([...keys.keys()].sort((a, b) => keys[a] - keys[b]).join());
    }),
    { seed: SEED, numRuns: 200 },
  );
});
