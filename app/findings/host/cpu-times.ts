import { formatDuration } from '../../format';
import type { Tables } from '../../model/tables';
import type { Found } from '../../queries/find-events';
import type { Survey } from '../jvm/survey';

/** CPU times come in steps of 10 ms, which say little about a shorter pause. */
export const MIN_TIMED_MS = 100;

/** Even one GC thread that runs all the time uses as much CPU as the clock shows. */
const STARVED_SHARE = 0.5;

/** The time of a pause in which the collector was not running, if that is most of it. */
export function starvedMs({ pauses }: Tables, row: number): number {
  const { userMs, sysMs, realMs, duration } = pauses.columns;
  const [cpuMs, clockMs] = [userMs[row] + sysMs[row], Math.min(realMs[row], duration[row])];
  return clockMs >= MIN_TIMED_MS && cpuMs < clockMs * STARVED_SHARE ? clockMs - cpuMs : 0;
}

export function lacksCpuTimes({ figures }: Survey): boolean {
  return figures.count > 0 && figures.cpu === null;
}

export function cpuSentence({ placement, row }: Found): string {
  const { userMs, sysMs, duration } = placement.dataset.tables.pauses.columns;
  return `A pause of ${formatDuration(duration[row])} used ${formatDuration(userMs[row])} of user and ${formatDuration(sysMs[row])} of system CPU time.`;
}
