import type { StringId } from '../../../model/strings';
import { emptyStamp, type Stamp } from '../../../model/time';
import { HeapChange, type ReferenceCount, type WorkerTimes } from '../../gc/collection';
import { isWorthARow, PhaseList } from '../../gc/phase-list';
import type { TerminationTable } from '../termination-table';
import { copyStamp } from './clock';

/** What the token that opens a record says. */
export interface Opening {
  kind: string;
  cause: string;
  /** '' where several collectors write this. */
  collector: string;
  /** Shenandoah writes its concurrent phases like its pauses. */
  isConcurrent?: boolean;
}

export interface PartReferences extends ReferenceCount {
  /** The kind of the part of the record that they were found in; '' for the record's own. */
  partKind: string;
}

/** What has been read of one record. It is reused for the next. */
export class Pause {
  readonly stamp = emptyStamp();
  /** A record is stamped as it starts, unless its start has a line of its own. */
  stampMarksEnd = false;
  gcId = -1;
  kind = '';
  cause = '';
  collector = '';
  /** The collector that the young generation's name suggests. */
  likelyCollector = '';
  isConcurrent = false;
  /** NaN while the record is open. */
  ms = NaN;
  firstLine = 0;
  lastLine = 0;
  readonly heap = new HeapChange();
  readonly phases = new PhaseList();
  lastPhaseDepth = 0;
  references: PartReferences[] | null = null;
  workers = NaN;
  workerTimes: WorkerTimes | null = null;
  terminationTable: TerminationTable | null = null;
  userMs = NaN;
  sysMs = NaN;
  realMs = NaN;

  begin(opening: Opening, stamp: Stamp, line: number): void {
    copyStamp(stamp, this.stamp);
    this.firstLine = line;
    this.kind = opening.kind;
    this.cause = opening.cause;
    this.collector = opening.collector;
    this.isConcurrent = opening.isConcurrent === true;

    this.stampMarksEnd = false;
    this.gcId = -1;
    this.likelyCollector = '';
    this.lastLine = this.lastPhaseDepth = this.phases.length = 0;
    this.ms = this.workers = this.userMs = this.sysMs = this.realMs = NaN;
    this.references = this.workerTimes = this.terminationTable = null;
    this.heap.clear();
  }

  addPhase(name: StringId, depth: number, ms: number, line: number): void {
    this.lastPhaseDepth = depth;
    if (isWorthARow(depth, ms)) this.phases.add(name, depth, ms, line);
  }

  /** Adds something that went wrong, such as "promotion failed", to the cause. */
  suffered(event: string): void {
    if (!this.cause.includes(event)) this.cause = this.cause ? `${this.cause}, ${event}` : event;
  }

  /** Records name the generations that they collect. The other one is the rest of the heap. */
  completeHeap(): void {
    const { heap } = this;
    if (Number.isNaN(heap.oldBefore)) heap.oldBefore = Math.max(0, heap.before - heap.youngBefore);
    if (Number.isNaN(heap.oldAfter)) heap.oldAfter = Math.max(0, heap.after - heap.youngAfter);
    if (Number.isNaN(heap.youngBefore)) heap.youngBefore = Math.max(0, heap.before - heap.oldBefore);
    if (Number.isNaN(heap.youngAfter)) heap.youngAfter = Math.max(0, heap.after - heap.oldAfter);
  }
}
