import type { StringPool } from '../../model/strings';
import { referenceTypes } from '../../model/tables';
import type { HeapChange, Phase, ReferenceCount } from '../gc/collection';
import { contains, type GcEvents } from './gc-events';
import { asNumber, asText, fieldOf, type Event, type Struct } from './value';

type Moment = keyof GcEvents['summaries'];

/** By the event's text, such as "Weak reference". */
const REFERENCE_NAMES = new Map(
  referenceTypes.map((type) => {
    const word = type[0].toUpperCase() + type.slice(1);
    return [`${word} reference`, { type, phase: `${word}Reference` }];
  }),
);

function summaryOf(gc: GcEvents, name: string, when: Moment): Struct {
  return gc.summaries[when].get(name) ?? {};
}

export function heapUsed(gc: GcEvents, when: Moment): number {
  return asNumber(summaryOf(gc, 'GCHeapSummary', when).heapUsed);
}

/** Only G1 and Parallel record their generations. */
function youngUsed(gc: GcEvents, when: Moment): number {
  const g1 = summaryOf(gc, 'G1HeapSummary', when);
  if (g1.when) return asNumber(g1.edenUsedSize) + asNumber(g1.survivorUsedSize);
  const { edenSpace, fromSpace } = summaryOf(gc, 'PSHeapSummary', when);
  return asNumber(fieldOf(edenSpace, 'used')) + asNumber(fieldOf(fromSpace, 'used'));
}

export function readHeap(gc: GcEvents, heap: HeapChange): void {
  heap.before = heapUsed(gc, 'Before GC');
  heap.after = heapUsed(gc, 'After GC');
  heap.capacity = asNumber(fieldOf(summaryOf(gc, 'GCHeapSummary', 'After GC').heapSpace, 'committedSize'));
  heap.youngBefore = youngUsed(gc, 'Before GC');
  heap.youngAfter = youngUsed(gc, 'After GC');
  // G1 counts its young regions as full, which can be more than the heap holds.
  heap.oldBefore = Math.max(0, heap.before - heap.youngBefore);
  heap.oldAfter = Math.max(0, heap.after - heap.youngAfter);
  heap.metaspace = asNumber(fieldOf(summaryOf(gc, 'MetaspaceSummary', 'After GC').metaspace, 'used'));
}

/** Parents before their parts. */
export function phasesOf(gc: GcEvents, pause: Event, strings: StringPool): Phase[] {
  return gc.phases
    .filter((phase) => contains(pause, phase))
    .map((phase) => ({ phase, depth: Number(phase.name.at(-1)) - 1 }))
    .sort((a, b) => a.phase.start - b.phase.start || a.depth - b.depth)
    .map(({ phase: { fields, duration, line }, depth }) => {
      return { name: strings.idOf(asText(fields.name).trim()), depth, ms: duration, line };
    });
}

/** Those counted in `pause`, or with null, those counted outside every pause. */
export function referencesOf(gc: GcEvents, pause: Event | null): ReferenceCount[] {
  const references: ReferenceCount[] = [];
  for (const event of gc.detailsNamed('GCReferenceStatistics')) {
    if (pause ? !contains(pause, event) : gc.pauses.some((other) => contains(other, event))) continue;
    const { fields, line } = event;
    const known = REFERENCE_NAMES.get(asText(fields.type));
    if (!known) continue;
    // Only JDK 8 times each type, as a phase.
    const phase = pause && gc.phases.find((other) => other.fields.name === known.phase);
    references.push({ type: known.type, count: asNumber(fields.count), ms: phase?.duration ?? NaN, line });
  }
  return references;
}

/** User, system and real milliseconds. The JVM writes them just after their pause. */
export function cpuTimesOf(gc: GcEvents, pause: Event): [number, number, number] | null {
  const nextStart = gc.pauses.find(({ line }) => line > pause.line)?.start ?? Infinity;
  const times = gc.detailsNamed('GCCPUTime').find(({ end }) => end >= pause.start && end < nextStart)?.fields;
  return times
    ? [asNumber(times.userTime) / 1e6, asNumber(times.systemTime) / 1e6, asNumber(times.realTime) / 1e6]
    : null;
}
