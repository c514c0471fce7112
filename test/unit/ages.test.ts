import { expect, test } from 'vitest';
import { formatAge, nextAgeStep } from '../../app/time/labels';

test.each([
  [-90_000, 'just now', 5000],
  [4999, 'just now', 5000],
  [5000, '5 s ago', 10_000],
  [59_999, '55 s ago', 60_000],
  [60_000, '1 min ago', 120_000],
  [3_599_999, '59 min ago', 3_600_000],
])('an age of %d ms reads "%s" until %d ms', (ms, words, next) => {
  expect([formatAge(ms), nextAgeStep(ms), formatAge(next - 1)]).toEqual([words, next, words]);
  expect(formatAge(next)).not.toBe(words);
});
