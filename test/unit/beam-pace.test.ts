import { expect, test } from 'vitest';
import { Pace } from '../../main/sources/beam/probes/pace';

const paceAt = (changesPerSecond: number): Pace => Object.assign(new Pace(), { changesPerSecond });
const turnsOf = (pace: Pace): string => Array.from({ length: 36 }, () => Number(pace.takeAccountingTurn())).join('');

test('an ordinary node is accounted for and searched throughout', () => {
  const pace = paceAt(20_000);
  expect(turnsOf(pace)).toMatch(/^1+$/);
  expect(pace.searchIntervalMs(false)).toBe(0);
});

test('a node that changes state very often is accounted for in 2 intervals of 17', () => {
  expect(turnsOf(paceAt(100_000))).toMatch(/^110{15}110{15}11$/);
});

test('such a node is searched less often only while nothing is found', () => {
  const pace = paceAt(100_000);
  expect([pace.searchIntervalMs(false), pace.searchIntervalMs(true)]).toEqual([2000, 0]);
});
