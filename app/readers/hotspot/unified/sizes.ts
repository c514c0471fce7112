import type { HeapChange } from '../../gc/collection';
import { bytesPer } from '../../gc/sizes';
import { NO_SLOT, numbers } from '../../text/numbers';
import type { Match } from '../../text/sample';

/** The pattern of a size such as `96M`, as the groups that `sizeReader` needs. */
export function size(group: string): string {
  return `(?<${group}>#)(?<${group}Unit>[BKMGT])`;
}

/** Reads a size group of the current line in bytes; NaN where the shape has none. */
export function sizeReader(match: Match, group: string): () => number {
  const slot = match.slot(group);
  const bytes = slot === NO_SLOT ? NaN : bytesPer(match.text(`${group}Unit`));
  return () => numbers[Math.max(slot, 0)] * bytes;
}

/** ` 9M->1M(96M)`, if it is there. */
export const HEAP_CHANGE = String.raw`(?: ${size('before')}->${size('after')}\(${size('capacity')}\))?`;

/** Null where the shape has no `HEAP_CHANGE`. */
export function heapChangeReader(match: Match): ((heap: HeapChange) => void) | null {
  const slot = match.slot('before');
  if (slot === NO_SLOT) return null;
  const [before, after, capacity] = ['before', 'after', 'capacity'].map((group) =>
    bytesPer(match.text(`${group}Unit`)),
  );
  return (heap) => {
    heap.before = numbers[slot] * before;
    heap.after = numbers[slot + 1] * after;
    heap.capacity = numbers[slot + 2] * capacity;
  };
}
