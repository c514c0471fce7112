import type { VmFacts } from '../../model/dataset';
import type { Source } from '../../model/source';
import { NO_STRING, type StringId, type StringPool } from '../../model/strings';
import type { ReferenceType } from '../../model/tables';
import { emptyStamp } from '../../model/time';
import { GcRecorder } from '../gc/recorder';
import type { Line, ReaderContext } from '../reader';
import type { EventHead } from '../event-head';
import { REPLAYED } from '../timeline';
import type { Element } from './elements';

export const FORMAT_NAME = 'openj9';

/** What one tag does for each line of its shape. */
export type Step = () => void;
/** By element name, with a leading `/` for an end tag. */
export type Handlers = Readonly<Record<string, (element: Element, log: Log) => Step | null>>;

/** What is known of one stop so far, beside the recorder's `collection`. */
class Stop {
  kind = '';
  cause = '';
  reachMs = NaN;
  userMs = NaN;
  sysMs = NaN;
  realMs = NaN;
  /** IBM Java 5 and 6 state a stop's start and id as it opens, and its duration later. */
  startWall = NaN;
  id = -1;
  readonly capacities = { young: 0, old: NaN };
  /** Metronome's synchronous collection, which states its duration first. */
  synchronous: { ms: number; id: number } | null = null;
  /** What the memory elements describe. One stop can hold several collections; `between` them counts for nothing. */
  memory: 'before' | 'between' | 'after' = 'between';

  /** A stop that holds a global collection is a full one, whatever else it holds. */
  collects(kind: string): void {
    if (this.kind !== 'Full') this.kind = kind;
  }

  addCause(cause: string): void {
    if (!this.cause.includes(cause)) this.cause = this.cause ? `${this.cause}, ${cause}` : cause;
  }
}

/** The state that the handlers of one source share. */
export class Log {
  readonly recorder: GcRecorder;
  readonly strings: StringPool;
  readonly source: Source;
  /** The line being read. */
  readonly line: Line = { text: '', start: 0, end: 0, number: 0 };
  /** The end of the next event. */
  readonly stamp = emptyStamp();
  stop = new Stop();
  /** Whether a stop has begun and not ended. */
  isStopped = false;
  /** The facts of the `initialized` stanza being read. */
  facts: VmFacts | null = null;
  /** When the running concurrent phases began. */
  readonly concurrentSince = new Map<string, number>();
  /** The concurrent phase whose closing stanza is being read. */
  endingPhase: { kind: string; ms: number } | null = null;
  private lastId = NaN;
  private lastWall = NaN;

  constructor(context: ReaderContext) {
    this.recorder = new GcRecorder(FORMAT_NAME, context, 'OpenJ9');
    this.strings = context.strings;
    this.source = context.source;
  }

  beginVm(): void {
    this.recorder.timeline.beginVm(this.stamp);
    this.concurrentSince.clear();
    this.lastId = NaN;
    this.forgetStop();
  }

  /** Ids only grow within one VM, so this finds a restart whose header is missing. */
  noteId(id: number): void {
    if (id < this.lastId && this.stamp.wall > this.lastWall) this.beginVm();
    if (this.stamp.wall < this.lastWall) return;
    this.lastId = id;
    this.lastWall = this.stamp.wall;
  }

  beginStop(): void {
    this.forgetStop();
    this.isStopped = true;
    this.recorder.collection.firstLine = this.line.number;
  }

  /** `stoppedMs` includes the time that the threads took to stop. */
  endStop(pauseMs: number, stoppedMs: number, id: number): void {
    const { recorder, stop, strings } = this;
    if (pauseMs >= 0) {
      const kind = stop.kind || (this.isStopped ? 'Other' : 'Unknown');
      const row = recorder.pause(this.head(strings.idOf(kind), pauseMs, id), strings.idOf(stop.cause));
      recorder.cpuTimes(stop.userMs, stop.sysMs, stop.realMs);
      if (row !== REPLAYED && stoppedMs >= 0) recorder.safepoint(this.head(NO_STRING, stoppedMs, id), stop.reachMs);
      recorder.timeline.dataset.facts.runtime = 'OpenJ9';
    }
    this.forgetStop();
  }

  phase(name: StringId, ms: number): void {
    this.recorder.collection.phases.add(name, 0, ms, this.line.number);
  }

  /** The operations of one stop add up. */
  references(type: ReferenceType, count: number): void {
    if (this.endingPhase || !(count >= 0)) return;
    const { references } = this.recorder.collection;
    const known = references.find((counted) => counted.type === type);
    if (known) known.count += count;
    else references.push({ type, count, ms: NaN, line: this.line.number });
  }

  /** Without `ms`, the phase lasted from its recorded start until now. */
  endConcurrent(kind: string, ms = NaN): void {
    const duration = ms >= 0 ? ms : this.stamp.wall - (this.concurrentSince.get(kind) ?? NaN);
    this.concurrentSince.delete(kind);
    if (duration >= 0) this.recorder.concurrent(this.head(this.strings.idOf(kind), duration, -1));
  }

  /** Metronome stops the VM for a few milliseconds at a time, and logs only each batch's mean and extremes. */
  noteQuanta(): void {
    this.recorder.timeline.dataset.facts.runtime = 'OpenJ9';
    this.source.problems.add(
      'Metronome does not log its short pauses one by one. Only its synchronous collections are counted here.',
    );
  }

  private forgetStop(): void {
    this.recorder.collection.clear();
    this.stop = new Stop();
    this.isStopped = false;
    this.endingPhase = null;
  }

  private head(kind: StringId, duration: number, gcId: number): EventHead {
    return { stamp: this.stamp, duration, kind, gcId: gcId >= 0 ? gcId : -1, line: this.line.number };
  }
}

/** "copy forward" becomes "Copy Forward". */
export function titleOf(words: string): string {
  return words.replaceAll('-', ' ').replace(/\b[a-z]/g, (letter) => letter.toUpperCase());
}
