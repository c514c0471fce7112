import type { LockRow } from './api/figures';
import type { Axis } from './api/state';

// How figures read, in the window and in the terminal alike.

/** Stands for a figure that is not known. */
export const UNKNOWN = '–';

/** "1,276,922.5". Intl would do, but loading it takes a tenth of the time of a whole report on a small log. */
function grouped(value: number): string {
  return String(value).replace(/(?<!\.\d*)\B(?=(?:\d{3})+(?!\d))/g, ',');
}

type Units = readonly (readonly [size: number, name: string])[];

const TIME_UNITS: Units = [
  [0.001, ' µs'],
  [1, ' ms'],
  [1000, ' s'],
  [60_000, ' min'],
  [3_600_000, ' h'],
  [86_400_000, ' days'],
];
const BYTE_UNITS: Units = [
  [1, ' B'],
  [2 ** 10, ' KiB'],
  [2 ** 20, ' MiB'],
  [2 ** 30, ' GiB'],
  [2 ** 40, ' TiB'],
];
const COUNT_UNITS: Units = [
  [1, ''],
  [1e3, 'k'],
  [1e6, 'M'],
  [1e9, 'G'],
];

function inUnits(value: number | null, units: Units): string {
  if (value === null || Number.isNaN(value)) return UNKNOWN;
  // What would round up to 1,000 belongs to the next unit.
  const [size, name] = units.findLast(([size]) => Math.abs(value) >= size * 0.9995) ?? units[0];
  return grouped(Number((value / size).toPrecision(3))) + name;
}

export function formatDuration(ms: number | null): string {
  return ms === 0 ? '0 ms' : inUnits(ms, TIME_UNITS);
}

export function formatBytes(bytes: number | null): string {
  return inUnits(bytes, BYTE_UNITS);
}

export function formatByteRate(bytesPerSecond: number): string {
  return `${formatBytes(bytesPerSecond)}/s`;
}

/** "1.28M", and "3.26" */
export function formatCompact(value: number | null): string {
  return inUnits(value, COUNT_UNITS);
}

/** "1,276,922" */
export function formatCount(count: number | null): string {
  return count === null ? UNKNOWN : grouped(Math.round(count));
}

/** "1 pause", "1,204 pauses" */
export function formatCountOf(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function formatShare(share: number | null): string {
  if (share === null) return UNKNOWN;
  return share > 0 && share < 0.0001 ? '<0.01%' : `${(share * 100).toFixed(share > 0 && share < 0.01 ? 2 : 1)}%`;
}

export function formatZone(zoneMinutes: number | null): string {
  if (zoneMinutes === null) return 'log time';
  if (zoneMinutes === 0) return 'UTC';
  return `UTC${zoneMinutes < 0 ? '-' : '+'}${new Date(Math.abs(zoneMinutes) * 60_000).toISOString().slice(11, 16)}`;
}

/** "2027-01-02 14:03:31.204" in the given zone. */
export function formatWallClock(epochMs: number, zoneMinutes: number | null): string {
  return new Date(Math.round(epochMs) + (zoneMinutes ?? 0) * 60_000).toISOString().slice(0, 23).replace('T', ' ');
}

/** The VM's uptime at a time on the axis, or null where the log does not tell. */
export function uptimeAt(axis: Axis, time: number): number | null {
  const { uptimeZero } = axis.lives.findLast((life) => life.from <= time) ?? axis.lives[0];
  return uptimeZero === null ? null : time - uptimeZero;
}

/** A time on the axis, in full. */
export function formatTime(axis: Axis, time: number): string {
  if (axis.clock === 'order') return `event ${formatCount(time)}`;
  if (axis.clock === 'wall') return `${formatWallClock(time, axis.zoneMinutes)} ${formatZone(axis.zoneMinutes)}`;
  return `${((uptimeAt(axis, time) ?? time) / 1000).toFixed(3)} s`;
}

/** "db_tab · sessions" */
export function lockName({ name, id, site }: Pick<LockRow, 'name' | 'id' | 'site'>): string {
  return [name, id, site].filter(Boolean).join(' · ');
}
