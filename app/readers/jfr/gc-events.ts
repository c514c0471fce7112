import { workerFigureOf, type WorkerTimes } from '../gc/collection';
import { asText, type Event, type Struct } from './value';

const MAX_WORKERS = 4096;

/** All that a recording says under one GC id. Events are in the order of their ends. */
export class GcEvents {
  /** `GarbageCollection`, which the JVM writes after the pauses and phases. */
  summary: Event | null = null;
  readonly pauses: Event[] = [];
  readonly concurrent: Event[] = [];
  readonly phases: Event[] = [];
  readonly details: Event[] = [];
  /** The fields of the heap's summaries, by the name of their event. */
  readonly summaries = { 'Before GC': new Map<string, Struct>(), 'After GC': new Map<string, Struct>() };
  /** Whether it has had pauses and no summary at the end of a batch. */
  hasWaited = false;
  /** By worker, with NaN for one that took no part. */
  private readonly workerStarts: number[] = [];
  private readonly totalMs: number[] = [];
  private readonly copyMs: number[] = [];
  private readonly idleMs: number[] = [];
  private hasWork = false;

  constructor(readonly gcId: number) {}

  /** The JVM's name for this kind of collection, such as "G1New". */
  get collector(): string {
    return asText(this.summary?.fields.name);
  }

  get cause(): string {
    return asText(this.summary?.fields.cause);
  }

  add(event: Event): void {
    if (event.name === 'GarbageCollection') this.summary = event;
    else if (event.name === 'GCPhasePause') this.pauses.push(event);
    else if (event.name === 'GCPhaseConcurrent') this.concurrent.push(event);
    else if (event.fields.when === 'Before GC' || event.fields.when === 'After GC') {
      const summaries = this.summaries[event.fields.when];
      if (!summaries.has(event.name)) summaries.set(event.name, event.fields);
    } else if (event.name.startsWith('GCPhasePauseLevel')) this.phases.push(event);
    else this.details.push(event);
  }

  /** A worker goes through a phase several times in one pause. */
  addWorkerPhase(worker: number, phase: string, end: number, duration: number): void {
    if (!(worker >= 0 && worker < MAX_WORKERS)) return;
    const { workerStarts, totalMs, copyMs, idleMs } = this;
    while (workerStarts.length <= worker) for (const times of [workerStarts, totalMs, copyMs, idleMs]) times.push(NaN);
    if (Number.isNaN(workerStarts[worker])) {
      workerStarts[worker] = end - duration;
      copyMs[worker] = idleMs[worker] = 0;
    }
    totalMs[worker] = end - workerStarts[worker];
    if (phase === 'ObjCopy') copyMs[worker] += duration;
    else if (phase === 'Termination') idleMs[worker] += duration;
    else return;
    this.hasWork ||= duration > 0;
  }

  detailsNamed(name: string): Event[] {
    return this.details.filter((event) => event.name === name);
  }

  /** A worker's total runs from its scan of the roots to its last termination, as in a GC log. */
  workerTimes(): WorkerTimes | null {
    if (!this.hasWork) return null;
    return {
      work: workerFigureOf(this.copyMs),
      idle: workerFigureOf(this.idleMs),
      total: workerFigureOf(this.totalMs),
    };
  }
}

/** Times on the wall clock are rounded to a quarter of a microsecond. */
const ROUNDING_MS = 0.001;

export function contains(outer: Event, inner: Event): boolean {
  return inner.start >= outer.start - ROUNDING_MS && inner.end <= outer.end + ROUNDING_MS;
}

/** Leaves out what lies inside another item, and returns the rest in the order of their lines. */
export function outermost<Item>(items: readonly Item[], eventOf: (item: Item) => Event): Item[] {
  const kept: Item[] = [];
  for (const item of items.toSorted((a, b) => eventOf(a).line - eventOf(b).line)) {
    const event = eventOf(item);
    const isInside = (other: Item): boolean =>
      eventOf(other).start >= event.start &&
      eventOf(other).end <= event.end &&
      eventOf(other).duration < event.duration;
    while (kept.length > 0 && isInside(kept[kept.length - 1])) kept.pop();
    kept.push(item);
  }
  return kept;
}
