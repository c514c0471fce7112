import { HeapChange } from '../gc/collection';
import type { ReaderContext } from '../reader';
import { Cell } from './event-list';
import { cpuTimesOf, heapUsed, phasesOf, readHeap, referencesOf } from './gc-details';
import { GcEvents, outermost } from './gc-events';
import { concurrentKindOf, cycleKindOf, isOnePause, pauseNameOf } from './gc-names';
import { Track, type Lanes } from './lanes';
import { asNumber, asText, type Event } from './value';

/** An event with the collection that it belongs to. */
interface Step {
  gc: GcEvents;
  event: Event;
}

/** Ids that never get a summary, as when only some GC events are on, must not pile up. */
const MAX_OPEN = 1000;
/** From JDK 13 on, a log has a failed young collection and the full one after it as two pauses. */
const LAST_NESTING_JDK = 12;
const SAME_STOP_MS = 10;

/** Gathers events by GC id, and turns each finished collection into the rows that a GC log would give. */
export class Collections {
  private readonly open = new Map<number, GcEvents>();
  /** Of the open ones. The next event is nearly always its too. */
  private latest: GcEvents | null = null;

  constructor(private readonly context: ReaderContext) {}

  add(event: Event): void {
    const gcId = asNumber(event.fields.gcId);
    if (!Number.isNaN(gcId)) this.withId(gcId).add(event);
  }

  /** From the cells of a `GCPhaseParallel` event. */
  addWorkerPhase(phase: string, cells: Float64Array, base: number): void {
    const fields = base + Cell.firstField;
    this.withId(cells[fields]).addWorkerPhase(
      cells[fields + 1],
      phase,
      cells[base + Cell.end],
      cells[base + Cell.duration],
    );
  }

  /** Unless `isFinal`, pauses without their summary wait one batch for it. */
  publish(lanes: Lanes, majorVersion: number, isFinal: boolean): void {
    const finished = this.takeFinished(isFinal);
    const allPauses = finished.flatMap((gc) => this.pausesOf(gc).map((event) => ({ gc, event })));
    // CMS can run a young collection inside its remark.
    let pauses = outermost(allPauses, ({ event }) => event);
    if (majorVersion <= LAST_NESTING_JDK) pauses = joinFailedYoung(pauses);

    const cycles = finished.flatMap((gc) => (gc.summary && cycleKindOf(gc) ? { gc, event: gc.summary } : []));
    for (const step of inOrder([...pauses, ...cycles])) {
      if (step.event === step.gc.summary && !isOnePause(step.gc)) publishCycle(lanes, step);
      else this.publishPause(lanes, step, majorVersion);
    }

    // Shenandoah records the parts of a concurrent phase as phases of their own.
    const concurrent = finished.flatMap((gc) =>
      outermost(gc.concurrent, (event) => event).map((event) => ({ gc, event })),
    );
    for (const { gc, event } of inOrder(concurrent)) {
      const head = lanes.headOf(event, concurrentKindOf(event, gc), gc.gcId);
      lanes.recorderFor(Track.concurrent, head).concurrent(head);
    }
  }

  private withId(gcId: number): GcEvents {
    if (this.latest?.gcId === gcId) return this.latest;
    let gc = this.open.get(gcId);
    if (!gc) this.open.set(gcId, (gc = new GcEvents(gcId)));
    return (this.latest = gc);
  }

  private takeFinished(isFinal: boolean): GcEvents[] {
    const finished: GcEvents[] = [];
    this.latest = null;
    for (const gc of this.open.values()) {
      if (gc.summary || gc.hasWaited || (isFinal && gc.pauses.length > 0)) finished.push(gc);
      gc.hasWaited = gc.pauses.length > 0;
    }
    for (const { gcId } of finished) this.open.delete(gcId);
    for (const gcId of [...this.open.keys()].slice(0, -MAX_OPEN)) this.open.delete(gcId);
    return finished;
  }

  private pausesOf(gc: GcEvents): Event[] {
    if (gc.pauses.length > 0 || !gc.summary) return gc.pauses;
    if (isOnePause(gc)) return [gc.summary];
    if (asNumber(gc.summary.fields.sumOfPauses) > 0)
      this.context.source.problems.add('lacks the pauses of concurrent collections: record jdk.GCPhasePause too');
    return [];
  }

  private publishPause(lanes: Lanes, { gc, event }: Step, majorVersion: number): void {
    const { strings } = this.context;
    const { kind, cause } = pauseNameOf(event, gc, majorVersion);
    const head = lanes.headOf(event, kind, gc.gcId);
    const recorder = lanes.recorderFor(Track.collections, head);
    const { collection } = recorder;
    collection.phases = phasesOf(gc, event, strings);
    collection.references = referencesOf(gc, event);
    if (isOnePause(gc) || isShenandoahFallback(gc)) readHeap(gc, collection.heap);
    if (isOnePause(gc)) collection.workerTimes = gc.workerTimes();
    collection.workers = collection.workerTimes?.work?.workers ?? NaN;
    recorder.pause(head, strings.idOf(cause));
    const cpuTimes = cpuTimesOf(gc, event);
    if (cpuTimes) recorder.cpuTimes(...cpuTimes);
  }
}

function inOrder(steps: Step[]): Step[] {
  return steps.sort((a, b) => a.event.line - b.event.line);
}

function isShenandoahFallback({ pauses }: GcEvents): boolean {
  return pauses.length === 1 && /^Pause (?:Degenerated|Full)/.test(asText(pauses[0].fields.name));
}

/** The heap and the references of a collection that ran beside the application. */
function publishCycle(lanes: Lanes, { gc, event }: Step): void {
  const head = lanes.headOf(event, cycleKindOf(gc), gc.gcId);
  const recorder = lanes.recorderFor(Track.collections, head);
  for (const references of referencesOf(gc, null)) recorder.references(head, { ...references, line: event.line });
  if (isShenandoahFallback(gc)) return;
  const heap = new HeapChange();
  readHeap(gc, heap);
  // Minor cycles ran since a major one began, and have told what was freed.
  if (gc.collector === 'ZGC Major') heap.before = NaN;
  recorder.heap(head, heap, NaN);
}

/** Serial and CMS go on to a full collection in the same stop when a young one fails. */
function joinFailedYoung(pauses: readonly Step[]): Step[] {
  const joined: Step[] = [];
  for (const step of pauses) {
    const young = joined.at(-1);
    if (young && isSameStop(young, step)) {
      const { start } = young.event;
      step.gc.details.push(...young.gc.detailsNamed('PromotionFailed'));
      joined[joined.length - 1] = { gc: step.gc, event: { ...step.event, start, duration: step.event.end - start } };
    } else joined.push(step);
  }
  return joined;
}

function isSameStop(young: Step, full: Step): boolean {
  const wasAllocating = heapUsed(full.gc, 'Before GC') > heapUsed(young.gc, 'After GC');
  return (
    /^(?:Def|Par)New$/.test(young.gc.collector) &&
    full.gc.collector === 'SerialOld' &&
    full.gc.cause === young.gc.cause &&
    full.event.start - young.event.end < SAME_STOP_MS &&
    !wasAllocating
  );
}
