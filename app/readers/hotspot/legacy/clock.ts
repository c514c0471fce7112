import { emptyStamp, type Stamp } from '../../../model/time';

/** Stamps of different threads cross by less than this. */
const JITTER_MS = 1000;

/**
 * The latest moment that the log has told of. Threads tear each other's stamps apart, and JDK 6 dates only some
 * records, so a missing half is filled in from the last stamp that had both.
 */
export class LogClock {
  readonly now = emptyStamp();
  gcId = -1;
  /** Whether no event has used `now` yet. */
  fresh = false;

  set({ wall, zoneMinutes, uptime }: Stamp, gcId: number): void {
    const { now } = this;
    const hasWall = !Number.isNaN(wall);
    const hasUptime = !Number.isNaN(uptime);
    this.gcId = gcId;
    if (!hasWall && !hasUptime) return;

    if (!hasWall && uptime < now.uptime / 2 - JITTER_MS) this.reset();
    const uptimeZero = now.wall - now.uptime;
    if (hasWall) {
      now.wall = wall;
      now.zoneMinutes = zoneMinutes;
      now.uptime = hasUptime ? uptime : wall - uptimeZero;
    } else if (Number.isNaN(now.wall) || !Number.isNaN(uptimeZero)) {
      now.wall = uptimeZero + uptime;
      now.uptime = uptime;
    }
    this.fresh = true;
  }

  reset(): void {
    Object.assign(this.now, emptyStamp());
    this.fresh = false;
  }
}

export function copyStamp(from: Stamp, to: Stamp, laterByMs = 0): void {
  to.wall = from.wall + laterByMs;
  to.uptime = from.uptime + laterByMs;
  to.zoneMinutes = from.zoneMinutes;
}

/** The time from one stamp to another on the best clock that they share, or NaN. */
export function msBetween(from: Stamp, to: Stamp): number {
  const byWall = to.wall - from.wall;
  return Number.isNaN(byWall) ? to.uptime - from.uptime : byWall;
}
