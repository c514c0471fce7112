import type { Axis } from '../../app/api';
import { InputError } from '../../app/errors';
import { emptyStamp, type Range } from '../../app/model/time';
import { ISO_DATE, readIsoDate } from '../../app/readers/text/iso-date';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '../../app/time/units';

const UNIT_MS: Readonly<Record<string, number>> = {
  ms: 1,
  s: SECOND_MS,
  m: MINUTE_MS,
  min: MINUTE_MS,
  h: HOUR_MS,
  d: DAY_MS,
};

/** `30s`, `1.5h`, or bare seconds. NaN for anything else. */
export function parseDuration(text: string): number {
  const match = /^(\d+(?:\.\d+)?)(ms|s|m|min|h|d)?$/.exec(text);
  return match ? Number(match[1]) * UNIT_MS[match[2] ?? 's'] : NaN;
}

/** The range that `--from` and `--to` name on a run's axis; null if neither is given. */
export function parseRange(axis: Axis | null, from?: string, to?: string): Range | null {
  if (from === undefined && to === undefined) return null;
  if (!axis) throw new InputError('--from and --to', 'need a log with time stamps');
  const start = from === undefined ? axis.span.from : parseTime(axis, '--from', from);
  const end = to === undefined ? axis.span.to : parseTime(axis, '--to', to);
  if (from !== undefined && to !== undefined && start > end)
    throw new InputError(`--from ${from}`, `lies after --to ${to}`);
  // One end alone can lie outside the run, which leaves nothing in the range.
  return from === undefined ? { from: Math.min(start, end), to: end } : { from: start, to: Math.max(start, end) };
}

function parseTime(axis: Axis, option: string, text: string): number {
  const refuse = (cause: string): InputError => new InputError(`${option} ${text}`, cause);
  if (axis.clock === 'order') {
    if (/^\d+$/.test(text)) return Number(text);
    throw refuse('cannot be used: the log has no time stamps, so give the number of a pause');
  }
  // Epoch milliseconds, as the JSON gives them.
  if (axis.clock === 'wall' && /^\d{12,}(?:\.\d+)?$/.test(text)) return Number(text);
  const sinceStart = parseDuration(text);
  if (sinceStart >= 0) return (axis.lives[0].uptimeZero ?? axis.span.from) + sinceStart;

  const zoneMs = (axis.zoneMinutes ?? 0) * MINUTE_MS;
  const timeOfDay = /^\d\d:\d\d(?::\d\d(?:\.\d+)?)?$/.test(text);
  const firstDay = new Date(axis.span.from + zoneMs).toISOString().slice(0, 10);
  const iso = (timeOfDay ? `${firstDay}T${text}` : text).replace(/^(.{10}[T ]\d\d:\d\d)(?!:)/, '$1:00');
  if (!new RegExp(`^${ISO_DATE}$`).test(iso) || Number.isNaN(Date.parse(iso.slice(0, 19)))) {
    throw refuse('is not a time. Give an uptime (90s), a time of day (14:03:30) or an ISO date and time');
  }
  if (axis.clock !== 'wall') throw refuse('cannot be used: the log has no wall clock, so give an uptime such as 90s');

  const stamp = emptyStamp();
  readIsoDate(iso, 0, stamp);
  const time = stamp.wall - (Number.isNaN(stamp.zoneMinutes) ? zoneMs : 0);
  // In a run that crosses midnight, an early hour is the next day's.
  return timeOfDay && time < axis.span.from && time + DAY_MS <= axis.span.to + HOUR_MS ? time + DAY_MS : time;
}
