import { workerFigureOf, type WorkerTimes } from '../gc/collection';
import { asText, type Event } from './value';

const MAX_WORKERS = 4096;

/** All that a recording says under one GC id. Events are in the order of their ends. */
export class GcEvents {
  /** `GarbageCollection`, which the JVM writes after the pauses and phases. */
  summary: Event | null = null;
  readonly pauses: Event[] = [];
  readonly concurrent: Event[] = [];
  readonly phases: Event[] = [];
  readonly details: Event[] = [];
  /** Whether it has had pauses and no summary at the end of a batch. */
  hasWaited = false;
  private readonly workers: ({ start: number; end: number; copyMs: number; idleMs: number } | undefined)[] = [];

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
    else if (event.name.startsWith('GCPhasePauseLevel')) this.phases.push(event);
    else this.details.push(event);
  }

  /** A worker goes through a phase several times in one pause. */
  addWorkerPhase(worker: number, phase: string, end: number, duration: number): void {
    if (!(worker >= 0 && worker < MAX_WORKERS)) return;
    const times = (this.workers[worker] ??= { start: end - duration, end, copyMs: 0, idleMs: 0 });
    times.end = end;
    if (phase === 'ObjCopy') times.copyMs += duration;
    if (phase === 'Termination') times.idleMs += duration;
  }

  detailsNamed(name: string): Event[] {
    return this.details.filter((event) => event.name === name);
  }

  /** A worker's total runs from its scan of the roots to its last termination, as in a GC log. */
  workerTimes(): WorkerTimes | null {
    const workers = Array.from(this.workers);
    if (!workers.some((times) => times && times.copyMs + times.idleMs > 0)) return null;
    return {
      work: workerFigureOf(workers.map((times) => times?.copyMs ?? NaN)),
      idle: workerFigureOf(workers.map((times) => times?.idleMs ?? NaN)),
      total: workerFigureOf(workers.map((times) => (times ? times.end - times.start : NaN))),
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
