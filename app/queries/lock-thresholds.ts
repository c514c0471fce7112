import { formatDuration } from '../format';
import type { LockEvent } from '../model/dataset';
import type { Run } from '../model/run';

/** A saturated lock can have no wait as long as the stock 20 ms, so only a recording this fine can clear one. */
export const FINE_LOCK_THRESHOLD_MS = 1;

/** They can differ between kinds of lock, between a run's recordings, and over the time of one. */
export interface LockThresholds {
  /** Every recorded wait is at least this long. */
  leastMs: number;
  /** Every wait of this length was recorded. */
  mostMs: number;
  /** Ascending, and none where the event was off. */
  byEvent: Record<LockEvent, number[]>;
}

/** Null where no recording states one. */
export function lockThresholds(run: Run): LockThresholds | null {
  return run.memo('lock thresholds', () => {
    const stated = run.alignment.placements.flatMap(({ dataset }) => dataset.facts.lockThresholdsMs ?? []);
    const of = (event: LockEvent): number[] =>
      [...new Set(stated.flatMap((thresholds) => thresholds[event]))].sort((a, b) => a - b);
    const byEvent = { JavaMonitorEnter: of('JavaMonitorEnter'), ThreadPark: of('ThreadPark') };
    const all = Object.values(byEvent).flat();
    return all.length > 0 ? { leastMs: Math.min(...all), mostMs: Math.max(...all), byEvent } : null;
  });
}

/** A sentence without its end. */
export function unrecordedWaits({ leastMs, mostMs }: Pick<LockThresholds, 'leastMs' | 'mostMs'>): string {
  return `${leastMs < mostMs ? 'Some waits' : 'Waits'} under ${formatDuration(mostMs)} were not recorded`;
}
