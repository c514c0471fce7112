/** When something happened, in epoch milliseconds, and its line. */
export interface Span {
  start: number;
  end: number;
  duration: number;
  line: number;
}

/** A collection as a whole, or one of its pauses or concurrent phases. */
export interface Part extends Span {
  gc: GcEvents;
  name: string;
}

/** All that a recording says under one GC id. Events come in the order of their ends. */
export interface GcEvents {
  gcId: number;
  /** `GarbageCollection`, which the JVM writes after the pauses and phases. */
  summary: Part | null;
  /** The JVM's name for this kind of collection, such as "G1New". */
  collector: string;
  /** Whether the collection is one pause from its start to its end. */
  isOnePause: boolean;
  cause: string;
  hadPauses: boolean;
  /** Such as "Concurrent Start". */
  g1Type: string;
  /** The names of the events that tell of running out of room. */
  troubles: string[];
  pauses: Part[];
  concurrent: Part[];
  /** The ends of its chain in `GcDetails`. */
  firstDetail: number;
  lastDetail: number;
  /** Whether it has had pauses and no summary at the end of a batch. */
  hasWaited: boolean;
}

/** Ends a chain of details. */
export const NO_DETAIL = -1;

export function noEventsOf(gcId: number): GcEvents {
  return {
    gcId,
    summary: null,
    collector: '',
    isOnePause: false,
    cause: '',
    hadPauses: false,
    g1Type: '',
    troubles: [],
    pauses: [],
    concurrent: [],
    firstDetail: NO_DETAIL,
    lastDetail: NO_DETAIL,
    hasWaited: false,
  };
}

/** Leaves out what lies inside another part, and returns the rest in the order of their lines. */
export function outermost(parts: readonly Part[]): Part[] {
  const kept: Part[] = [];
  inOrder(parts).forEach((part) => {
    while (kept.length > 0 && isInside(kept[kept.length - 1], part)) kept.pop();
    kept.push(part);
  });
  return kept;
}

function isInside(inner: Part, outer: Part): boolean {
  return inner.start >= outer.start && inner.end <= outer.end && inner.duration < outer.duration;
}

export function inOrder(parts: readonly Part[]): Part[] {
  return parts.toSorted(byLine);
}

function byLine(a: Part, b: Part): number {
  return a.line - b.line;
}
