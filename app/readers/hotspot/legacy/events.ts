import type { VmFacts } from '../../../model/dataset';
import { NO_STRING, type StringPool } from '../../../model/strings';
import { emptyStamp, type Stamp } from '../../../model/time';
import type { GcRecorder } from '../../gc/recorder';
import type { LineNumber } from '../../reader';
import { blankHead, copyOfHead, type EventHead } from '../../event-head';
import { utf8 } from '../../text/utf8-view';
import { copyStamp, msBetween, type LogClock } from './clock';

const STAMP_ERROR_MS = 2;
/** A first record this late means that what came between the banner and it was cut out. */
const LATEST_FIRST_RECORD_MS = 10 * 60_000;
const SAME_VM_MS = 50;
const MAX_EARLY_SAFEPOINTS = 1000;

/** Records the events that take one token, and the start of a VM. */
export class Events {
  private readonly head: EventHead;
  /**
   * JDK 6 and 7 stamp no safepoint, so it is put at the moment before it. Those at the head of a file
   * wait for its first stamp, which gives them a clock, or shows that they are a replay.
   */
  private early: { head: EventHead; reachMs: number }[] | null = [];
  /** The last stamp before a banner, until the stamp after it tells whether a VM started. */
  private beforeBanner: Stamp | null = null;
  /** How many digits of whole seconds the log begins with, until its next event. They may be an uptime's last ones. */
  private openingDigits = 0;
  /** Set by rotation, whose banner is a repeat. */
  expectsBanner = false;

  constructor(
    readonly recorder: GcRecorder,
    readonly strings: StringPool,
    private readonly clock: LogClock,
    private readonly line: LineNumber,
  ) {
    this.head = blankHead(clock.now);
  }

  beginFile(): void {
    this.recorder.timeline.beginFile();
    this.early ??= [];
  }

  banner(facts: VmFacts): void {
    if (!this.expectsBanner) {
      this.flush();
      this.beforeBanner ??= { ...this.clock.now };
      this.clock.reset();
      this.early = [];
    }
    this.expectsBanner = false;
    this.recorder.timeline.describe(facts);
  }

  /** Call before an event is recorded, while the clock shows its stamp. */
  begin(): void {
    this.expectsBanner = false;
    if (this.line.number === 1) this.openingDigits = /^\d+(?=[.,]\d+: )/.exec(utf8.text)?.[0].length ?? 0;
    else if (this.openingDigits > 0) this.restoreCutDigits();
    if (this.beforeBanner) this.startVm(this.beforeBanner);
    if (this.early) this.flush();
  }

  concurrent(kind: string, ms: number, collector: string): void {
    this.begin();
    this.recorder.concurrent(this.endingNow(this.strings.idOf(kind), ms));
    this.recorder.timeline.dataset.facts.collector = collector;
  }

  safepoint(ms: number, reachMs: number): void {
    if (this.early && !this.clock.fresh && this.early.length < MAX_EARLY_SAFEPOINTS) {
      this.early.push({ head: copyOfHead(this.endingNow(NO_STRING, ms)), reachMs });
      return;
    }
    this.begin();
    this.recorder.safepoint(this.endingNow(NO_STRING, ms), reachMs);
  }

  flush(): void {
    const { now } = this.clock;
    for (const { head, reachMs } of this.early ?? []) {
      const msLater = msBetween(head.stamp, now);
      if (Number.isNaN(msLater)) head.stamp = now;
      if (!(msLater < -STAMP_ERROR_MS)) this.recorder.safepoint(head, reachMs);
    }
    this.early = null;
  }

  private endingNow(kind: number, ms: number): EventHead {
    const { head, clock } = this;
    head.gcId = clock.fresh ? clock.gcId : -1;
    head.duration = ms;
    head.kind = kind;
    head.line = this.line.number;
    clock.fresh = false;
    return head;
  }

  /** A date on the second event shows that the first was cut. Its uptime is then the latest that ends in its digits. */
  private restoreCutDigits(): void {
    const { now } = this.clock;
    const { dataset } = this.recorder.timeline;
    const unitMs = 1000 * 10 ** this.openingDigits;
    this.openingDigits = 0;
    if (dataset.clock !== 'uptime' || Number.isNaN(now.wall)) return;
    const lostMs = Math.floor((now.uptime + STAMP_ERROR_MS - dataset.to) / unitMs) * unitMs;
    if (lostMs > 0) dataset.shift(lostMs);
  }

  private startVm(before: Stamp): void {
    const { now } = this.clock;
    this.beforeBanner = null;
    const isLate = now.uptime > LATEST_FIRST_RECORD_MS;
    const uptimeZeroMoved = Math.abs(now.wall - now.uptime - (before.wall - before.uptime));
    const goesOn =
      now.uptime >= before.uptime && (Number.isNaN(uptimeZeroMoved) ? isLate : uptimeZeroMoved < SAME_VM_MS);
    if (goesOn) return;
    const start = emptyStamp();
    copyStamp(now, start, isLate ? 0 : -(now.uptime || 0));
    this.recorder.timeline.beginVm(start);
  }
}
