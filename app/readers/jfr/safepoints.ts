import type { Event } from './event';
import { Track, type Lanes } from './lanes';

/** The events of one safepoint, which come in the order of their ends. Settings decide which a recording has. */
class Safepoint {
  hasEnded = false;
  private start = Infinity;
  /** Of the event that starts first. */
  private firstMs = NaN;
  private end = NaN;
  private line = 0;
  private beginningMs = NaN;
  private isSynchronized = false;
  private reachedAt = NaN;
  private operation: string | null = null;

  add(event: Event): void {
    const { name, start, end, duration } = event;
    if (start < this.start) {
      this.start = start;
      this.firstMs = duration;
    }
    this.end = end;
    this.line = event.line;
    // An operation can run others inside it, which end first.
    if (name === 'ExecuteVMOperation') this.operation = event.text('operation');
    else if (name === 'SafepointEnd') this.hasEnded = true;
    else if (name === 'SafepointBegin') {
      if (Number.isNaN(this.beginningMs)) this.beginningMs = duration;
    } else if (!this.isSynchronized) {
      this.isSynchronized = true;
      // Up to JDK 12, threads that still run after the synchronization are awaited in the rest of the beginning.
      if (!(event.number('runningThreadCount') > 0)) this.reachedAt = end;
    }
  }

  publish(lanes: Lanes): void {
    const { start, end, line, beginningMs, reachedAt, operation } = this;
    if (Number.isNaN(beginningMs) && operation === null) return;
    const head = lanes.headOf({ end, duration: Math.max(this.firstMs, end - start), line }, operation ?? '');
    lanes
      .recorderFor(Track.safepoints, head)
      .safepoint(head, Number.isNaN(reachedAt) ? beginningMs : reachedAt - start);
  }
}

/** Joins the events of each safepoint. */
export class Safepoints {
  private readonly open = new Map<number, Safepoint>();
  /** The id of the last event of this batch. */
  private latestId = NaN;

  add(event: Event): void {
    const id = (this.latestId = event.id);
    if (Number.isNaN(id)) return;
    let safepoint = this.open.get(id);
    if (!safepoint) this.open.set(id, (safepoint = new Safepoint()));
    safepoint.add(event);
  }

  /** Unless `isFinal`, the batch's last safepoint waits for parts that the next may bring. */
  publish(lanes: Lanes, isFinal: boolean): void {
    const latest = this.open.get(this.latestId);
    const waiting = isFinal || latest?.hasEnded ? undefined : latest;
    for (const safepoint of this.open.values()) if (safepoint !== waiting) safepoint.publish(lanes);
    this.open.clear();
    if (waiting) this.open.set(this.latestId, waiting);
    this.latestId = NaN;
  }
}
