/**
 * What a time counts: `wall` is epoch milliseconds, `uptime` is milliseconds since the VM started,
 * and `order` numbers the events of a log that has no stamps.
 */
export type Clock = 'wall' | 'uptime' | 'order';

/** Both ends included. */
export interface Range {
  from: number;
  to: number;
}

/** A moment as a log states it. What it does not state is NaN. */
export interface Stamp {
  wall: number;
  /** East of UTC. NaN for a wall clock without a zone, which `wall` then holds as if it were UTC. */
  zoneMinutes: number;
  uptime: number;
}

export function emptyStamp(): Stamp {
  return { wall: NaN, zoneMinutes: NaN, uptime: NaN };
}

export function overlap(a: Range, b: Range): number {
  return Math.max(0, Math.min(a.to, b.to) - Math.max(a.from, b.from));
}

export function intersection(a: Range, b: Range): Range | null {
  const range = { from: Math.max(a.from, b.from), to: Math.min(a.to, b.to) };
  return range.from <= range.to ? range : null;
}

/** In order, with those that touch made one. */
export function merged(ranges: readonly Range[]): Range[] {
  const apart: Range[] = [];
  for (const range of ranges.toSorted((a, b) => a.from - b.from)) {
    const last = apart.at(-1);
    if (last && range.from <= last.to) last.to = Math.max(last.to, range.to);
    else apart.push({ ...range });
  }
  return apart;
}

export function hull(ranges: readonly Range[]): Range | null {
  if (ranges.length === 0) return null;
  return ranges.reduce((a, b) => ({ from: Math.min(a.from, b.from), to: Math.max(a.to, b.to) }));
}

/** How much of `within` the ranges cover, with overlap counted once. */
export function coveredLength(ranges: readonly Range[], within: Range): number {
  return merged(ranges).reduce((covered, range) => covered + overlap(range, within), 0);
}

/** The two clocks of one VM disagree by less than this, unless the wall clock was set. */
export const DRIFT_MS = 50;
