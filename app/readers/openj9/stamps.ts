import type { Stamp } from '../../model/time';
import type { Line } from '../reader';
import { ISO_DATE, readIsoDate } from '../text/iso-date';
import type { Element } from './elements';

const MONTHS = 'JanFebMarAprMayJunJulAugSepOctNovDec';
const IS_ISO = new RegExp(`^${ISO_DATE}$`);
/** IBM Java 5 and 6: `Mar 25 22:40:24 2010`, at first with the weekday before it. */
const OLD_DATE = /([A-Z][a-z]{2}) +(\d+) (\d\d):(\d\d):(\d\d) (\d{4})$/;

/** Reads an element's `timestamp`, which is local time without a zone. It is NaN if there is none. */
export function stampReader(element: Element): (line: Line, stamp: Stamp) => void {
  const locate = element.locator('timestamp');
  if (locate && IS_ISO.test(element.attributes.get('timestamp') ?? '')) {
    return (line, stamp) => readIsoDate(line.text, locate(line), stamp);
  }
  return (line, stamp) => {
    const [, month = '?', ...fields] = OLD_DATE.exec(element.textIn(line, 'timestamp')) ?? [];
    const [day, hours, minutes, seconds, year] = fields.map(Number);
    stamp.wall = MONTHS.includes(month) ? Date.UTC(year, MONTHS.indexOf(month) / 3, day, hours, minutes, seconds) : NaN;
  };
}
