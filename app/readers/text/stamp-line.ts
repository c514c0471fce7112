import { emptyStamp, type Stamp } from '../../model/time';
import { ISO_DATE, readIsoDate } from './iso-date';

const ORNAMENT = String.raw`[\s=#%*"<>[\]-]*`;
const STAMP_LINE = new RegExp(
  String.raw`^${ORNAMENT}(?:(?<iso>${ISO_DATE})|(?<epoch>1\d{9}(?:\d{3}|\.\d+)?))${ORNAMENT}$`,
);
const SMALLEST_EPOCH_MS = 1e12;

/** The time on a line that holds nothing else: ISO 8601, or the epoch in seconds or milliseconds. */
export function stampOf(text: string): Stamp | null {
  const found: Partial<Record<string, string>> | undefined = STAMP_LINE.exec(text)?.groups;
  if (!found) return null;
  const stamp = emptyStamp();
  if (found.iso) readIsoDate(found.iso, 0, stamp);
  else {
    const epoch = Number(found.epoch);
    stamp.wall = epoch < SMALLEST_EPOCH_MS ? epoch * 1000 : epoch;
    stamp.zoneMinutes = 0;
  }
  return stamp;
}
