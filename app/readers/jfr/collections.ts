import { HeapChange } from '../gc/collection';
import type { ReaderContext } from '../reader';
import type { Batch } from './batch';
import { cpuTimesOf, readHeap, readPhases, referencesOf } from './gc-details';
import { GcEvents, inOrder, outermost, Part } from './gc-events';
import { concurrentKindOf, cycleKindOf, isOnePause, pauseNameOf } from './gc-names';
import { Track, type Lanes } from './lanes';
import { addWorkerPhases } from './workers';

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

  add(batch: Batch): void {
    batch.visit('collection', (event) => {
      const { id } = event;
      if (!Number.isNaN(id)) this.withId(id).add(event);
    });
    addWorkerPhases(batch, (gcId) => this.withId(gcId).workers);
  }

  /** Unless `isFinal`, pauses without their summary wait one batch for it. */
  publish(lanes: Lanes, majorVersion: number, isFinal: boolean): void {
    const finished = this.takeFinished(isFinal);
    const allPauses: Part[] = [];
    const cycles: Part[] = [];
    const concurrent: Part[] = [];
    // Loops of `forEach` spare V8 compiling this function, which runs once a chunk, with all that it calls.
    finished.forEach((gc) => {
      for (const pause of this.pausesOf(gc)) allPauses.push(pause);
      if (gc.summary && cycleKindOf(gc)) cycles.push(gc.summary);
      // Shenandoah records the parts of a concurrent phase as phases of their own.
      if (gc.concurrent.length > 0) for (const phase of outermost(gc.concurrent)) concurrent.push(phase);
    });
    // CMS can run a young collection inside its remark.
    let pauses = outermost(allPauses);
    if (majorVersion <= LAST_NESTING_JDK) pauses = joinFailedYoung(pauses);

    inOrder(pauses.concat(cycles)).forEach((part) => {
      if (part === part.gc.summary && !isOnePause(part.gc)) publishCycle(lanes, part);
      else this.publishPause(lanes, part, majorVersion);
    });
    for (const phase of inOrder(concurrent)) {
      const head = lanes.headOf(phase, concurrentKindOf(phase), phase.gc.gcId);
      lanes.recorderFor(Track.concurrent, head).concurrent(head);
    }
  }

  private withId(gcId: number): GcEvents {
    if (this.latest !== null && this.latest.gcId === gcId) return this.latest;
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

  private pausesOf(gc: GcEvents): Part[] {
    if (gc.pauses.length > 0 || !gc.summary) return gc.pauses;
    if (isOnePause(gc)) return [gc.summary];
    if (gc.hadPauses)
      this.context.source.problems.add('lacks the pauses of concurrent collections: record jdk.GCPhasePause too');
    return [];
  }

  private publishPause(lanes: Lanes, pause: Part, majorVersion: number): void {
    const { gc } = pause;
    const { strings } = this.context;
    const { kind, cause } = pauseNameOf(pause, majorVersion);
    const head = lanes.headOf(pause, kind, gc.gcId);
    const recorder = lanes.recorderFor(Track.collections, head);
    const { collection } = recorder;
    readPhases(pause, strings, collection.phases);
    collection.references = referencesOf(gc, pause);
    if (isOnePause(gc) || isShenandoahFallback(gc)) readHeap(gc, collection.heap);
    if (isOnePause(gc)) collection.workerTimes = gc.workers.times();
    collection.workers = collection.workerTimes?.work?.workers ?? NaN;
    recorder.pause(head, strings.idOf(cause));
    const cpuTimes = cpuTimesOf(pause);
    if (cpuTimes) recorder.cpuTimes(cpuTimes.userMs, cpuTimes.sysMs, cpuTimes.realMs);
  }
}

function isShenandoahFallback({ pauses }: GcEvents): boolean {
  return pauses.length === 1 && /^Pause (?:Degenerated|Full)/.test(pauses[0].name);
}

/** The heap and the references of a collection that ran beside the application. */
function publishCycle(lanes: Lanes, cycle: Part): void {
  const { gc, line } = cycle;
  const head = lanes.headOf(cycle, cycleKindOf(gc), gc.gcId);
  const recorder = lanes.recorderFor(Track.collections, head);
  for (const references of referencesOf(gc, null)) recorder.references(head, { ...references, line });
  if (isShenandoahFallback(gc)) return;
  const heap = new HeapChange();
  readHeap(gc, heap);
  // Minor cycles ran since a major one began, and have told what was freed.
  if (gc.collector === 'ZGC Major') heap.before = NaN;
  recorder.heap(head, heap, NaN);
}

/** Serial and CMS go on to a full collection in the same stop when a young one fails. */
function joinFailedYoung(pauses: readonly Part[]): Part[] {
  const joined: Part[] = [];
  for (const pause of pauses) {
    const young = joined.at(-1);
    if (young && isSameStop(young, pause)) {
      const { gc, name, end, line } = pause;
      if (young.gc.troubles.includes('PromotionFailed')) gc.troubles.push('PromotionFailed');
      joined[joined.length - 1] = new Part(gc, name, { start: young.start, end, duration: end - young.start, line });
    } else joined.push(pause);
  }
  return joined;
}

function isSameStop(young: Part, full: Part): boolean {
  const wasAllocating = full.gc.heap.before > young.gc.heap.after;
  return (
    /^(?:Def|Par)New$/.test(young.gc.collector) &&
    full.gc.collector === 'SerialOld' &&
    full.gc.cause === young.gc.cause &&
    full.start - young.end < SAME_STOP_MS &&
    !wasAllocating
  );
}
