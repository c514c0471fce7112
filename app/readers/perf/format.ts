import type { TextFormat } from '../reader';
import { C2C_FORMAT_NAME, C2cReader } from './c2c/reader';
import { StatReader } from './stat/reader';
import { STAT_FORMAT_NAME } from './stat/sample';

export const perfStat: TextFormat = {
  name: STAT_FORMAT_NAME,
  description: 'the counters of perf stat',
  createReader: (context) => new StatReader(context),
  positionOf: () => null,
};

export const perfC2c: TextFormat = {
  name: C2C_FORMAT_NAME,
  description: 'the report of perf c2c',
  createReader: (context) => new C2cReader(context),
  positionOf: () => null,
};
