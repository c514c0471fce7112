import { referenceTypes, type ReferenceType } from '../../model/tables';
import { HeapChange } from '../gc/collection';
import type { Event, Span } from './event';
import { Workers } from './workers';

const PHASE_LEVELS = ['GCPhasePauseLevel1', 'GCPhasePauseLevel2', 'GCPhasePauseLevel3', 'GCPhasePauseLevel4'];

/** By the event's text, such as "Weak reference". */
const REFERENCE_TYPES = new Map(
  referenceTypes.map((type) => [`${type[0].toUpperCase()}${type.slice(1)} reference`, type]),
);

/** A collection as a whole, or one of its pauses or phases. */
export class Part implements Span {
  readonly start: number;
  readonly end: number;
  readonly duration: number;
  readonly line: number;

  /** `depth` is 0 for a phase of a pause, 1 for a part of that, and so on. */
  constructor(
    readonly gc: GcEvents,
    readonly name: string,
    { start, end, duration, line }: Span,
    readonly depth = 0,
  ) {
    this.start = start;
    this.end = end;
    this.duration = duration;
    this.line = line;
  }
}

interface CountedReferences {
  end: number;
  line: number;
  type: ReferenceType;
  count: number;
}

export interface CpuTimes {
  end: number;
  userMs: number;
  sysMs: number;
  realMs: number;
}

/** All that a recording says under one GC id. Events come in the order of their ends. */
export class GcEvents {
  /** `GarbageCollection`, which the JVM writes after the pauses and phases. */
  summary: Part | null = null;
  /** The JVM's name for this kind of collection, such as "G1New". */
  collector = '';
  cause = '';
  hadPauses = false;
  /** Such as "Concurrent Start". */
  g1Type = '';
  /** The names of the events that tell of running out of room. */
  readonly troubles: string[] = [];
  readonly pauses: Part[] = [];
  readonly concurrent: Part[] = [];
  /** Parents before their parts. */
  readonly phases: Part[] = [];
  readonly references: CountedReferences[] = [];
  readonly cpuTimes: CpuTimes[] = [];
  /** Without the old generation, which no event has. */
  readonly heap = new HeapChange();
  /** Whether it has had pauses and no summary at the end of a batch. */
  hasWaited = false;
  readonly workers = new Workers();

  constructor(readonly gcId: number) {}

  add(event: Event): void {
    const { name } = event;
    switch (name) {
      case 'GCReferenceStatistics':
        return this.addReferences(event);
      case 'GCHeapSummary':
      case 'G1HeapSummary':
      case 'PSHeapSummary':
      case 'MetaspaceSummary':
        return addMemory(this.heap, event);
      case 'GarbageCollection':
        this.collector = event.text('name');
        this.cause = event.text('cause');
        this.hadPauses = event.number('sumOfPauses') > 0;
        this.summary = new Part(this, this.collector, event);
        return;
      case 'G1GarbageCollection':
        this.g1Type ||= event.text('type');
        return;
      case 'GCCPUTime':
        return void this.cpuTimes.push(cpuTimesOf(event));
      case 'EvacuationFailed':
      case 'PromotionFailed':
        return void this.troubles.push(name);
      case 'GCPhasePause':
        return void this.pauses.push(new Part(this, event.text('name'), event));
      case 'GCPhaseConcurrent':
        return void this.concurrent.push(new Part(this, event.text('name'), event));
      default:
        return this.addPhase(new Part(this, event.text('name'), event, PHASE_LEVELS.indexOf(name)));
    }
  }

  private addPhase(phase: Part): void {
    const { phases } = this;
    let at = phases.length;
    for (; at > 0 && (phases[at - 1].start - phase.start || phases[at - 1].depth - phase.depth) > 0; at--)
      phases[at] = phases[at - 1];
    phases[at] = phase;
  }

  private addReferences(event: Event): void {
    const type = REFERENCE_TYPES.get(event.text('type'));
    if (type) this.references.push({ end: event.end, line: event.line, type, count: event.number('count') });
  }
}

function cpuTimesOf(event: Event): CpuTimes {
  return {
    end: event.end,
    userMs: event.number('userTime') / 1e6,
    sysMs: event.number('systemTime') / 1e6,
    realMs: event.number('realTime') / 1e6,
  };
}

/** The first summary of each kind counts. Only G1 and Parallel record their generations. */
function addMemory(heap: HeapChange, event: Event): void {
  const { name } = event;
  const when = event.text('when');
  if (name === 'MetaspaceSummary') {
    if (when === 'After GC' && Number.isNaN(heap.metaspace)) heap.metaspace = event.number('metaspace.used');
  } else if (name === 'GCHeapSummary') {
    const used = event.number('heapUsed');
    if (when === 'Before GC' && Number.isNaN(heap.before)) heap.before = used;
    if (when !== 'After GC' || !Number.isNaN(heap.after)) return;
    heap.after = used;
    heap.capacity = event.number('heapSpace.committedSize');
  } else {
    const young =
      name === 'G1HeapSummary'
        ? event.number('edenUsedSize') + event.number('survivorUsedSize')
        : event.number('edenSpace.used') + event.number('fromSpace.used');
    if (when === 'Before GC' && Number.isNaN(heap.youngBefore)) heap.youngBefore = young;
    if (when === 'After GC' && Number.isNaN(heap.youngAfter)) heap.youngAfter = young;
  }
}

/** Leaves out what lies inside another part, and returns the rest in the order of their lines. */
export function outermost(parts: readonly Part[]): Part[] {
  const kept: Part[] = [];
  for (const part of inOrder(parts)) {
    while (kept.length > 0 && isInside(kept[kept.length - 1], part)) kept.pop();
    kept.push(part);
  }
  return kept;
}

function isInside(inner: Part, outer: Part): boolean {
  return inner.start >= outer.start && inner.end <= outer.end && inner.duration < outer.duration;
}

export function inOrder(parts: readonly Part[]): Part[] {
  return parts.toSorted((a, b) => a.line - b.line);
}
