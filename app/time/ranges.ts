import type { Range } from '../model/time';

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

export function lengthOf(range: Range): number {
  return range.to - range.from;
}

export function middleOf(range: Range): number {
  return timeAt(range, 0.5);
}

export function between(a: number, b: number): Range {
  return { from: Math.min(a, b), to: Math.max(a, b) };
}

export function contains(range: Range, time: number): boolean {
  return time >= range.from && time <= range.to;
}

export function intersects(a: Range, b: Range): boolean {
  return a.from <= b.to && b.from <= a.to;
}

export function timeAt(range: Range, fraction: number): number {
  return range.from + fraction * lengthOf(range);
}

export function fractionAt(range: Range, time: number): number {
  return (time - range.from) / lengthOf(range);
}

export function shifted(range: Range, by: number): Range {
  return { from: range.from + by, to: range.to + by };
}

export function endingAt(range: Range, to: number): Range {
  return { from: to - lengthOf(range), to };
}

export function centredOn(range: Range, time: number): Range {
  return shifted(range, time - middleOf(range));
}

/** Stretches a range about a time, which keeps its place. */
export function scaled(range: Range, factor: number, about: number): Range {
  return { from: about + (range.from - about) * factor, to: about + (range.to - about) * factor };
}

/** Slides a range into the bounds, and shortens it only if it cannot fit. */
export function keptWithin(range: Range, bounds: Range): Range {
  if (lengthOf(range) >= lengthOf(bounds)) return bounds;
  return shifted(range, clamp(0, bounds.from - range.from, bounds.to - range.to));
}
