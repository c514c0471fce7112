import type { StringPool } from '../../model/strings';
import type { HeapChange, ReferenceCount } from '../gc/collection';
import type { PhaseList } from '../gc/phase-list';
import type { CpuTimes, GcEvents, Part } from './gc-events';

/** Times on the wall clock are rounded to a quarter of a microsecond. */
const ROUNDING_MS = 0.001;

/** Only JDK 8 times each type of reference, as a phase. */
const REFERENCE_PHASES = new Map([
  ['soft', 'SoftReference'],
  ['weak', 'WeakReference'],
  ['final', 'FinalReference'],
  ['phantom', 'PhantomReference'],
]);

function contains(pause: Part, start: number, end: number): boolean {
  return start >= pause.start - ROUNDING_MS && end <= pause.end + ROUNDING_MS;
}

export function readHeap({ heap: recorded }: GcEvents, heap: HeapChange): void {
  heap.before = recorded.before;
  heap.after = recorded.after;
  heap.capacity = recorded.capacity;
  heap.youngBefore = recorded.youngBefore;
  heap.youngAfter = recorded.youngAfter;
  // G1 counts its young regions as full, which can be more than the heap holds.
  heap.oldBefore = Math.max(0, heap.before - heap.youngBefore);
  heap.oldAfter = Math.max(0, heap.after - heap.youngAfter);
  heap.metaspace = recorded.metaspace;
}

export function readPhases(pause: Part, strings: StringPool, phases: PhaseList): void {
  for (const { name, start, end, depth, duration, line } of pause.gc.phases)
    if (contains(pause, start, end)) phases.add(strings.idOf(name.trim()), depth, duration, line);
}

/** Those counted in `pause`, or with null, those counted outside every pause. */
export function referencesOf(gc: GcEvents, pause: Part | null): ReferenceCount[] {
  const references: ReferenceCount[] = [];
  for (const { end, line, type, count } of gc.references) {
    if (pause ? !contains(pause, end, end) : gc.pauses.some((other) => contains(other, end, end))) continue;
    references.push({ type, count, ms: pause ? durationOf(gc.phases, REFERENCE_PHASES.get(type)) : NaN, line });
  }
  return references;
}

function durationOf(phases: readonly Part[], name: string | undefined): number {
  for (const phase of phases) if (phase.name === name) return phase.duration;
  return NaN;
}

/** The JVM writes them just after their pause. */
export function cpuTimesOf({ gc, start, line }: Part): CpuTimes | undefined {
  const nextStart = gc.pauses.find((pause) => pause.line > line)?.start ?? Infinity;
  return gc.cpuTimes.find(({ end }) => end >= start && end < nextStart);
}
