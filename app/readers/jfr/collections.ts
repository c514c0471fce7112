import type { EventHead } from '../event-head';
import { HeapChange } from '../gc/collection';
import type { ReaderContext } from '../reader';
import type { Batch } from './batch';
import type { DetailColumns } from './gc-details';
import { inOrder, NO_DETAIL, outermost, type GcEvents, type Part } from './gc-events';
import { concurrentKindOf, cycleKindOf, pauseNameOf } from './gc-names';
import { Track, type Lanes } from './lanes';
import { OpenCollections } from './open-collections';
import { cpuRowOf, phaseRowsOf, readHeap, readPhases, referencesOf, timeReferences } from './pause-details';
import { Workers } from './workers';

/** From JDK 13 on, a log has a failed young collection and the full one after it as two pauses. */
const LAST_NESTING_JDK = 12;
const SAME_STOP_MS = 10;

/** Turns each finished collection into the rows that a GC log would give. */
export class Collections {
  private readonly open: OpenCollections;
  private readonly workers = new Workers();

  constructor(private readonly context: ReaderContext) {
    this.open = new OpenCollections(context.strings);
  }

  add(batch: Batch): void {
    this.open.add(batch);
  }

  /** Unless `isFinal`, pauses without their summary wait one batch for it. */
  publish(lanes: Lanes, majorVersion: number, isFinal: boolean): void {
    const allPauses: Part[] = [];
    const cycles: Part[] = [];
    const concurrent: Part[] = [];
    // Loops of `forEach` spare V8 compiling this function, which runs once a chunk, with all that it calls.
    this.open.takeFinished(isFinal).forEach((gc) => {
      const pauses = gc.pauses.length > 0 ? gc.pauses : this.unrecordedPausesOf(gc);
      for (let at = 0; at < pauses.length; at++) allPauses.push(pauses[at]);
      if (gc.summary && !gc.isOnePause && cycleKindOf(gc)) cycles.push(gc.summary);
      // Shenandoah records the parts of a concurrent phase as phases of their own.
      if (gc.concurrent.length > 0) for (const phase of outermost(gc.concurrent)) concurrent.push(phase);
    });
    // CMS can run a young collection inside its remark.
    let pauses = outermost(allPauses);
    if (majorVersion <= LAST_NESTING_JDK) pauses = joinFailedYoung(this.details, pauses);

    (cycles.length > 0 ? inOrder(pauses.concat(cycles)) : pauses).forEach((part) => {
      if (part === part.gc.summary && !part.gc.isOnePause) this.publishCycle(lanes, part);
      else this.publishPause(lanes, part, majorVersion);
    });
    for (const phase of inOrder(concurrent)) {
      const head = this.headOf(lanes, phase, concurrentKindOf(phase));
      lanes.recorderFor(Track.concurrent, head).concurrent(head);
    }
  }

  private get details(): DetailColumns {
    return this.open.details.columns;
  }

  private unrecordedPausesOf({ summary, isOnePause, hadPauses }: GcEvents): Part[] {
    if (summary && isOnePause) return [summary];
    if (hadPauses)
      this.context.source.problems.add('lacks the pauses of concurrent collections: record jdk.GCPhasePause too');
    return [];
  }

  private headOf(lanes: Lanes, { end, duration, line, gc }: Part, kind: string): EventHead {
    return lanes.headOf(end, duration, line, this.context.strings.idOf(kind), gc.gcId);
  }

  private publishPause(lanes: Lanes, pause: Part, majorVersion: number): void {
    const { gc } = pause;
    const { details } = this;
    const { strings } = this.context;
    const { kind, cause } = pauseNameOf(pause, majorVersion);
    const head = this.headOf(lanes, pause, kind);
    const recorder = lanes.recorderFor(Track.collections, head);
    const { collection } = recorder;
    const phaseRows = phaseRowsOf(details, gc);
    readPhases(details, phaseRows, pause, collection.phases);
    collection.references = referencesOf(details, gc, pause);
    timeReferences(details, phaseRows, collection.references, strings);
    if (gc.isOnePause || isShenandoahFallback(gc)) readHeap(details, gc, collection.heap);
    if (gc.isOnePause) collection.workerTimes = this.workers.timesOf(details, gc);
    collection.workers = collection.workerTimes?.work?.workers ?? NaN;
    recorder.pause(head, strings.idOf(cause));
    const row = cpuRowOf(details, pause);
    if (row !== NO_DETAIL)
      recorder.cpuTimes(details.first[row] / 1e6, details.second[row] / 1e6, details.third[row] / 1e6);
  }

  /** The heap and the references of a collection that ran beside the application. */
  private publishCycle(lanes: Lanes, cycle: Part): void {
    const { gc, line } = cycle;
    const head = this.headOf(lanes, cycle, cycleKindOf(gc));
    const recorder = lanes.recorderFor(Track.collections, head);
    for (const references of referencesOf(this.details, gc, null)) recorder.references(head, { ...references, line });
    if (isShenandoahFallback(gc)) return;
    const heap = heapOf(this.details, gc);
    // Minor cycles ran since a major one began, and have told what was freed.
    if (gc.collector === 'ZGC Major') heap.before = NaN;
    recorder.heap(head, heap, NaN);
  }
}

function isShenandoahFallback({ pauses }: GcEvents): boolean {
  return pauses.length === 1 && /^Pause (?:Degenerated|Full)/.test(pauses[0].name);
}

function heapOf(details: DetailColumns, gc: GcEvents): HeapChange {
  const heap = new HeapChange();
  readHeap(details, gc, heap);
  return heap;
}

/** Serial and CMS go on to a full collection in the same stop when a young one fails. */
function joinFailedYoung(details: DetailColumns, pauses: readonly Part[]): Part[] {
  const joined: Part[] = [];
  for (const pause of pauses) {
    const young = joined.at(-1);
    if (young && isSameStop(details, young, pause)) {
      const { gc, name, end, line } = pause;
      if (young.gc.troubles.includes('PromotionFailed')) gc.troubles.push('PromotionFailed');
      joined[joined.length - 1] = { start: young.start, end, duration: end - young.start, line, gc, name };
    } else joined.push(pause);
  }
  return joined;
}

function isSameStop(details: DetailColumns, young: Part, full: Part): boolean {
  const wasAllocating = (): boolean => heapOf(details, full.gc).before > heapOf(details, young.gc).after;
  return (
    /^(?:Def|Par)New$/.test(young.gc.collector) &&
    full.gc.collector === 'SerialOld' &&
    full.gc.cause === young.gc.cause &&
    full.start - young.end < SAME_STOP_MS &&
    !wasAllocating()
  );
}
