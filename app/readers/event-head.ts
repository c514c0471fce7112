import type { Dataset } from '../model/dataset';
import { NO_STRING, type StringId } from '../model/strings';
import type { EventTable } from '../model/tables';
import type { Clock, Stamp } from '../model/time';

/** The columns that all events share. `stamp` is the event's end. */
export interface EventHead {
  stamp: Stamp;
  duration: number;
  kind: StringId;
  /** -1 where the log has no ids. */
  gcId: number;
  line: number;
  /** A figure of the event that tells it from another of equal kind, id and duration. */
  detail?: number;
}

/** A head to fill and reuse. V8 reads heads fastest if all are made here, and never by spreading. */
export function blankHead(stamp: Stamp): EventHead {
  return { stamp, duration: NaN, kind: NO_STRING, gcId: -1, line: 0, detail: 0 };
}

export function copyOfHead({ stamp, duration, kind, gcId, line }: EventHead, detail = 0): EventHead {
  const { wall, zoneMinutes, uptime } = stamp;
  return { stamp: { wall, zoneMinutes, uptime }, duration, kind, gcId, line, detail };
}

/** Up to the year 9892, 300 years of uptime and a three-year event. What is unknown is possible. */
export function isPossible({ wall, uptime }: Stamp, duration: number): boolean {
  return !(wall < 0 || wall > 2.5e14 || uptime < -1e13 || uptime > 1e13 || duration > 1e11);
}

export function clockOf(stamp: Stamp): Clock {
  if (!Number.isNaN(stamp.wall)) return 'wall';
  return Number.isNaN(stamp.uptime) ? 'order' : 'uptime';
}

/** NaN where the stamp and the dataset share no clock. */
export function timeOn(dataset: Dataset, table: EventTable, stamp: Stamp): number {
  if (dataset.clock === 'wall' && !Number.isNaN(stamp.wall)) return stamp.wall;
  if (!Number.isNaN(stamp.uptime)) return dataset.uptimeZero + stamp.uptime;
  if (!Number.isNaN(stamp.wall) || dataset.clock === null) return NaN;
  // An unstamped line among stamped ones belongs to the moment before it.
  if (dataset.clock !== 'order') return dataset.to;
  return (dataset.tables.pauses.length || table.length) + 1;
}

export function fingerprintOf({ duration, kind, gcId, detail = 0 }: EventHead): number {
  const FNV_PRIME = 0x01000193;
  // Without an id, the kind may come from an earlier line, which an overlap can lack.
  let hash = Math.imul((gcId < 0 ? 0 : kind) ^ 0x811c9dc5, FNV_PRIME);
  hash = Math.imul(hash ^ gcId, FNV_PRIME);
  hash = Math.imul(hash ^ (duration * 1e4 + 0.5), FNV_PRIME);
  return Math.imul(hash ^ detail, FNV_PRIME) >>> 0;
}
