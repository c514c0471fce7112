import type { Stamp } from '../../model/time';
import type { Line } from '../reader';
import { readCDate } from '../text/c-date';
import { ISO_DATE, readIsoDate } from '../text/iso-date';
import type { Element } from './elements';

const IS_ISO = new RegExp(`^${ISO_DATE}$`);

/** Reads an element's `timestamp`, which is local time without a zone. It is NaN if there is none. */
export function stampReader(element: Element): (line: Line, stamp: Stamp) => void {
  const locate = element.locator('timestamp');
  if (locate && IS_ISO.test(element.attributes.get('timestamp') ?? '')) {
    return (line, stamp) => readIsoDate(line.text, locate(line), stamp);
  }
  // IBM Java 5 and 6.
  return (line, stamp) => void (stamp.wall = readCDate(element.textIn(line, 'timestamp')));
}
