import { emptyStamp, type Stamp } from '../../model/time';
import { ISO_DATE, readIsoDate } from './iso-date';

const ORNAMENT = String.raw`[\s=#%*"<>[\]-]*`;
const STAMP_LINE = new RegExp(`^${ORNAMENT}(${ISO_DATE})${ORNAMENT}$`);

/** The ISO 8601 time on a line that holds nothing else. A bare epoch is left alone: it could be anyone's id. */
export function stampOf(text: string): Stamp | null {
  const date = STAMP_LINE.exec(text)?.[1];
  if (!date) return null;
  const stamp = emptyStamp();
  readIsoDate(date, 0, stamp);
  return stamp;
}
