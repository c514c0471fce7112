import type { TextFormat } from '../../reader';
import { positionOfStampLine } from '../stamps';
import { FORMAT_NAME, LcntReader } from './reader';

export const lcnt: TextFormat = {
  name: FORMAT_NAME,
  description: 'the tables and terms of lcnt',
  createReader: (context) => new LcntReader(context),
  positionOf: positionOfStampLine,
};
