import { textOf, type Line } from '../reader';

/** Web pages and mail keep the columns of a pasted table apart with no-break spaces. */
export function plainTextOf(line: Line): string {
  return textOf(line).replaceAll('\u00a0', ' ');
}
