import { NO_GC_ID, Track, type Lanes } from './lanes';
import { asNumber, asText, type Event } from './value';

/** Joins the events of each safepoint. Settings decide which of them a recording has. */
export class Safepoints {
  private readonly open = new Map<number, Event[]>();
  /** The id of the last event of this batch. */
  private latestId = NaN;

  add(event: Event): void {
    this.latestId = asNumber(event.fields.safepointId);
    const parts = this.open.get(this.latestId);
    if (parts) parts.push(event);
    else this.open.set(this.latestId, [event]);
  }

  /** Unless `isFinal`, the batch's last safepoint waits for parts that the next may bring. */
  publish(lanes: Lanes, isFinal: boolean): void {
    for (const [id, parts] of this.open) {
      if (id === this.latestId && !isFinal && !parts.some(({ name }) => name === 'SafepointEnd')) continue;
      this.open.delete(id);
      if (!Number.isNaN(id)) publishSafepoint(lanes, parts);
    }
    this.latestId = NaN;
  }
}

/** `parts` are in the order of their ends. */
function publishSafepoint(lanes: Lanes, parts: readonly Event[]): void {
  const begin = parts.find(({ name }) => name === 'SafepointBegin');
  const synchronization = parts.find(({ name }) => name === 'SafepointStateSynchronization');
  // An operation can run others inside it, which end first.
  const operation = parts.findLast(({ name }) => name === 'ExecuteVMOperation');
  if (!begin && !operation) return;

  const last = parts[parts.length - 1];
  const first = parts.reduce((a, b) => (b.start < a.start ? b : a));
  const duration = Math.max(first.duration, last.end - first.start);
  // Up to JDK 12, threads that still run after the synchronization are awaited in the rest of the beginning.
  const isReached = synchronization && !(asNumber(synchronization.fields.runningThreadCount) > 0);
  const reachMs = isReached ? synchronization.end - first.start : (begin?.duration ?? NaN);
  const head = lanes.headOf({ ...last, duration }, asText(operation?.fields.operation), NO_GC_ID);
  lanes.recorderFor(Track.safepoints, head).safepoint(head, reachMs);
}
