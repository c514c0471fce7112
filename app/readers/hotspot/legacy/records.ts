import type { LineNumber } from '../../reader';
import { copyStamp, msBetween, type LogClock } from './clock';
import type { Events } from './events';
import { OpenRecord } from './open-record';
import { Pause, type Opening } from './pause';
import { Publisher } from './publisher';

/** No record prints for this long before its first generation. */
const CUT_STAMP_MS = 9000;

/** Follows records from their opening bracket, through their duration, to their last detail. */
export class Records {
  /** The record whose brackets are open. */
  open: OpenRecord | null = null;
  /** The pause that has its duration, and may get more details. */
  closed: Pause | null = null;
  /** Whether details have changed the heap of `closed`. */
  heapChanged = false;
  private readonly pause = new Pause();
  private readonly publisher: Publisher;
  /** The length of a concurrent CMS phase whose own `[Times` is still to come, or NaN. */
  private concurrentMs = NaN;
  /** Brackets that the CMS thread has open. They can close inside a pause. */
  private concurrentBrackets = 0;
  /**
   * Whether a file ended inside the current record. The next file either continues it or overlaps
   * this one, and only its first stamp tells which, so nothing is published until then.
   */
  private inDoubt = false;
  private closedInDoubt = false;
  private fileStart = NaN;

  constructor(
    private readonly events: Events,
    private readonly clock: LogClock,
    private readonly line: LineNumber,
  ) {
    this.publisher = new Publisher(events.recorder, events.strings);
  }

  beginFile(firstLine: number): void {
    this.fileStart = firstLine;
    this.inDoubt = this.open !== null || this.closed !== null;
  }

  begin(opening: Opening): void {
    const { clock, pause } = this;
    this.resolveDoubt();
    clock.fresh = false;
    if (this.open?.continuesWith(opening, clock.now)) return;
    this.finish();
    this.events.begin();
    pause.begin(opening, clock.now, this.line.number);
    pause.gcId = clock.gcId;
    this.open = new OpenRecord(pause, this.events.strings, this.line);
  }

  /** A file can start inside a record's uptime. The stamp of its first generation then has the truth. */
  get mayHaveCutStamp(): boolean {
    const pause = this.open?.pause;
    return pause?.firstLine === this.fileStart && pause.phases.length === 0 && Number.isNaN(pause.stamp.wall);
  }

  checkStamp(): void {
    const { open, clock } = this;
    clock.fresh = false;
    if (!open) return;
    const isCut = !Number.isNaN(clock.now.wall) || !(msBetween(open.pause.stamp, clock.now) < CUT_STAMP_MS);
    if (isCut) copyStamp(clock.now, open.pause.stamp);
  }

  /** `, 0.0123 secs]` */
  closeBracket(ms: number): void {
    const { open } = this;
    if (this.concurrentBrackets > 0 && !open?.afterSizes) this.concurrentBrackets--;
    else if (open?.closeBracket(ms)) this.close(open.pause, ms);
  }

  /** Shenandoah's `, 1.234 ms]` */
  closeShenandoah(ms: number): void {
    if (this.open?.pause.collector !== 'Shenandoah') return;
    this.close(this.open.pause, ms);
    if (!this.inDoubt) this.finish();
  }

  openConcurrentBracket(): void {
    this.concurrentBrackets++;
  }

  cmsPhaseEnded(ms: number): void {
    this.concurrentMs = ms;
    this.concurrentBrackets = 0;
  }

  times(userMs: number, sysMs: number, realMs: number): void {
    const { closed, concurrentMs } = this;
    if (!closed || Math.abs(realMs - concurrentMs) < Math.abs(realMs - closed.ms)) {
      this.concurrentMs = NaN;
      return;
    }
    if (Number.isNaN(closed.realMs)) {
      closed.userMs = userMs;
      closed.sysMs = sysMs;
      closed.realMs = realMs;
    }
    if (!this.inDoubt) this.finish();
  }

  /** Call before every event, while the clock shows its stamp. */
  resolveDoubt(): void {
    if (!this.inDoubt || !this.clock.fresh) return;
    const pause = this.closed ?? this.open?.pause;
    // Stamps are cut to the millisecond.
    const overlaps = pause !== undefined && msBetween(pause.stamp, this.clock.now) < (pause.ms > 2 ? 1 : 0);
    if (overlaps) {
      if (this.closed && !this.closedInDoubt) this.publisher.awaitReplay();
      this.open = this.closed = null;
      this.closedInDoubt = this.heapChanged = false;
    }
    this.endDoubt();
  }

  /** Publishes what is complete, and drops a record that never got its duration. */
  finish(): void {
    this.endDoubt();
    const scavenge = this.open?.finishedScavenge();
    if (scavenge) this.close(scavenge, scavenge.ms);
    if (this.closed) this.publisher.publishDetails(this.closed, this.heapChanged);
    this.open = this.closed = null;
    this.heapChanged = false;
  }

  private endDoubt(): void {
    if (this.closedInDoubt && this.closed) this.publisher.publish(this.closed);
    this.inDoubt = this.closedInDoubt = false;
  }

  private close(pause: Pause, ms: number): void {
    pause.ms = ms;
    pause.lastLine ||= this.line.number;
    this.open = null;
    this.closed = pause;
    if (this.inDoubt) this.closedInDoubt = true;
    else this.publisher.publish(pause);
    if (!this.clock.fresh && !pause.stampMarksEnd) copyStamp(pause.stamp, this.clock.now, ms);
  }
}
