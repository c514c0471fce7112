import { formatDuration } from '../../format';
import type { Found } from '../../queries/find-events';
import type { Survey } from '../jvm/survey';

/** CPU times come in steps of 10 ms, which say little about a shorter pause. */
export const MIN_TIMED_MS = 100;

export function lacksCpuTimes({ figures }: Survey): boolean {
  return figures.count > 0 && figures.cpu === null;
}

export function cpuSentence({ placement, row }: Found): string {
  const { userMs, sysMs, duration } = placement.dataset.tables.pauses.columns;
  return `A pause of ${formatDuration(duration[row])} used ${formatDuration(userMs[row])} of user and ${formatDuration(sysMs[row])} of system CPU time.`;
}
