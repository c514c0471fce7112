import { MONTHS } from '../../text/c-date';
import { ISO_DATE } from '../../text/iso-date';

const REPORT_HEADER = new RegExp(
  String.raw`^=[A-Z ]+ REPORT==== +(\d\d?)-(${MONTHS.join('|')})-(\d{4})::(\d\d:\d\d:\d\d(?:\.\d+)?)( UTC)? ===$`,
);
const DATE_AND_LEVEL = new RegExp(String.raw`^(${ISO_DATE}) [a-z]+:$`);
const LEADING_DATE = new RegExp(String.raw`^\[?(${ISO_DATE})`);

/** The date, in ISO 8601, of the line that OTP's logger puts above a report. */
export function reportHeaderDate(text: string): string | null {
  const found = REPORT_HEADER.exec(text);
  if (!found) return DATE_AND_LEVEL.exec(text)?.[1] ?? null;
  const [, day, month, year, time, utc] = found;
  const monthNumber = String(MONTHS.indexOf(month) + 1);
  return `${year}-${monthNumber.padStart(2, '0')}-${day.padStart(2, '0')}T${time}${utc ? 'Z' : ''}`;
}

/** The date in ISO 8601 that a log line begins with. */
export function leadingDate(text: string): string | null {
  return LEADING_DATE.exec(text)?.[1] ?? null;
}
