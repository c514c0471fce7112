import { emptyStamp } from '../../../model/time';
import type { Position, TextFormat } from '../../reader';
import { utf8 } from '../../text/utf8-view';
import { BANNER } from './banner';
import { Decorators } from './decorators';
import { FORMAT_NAME } from './log-state';
import { UnifiedReader } from './reader';

const BANNER_LINE = new RegExp(`^${BANNER}$`);

function positionOf(text: string): Position | null {
  const decorators = Decorators.detect(text, 0);
  const decorated = decorators?.match(text, 0) ? decorators : null;
  const message = text.slice(decorated?.messageStart ?? 0);
  const gcId = Number(/^GC\((\d+)\) /.exec(message)?.[1]);
  const startsVm = BANNER_LINE.test(message);
  if (!decorated?.hasTags && !startsVm && Number.isNaN(gcId)) return null;

  const stamp = emptyStamp();
  utf8.select(text, 0, text.length);
  decorated?.readStamp(utf8.start, stamp);
  return { ...stamp, gcId, startsVm };
}

export const hotspotUnified: TextFormat = {
  name: FORMAT_NAME,
  description: 'HotSpot GC logs of JDK 9 and later',
  createReader: (context) => new UnifiedReader(context),
  positionOf,
};
