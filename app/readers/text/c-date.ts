export const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];

/** As C's `ctime` prints it, after the weekday: `Mar 25 22:40:24 2010`. */
export const C_DATE = String.raw`(${MONTHS.join('|')}) +(\d+) (\d\d):(\d\d):(\d\d) (\d{4})`;
const AT_END = new RegExp(`${C_DATE}$`);

/** The date that a text ends with, or NaN. It has no zone, and is taken as UTC. */
export function readCDate(text: string): number {
  const [, month, ...fields] = AT_END.exec(text) ?? [];
  const [day, hours, minutes, seconds, year] = fields.map(Number);
  return Date.UTC(year, MONTHS.indexOf(month), day, hours, minutes, seconds);
}
