import { formatByteRate, formatBytes, formatDuration, formatShare } from '../../app/format';

type Format = (value: number) => string;

const UNITS = new Map<Format, string>([
  [formatDuration, 'ms'],
  [formatBytes, 'bytes'],
  [formatByteRate, 'bytes/s'],
  [formatShare, 'share of 1'],
]);

/** The unit of the numbers that a format takes. Empty for counts. */
export function unitOf(format: Format): string {
  return UNITS.get(format) ?? '';
}
