import type { Axis } from '../api';
import { formatCount, formatDuration, formatTime, formatWallClock, formatZone } from '../format';
import type { Range } from '../model/time';
import { lengthOf } from './ranges';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from './units';

/** "2027-01-02" and "14:03:31.204" */
export function dateAndClock(axis: Axis, time: number): { date: string; clock: string } {
  const [date, clock] = formatWallClock(time, axis.zoneMinutes).split(' ');
  return { date, clock };
}

/** A time without its zone, and without its date unless the run needs one: the top bar gives those. */
export function formatMoment(axis: Axis, time: number): string {
  if (axis.clock !== 'wall') return formatTime(axis, time);
  return lengthOf(axis.span) >= DAY_MS ? formatWallClock(time, axis.zoneMinutes) : dateAndClock(axis, time).clock;
}

/** "2027-01-02 14:02:10 – 14:04:40 UTC" */
export function formatRange(axis: Axis, range: Range): string {
  if (axis.clock === 'order')
    return `events ${formatCount(Math.ceil(range.from))} – ${formatCount(Math.floor(range.to))}`;
  if (axis.clock === 'uptime') {
    const next = axis.lives.find((life) => life.begins && life.from > range.from && life.from <= range.to);
    const across = next?.begins === 'restart' ? ', across a restart' : ', of several VMs';
    return `${formatTime(axis, range.from)} – ${formatTime(axis, range.to)} uptime${next ? across : ''}`;
  }
  const digits = lengthOf(range) < MINUTE_MS ? 12 : 8;
  const from = dateAndClock(axis, range.from);
  const to = dateAndClock(axis, range.to);
  const end = `${to.date === from.date ? '' : `${to.date} `}${to.clock.slice(0, digits)}`;
  return `${from.date} ${from.clock.slice(0, digits)} – ${end} ${formatZone(axis.zoneMinutes)}`;
}

/** Order has no length in time. */
export function formatLength(axis: Axis, range: Range): string {
  return axis.clock === 'order' ? 'in order, without times' : formatDuration(lengthOf(range));
}

export const JUST_NOW = 'just now';
const AGE_STEP_MS = 5 * SECOND_MS;

/** In coarse steps, so that a label that shows it seldom repaints. */
export function formatAge(ms: number): string {
  if (ms < AGE_STEP_MS) return JUST_NOW;
  if (ms < MINUTE_MS) return `${(ms - (ms % AGE_STEP_MS)) / SECOND_MS} s ago`;
  if (ms < HOUR_MS) return `${Math.floor(ms / MINUTE_MS)} min ago`;
  return ms < 2 * DAY_MS ? `${Math.floor(ms / HOUR_MS)} h ago` : `${Math.floor(ms / DAY_MS)} days ago`;
}

/** The age up to which `formatAge` is sure to say the same as for this one. */
export function nextAgeStep(ms: number): number {
  const step = ms < MINUTE_MS ? AGE_STEP_MS : MINUTE_MS;
  return (Math.floor(Math.max(0, ms) / step) + 1) * step;
}
