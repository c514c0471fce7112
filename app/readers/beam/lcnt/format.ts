import type { TextFormat } from '../../reader';
import { stampOf } from '../../text/stamp-line';
import { FORMAT_NAME, LcntReader } from './reader';

export const lcnt: TextFormat = {
  name: FORMAT_NAME,
  description: 'the tables of lcnt:conflicts',
  createReader: (context) => new LcntReader(context),
  positionOf(text) {
    const stamp = stampOf(text);
    return stamp && { ...stamp, gcId: NaN, startsVm: false };
  },
};
