import { expect, test } from 'vitest';
import { fuzz, type Fault } from '../fuzz/fuzz';

const CASES = 150;
/** Long enough for a busy machine, since it is there to end a hang. */
const CASE_MS = 60_000;

test('mutated samples of every format are read or refused, in bounded memory', { timeout: 600_000 }, async () => {
  const faults: Fault[] = [];
  const { read, refused } = await fuzz(0, CASES, CASE_MS, (fault) => faults.push(fault));
  expect([faults, read + refused]).toEqual([[], CASES]);
  expect(Math.min(read, refused)).toBeGreaterThan(10);
});
