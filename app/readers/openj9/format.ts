import { emptyStamp } from '../../model/time';
import type { Position, TextFormat } from '../reader';
import { Sample } from '../text/sample';
import { FORMAT_NAME } from './log';
import { OpenJ9Reader, ourElementsOf } from './reader';
import { stampReader } from './stamps';
import { whenOurs } from './vocabulary';

function positionOf(text: string): Position | null {
  if (!text.includes('timestamp="')) return null;
  const element = ourElementsOf(new Sample(text)).find(
    (candidate) => candidate.attributes.has('timestamp') && whenOurs(candidate) === 'always',
  );
  if (!element) return null;
  const stamp = emptyStamp();
  stampReader(element)({ text, start: 0, end: text.length, number: 0 }, stamp);
  if (Number.isNaN(stamp.wall)) return null;
  return { ...stamp, gcId: NaN, startsVm: element.name === 'initialized' && element.attributes.get('id') === '1' };
}

export const openj9: TextFormat = {
  name: FORMAT_NAME,
  description: 'OpenJ9 and IBM J9 verbose GC logs',
  clue: '<[a-z/?]',
  createReader: (context) => new OpenJ9Reader(context),
  positionOf,
};
