import type { Axis } from '../api';
import { formatCount } from '../format';
import type { Range } from '../model/time';
import { multiplesWithin, roundStep, type Scale, type Tick } from '../chart/scales';
import { dateAndClock } from './labels';
import { lengthOf } from './ranges';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from './units';

const CLOCK_STEPS = [
  ...[1, 2, 5, 10, 15, 30].map((count) => count * SECOND_MS),
  ...[1, 2, 5, 10, 15, 30].map((count) => count * MINUTE_MS),
  ...[1, 2, 3, 6, 12].map((count) => count * HOUR_MS),
];
const LEAST_ROOM_PX = 44;
const MOST_TICKS = 14;
const CHARACTER_PX = 6.3;
const LABEL_GAP_PX = 12;

/** As many round ticks as their labels leave room for. */
export function timeScale(axis: Axis, range: Range, widthPx: number): Scale {
  const ticksFor = { wall: wallTicks, uptime: uptimeTicks, order: orderTicks }[axis.clock];
  const perPixel = lengthOf(range) / widthPx;
  const widthOf = (tick: Tick): number => tick.label.length * CHARACTER_PX;
  for (let roomPx = Math.max(LEAST_ROOM_PX, widthPx / MOST_TICKS); ; roomPx *= 1.25) {
    const ticks = ticksFor(axis, range, roomPx * perPixel);
    const collide = ticks.some(
      (tick, index) => index > 0 && tick.value - ticks[index - 1].value < (widthOf(tick) + LABEL_GAP_PX) * perPixel,
    );
    if (collide) continue;
    // A label at the very edge would be cut off.
    return {
      ...range,
      ticks: ticks.filter((tick) => (range.to - tick.value) / perPixel > widthOf(tick) / 2 - LABEL_GAP_PX),
    };
  }
}

function clockStep(least: number): number {
  if (least <= SECOND_MS / 2) return Math.max(1, roundStep(least));
  return CLOCK_STEPS.find((step) => step >= least) ?? Math.ceil(roundStep(least / DAY_MS)) * DAY_MS;
}

function wallTicks(axis: Axis, range: Range, room: number): Tick[] {
  const step = clockStep(room);
  const digits = step < SECOND_MS ? 12 - Math.floor(Math.log10(step)) : step < MINUTE_MS ? 8 : 5;
  return multiplesWithin(range, step, -(axis.zoneMinutes ?? 0) * MINUTE_MS).map((value) => {
    const { date, clock } = dateAndClock(axis, value);
    return { value, label: clock === '00:00:00.000' ? date : clock.slice(0, digits) };
  });
}

/** Each life counts from its own zero. */
function uptimeTicks(axis: Axis, range: Range, room: number): Tick[] {
  const step = clockStep(room);
  const ticks: Tick[] = [];
  axis.lives.forEach((life, index) => {
    const zero = life.uptimeZero ?? 0;
    const end = axis.lives.at(index + 1)?.from ?? Infinity;
    const lived = { from: Math.max(range.from, index === 0 ? zero : life.from), to: Math.min(range.to, end) };
    for (const value of multiplesWithin(lived, step, zero)) {
      const crowded = value - (ticks.at(-1)?.value ?? -Infinity) < room * 0.8;
      if (!crowded && value < end) ticks.push({ value, label: uptimeLabel(Math.round(value - zero), step) });
    }
  });
  return ticks;
}

function uptimeLabel(ms: number, step: number): string {
  if (step < MINUTE_MS) return `${ms / SECOND_MS} s`;
  if (step >= DAY_MS) return `${ms / DAY_MS} d`;
  const hours = Math.floor(ms / HOUR_MS);
  const minutes = (ms % HOUR_MS) / MINUTE_MS;
  if (hours === 0) return step < HOUR_MS ? `${minutes} min` : '0 h';
  return minutes === 0 ? `${hours} h` : `${hours} h ${minutes} min`;
}

function orderTicks(_axis: Axis, range: Range, room: number): Tick[] {
  const step = Math.max(1, roundStep(room));
  return multiplesWithin(range, step).map((value) => ({ value, label: `#${formatCount(value)}` }));
}
