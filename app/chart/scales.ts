import { formatBytes, formatDuration } from '../format';
import type { Range } from '../model/time';
import { fractionAt } from '../time/ranges';

export interface Tick {
  value: number;
  label: string;
}

/** One axis of a plot, from its left or bottom end. */
export interface Scale extends Range {
  ticks: Tick[];
  logarithmic?: boolean;
  gridLines?: boolean;
  /** The values that it was made for, and how to make its like for others. Null where there were none. */
  fit?: { values: Range | null; to(values: Range): Scale };
}

export type Format = (value: number) => string;

const TICK_ROOM_PX = 30;
const EDGE_PX = 12;

/** Where a value lies, from 0 to 1. On a logarithmic scale zero lies at the bottom. */
export function fractionOn(scale: Scale, value: number): number {
  if (!scale.logarithmic) return fractionAt(scale, value);
  return Math.log(Math.max(value, scale.from) / scale.from) / Math.log(scale.to / scale.from);
}

/** The first of 1, 2, 5, 10, 20... that is no less. */
export function roundStep(least: number): number {
  const decade = 10 ** Math.floor(Math.log10(least));
  return decade * ([1, 2, 5].find((factor) => factor * decade >= least) ?? 10);
}

export function multiplesWithin(range: Range, step: number, origin = 0): number[] {
  const first = Math.ceil((range.from - origin) / step);
  const count = Math.floor((range.to - origin) / step + 1e-9) - first + 1;
  return Array.from({ length: Math.max(0, count) }, (_, index) => origin + (first + index) * step);
}

/** From zero. Steps are round in `unit`. */
export function linearScale(most: number, heightPx: number, format: Format, unit = 1, leastStep = 0): Scale {
  const top = most > 0 ? most * 1.04 : unit;
  const steps = Math.max(2, Math.min(8, heightPx / TICK_ROOM_PX));
  const step = Math.max(leastStep, roundStep(top / unit / steps) * unit);
  const range = { from: 0, to: Math.max(top, step) };
  const ticks = multiplesWithin(range, step).map((value) => ({ value, label: value === 0 ? '0' : format(value) }));
  const to = (values: Range): Scale => linearScale(values.to, heightPx, format, unit, leastStep);
  return { ...range, ticks, gridLines: true, fit: { values: { from: 0, to: most }, to } };
}

export function byteScale(most: number, heightPx: number): Scale {
  const unit = 1024 ** Math.floor(Math.log(Math.max(1, most)) / Math.log(1024));
  const fit = { values: { from: 0, to: most }, to: (values: Range): Scale => byteScale(values.to, heightPx) };
  return { ...linearScale(most, heightPx, formatBytes, unit), fit };
}

/** Covers a wide span even for like values, so that small differences do not look large. */
export function logScale(values: Range | null, lengthPx: number, format: Format, roomPx = TICK_ROOM_PX * 0.7): Scale {
  const { from: least, to: most } = values ?? { from: 1, to: 100 };
  // Round ends hold still while the range moves.
  const margin = Math.max(1.15, Math.sqrt((4 * least) / most));
  const to = roundStep(most * margin) * 1.001;
  const from = 1 / roundStep(margin / least) / 1.001;
  const pixelsPerDecade = lengthPx / Math.log10(to / from);
  const factors = pixelsPerDecade > roomPx * 3.3 ? [1, 2, 5] : pixelsPerDecade > roomPx * 2.1 ? [1, 3] : [1];
  const exponents = { from: Math.floor(Math.log10(from)), to: Math.log10(to) };
  const ticks = multiplesWithin(exponents, Math.ceil(roomPx / pixelsPerDecade))
    .flatMap((exponent) => factors.map((factor) => factor * 10 ** exponent))
    .filter((value) => value >= from && value <= to)
    .map((value) => ({ value, label: format(value) }));
  const fit = { values, to: (others: Range): Scale => logScale(others, lengthPx, format, roomPx) };
  return { from, to, ticks, logarithmic: true, gridLines: true, fit };
}

/** A scale that holds the other's values too, so that two plots compare by eye. */
export function sharedScale(scale: Scale, other: Scale): Scale {
  if (!scale.fit || !other.fit?.values) return scale;
  const { from, to } = scale.fit.values ?? other.fit.values;
  return scale.fit.to({ from: Math.min(from, other.fit.values.from), to: Math.max(to, other.fit.values.to) });
}

/** A logarithmic scale draws zero at its bottom, so this adds a step there that says so. */
export function withZero(scale: Scale, lengthPx: number): Scale {
  const from = scale.from / (scale.to / scale.from) ** Math.min(0.5, (TICK_ROOM_PX * 0.7) / lengthPx);
  return { ...scale, from, ticks: [{ value: from, label: '0' }, ...scale.ticks] };
}

/** A scale of values, laid along a plot's foot, with room at its end for the last label. */
export function horizontal(scale: Scale, widthPx: number): Scale {
  const { from, to, logarithmic } = scale;
  const stretch = 1 + EDGE_PX / widthPx;
  return { ...scale, to: logarithmic ? from * (to / from) ** stretch : from + (to - from) * stretch };
}

/** Equal lanes from the top down, with as many labels as fit. */
export function laneScale(names: string[], heightPx: number): Scale {
  const every = 2 ** Math.max(0, Math.ceil(Math.log2((13 * names.length) / heightPx)));
  const ticks = names.map((label, lane) => ({ value: lane + 0.5, label })).filter((_, lane) => lane % every === 0);
  return { from: Math.max(1, names.length), to: 0, ticks };
}

/** Decimal ticks stay round in seconds: "100 s", not "1.67 min". */
export function formatDurationTick(ms: number): string {
  return ms >= 60_000 ? `${Math.round(ms / 1000)} s` : formatDuration(ms);
}

/** The least and greatest of the positive values in lists of x, y, x, y... */
export function positiveExtent(pointLists: ArrayLike<number>[]): Range | null {
  let from = Infinity;
  let to = 0;
  for (const points of pointLists) {
    for (let index = 1; index < points.length; index += 2) {
      if (!(points[index] > 0)) continue;
      from = Math.min(from, points[index]);
      to = Math.max(to, points[index]);
    }
  }
  return to > 0 ? { from, to } : null;
}
