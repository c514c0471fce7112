import type { Dataset } from '../model/dataset';
import { firstAtLeast } from '../model/table';
import type { EventTable, EventTableName } from '../model/tables';
import { fingerprintOf, timeOn, type EventHead } from './event-head';

/** A row's end may move up to that of its pause, so its replay can come a few rows early. */
const REPLAY_REACH = 8;
const ANONYMOUS_REACH = 500;

/** Recognises events that a log repeats, as where two rotated files overlap. */
export class Replays {
  /** From the start of a file, or a replayed event, until the first new event. */
  expected = false;
  private readonly cursors = new Map<EventTable, number>();

  beginFile(followsAnother: boolean): void {
    this.expected = followsAnother;
    this.cursors.clear();
  }

  /** Whether a dataset has a stamped event already. */
  isIn(dataset: Dataset, name: EventTableName, head: EventHead): boolean {
    const table: EventTable = dataset.tables[name];
    const { end, duration, fingerprint: fingerprints } = table.columns;
    const time = timeOn(dataset, table, head.stamp);
    const last = end[table.length - 1];
    // Without an id, two equal events can be logged in one millisecond.
    if (!(time < last || (time === last && (head.gcId >= 0 || this.expected)))) return false;
    const fingerprint = fingerprintOf(head);
    let reach = REPLAY_REACH;
    // An event at the table's end, as most are that come here, needs no search.
    let first = time < last ? firstAtLeast(end, table.length, time) : table.length;
    while (first > 0 && end[first - 1] === time) first--;
    for (let row = first; row < table.length && reach > 0; row++) {
      if (fingerprints[row] === fingerprint && end[row] - duration[row] <= time + 1) return true;
      if (end[row] > time) reach--;
    }
    return false;
  }

  /** Without stamps, an overlap between two files shows only as the same events in the same order. */
  continuesIn(table: EventTable, head: EventHead): boolean {
    if (!this.expected) return false;
    const { gcId, duration } = head;
    const fingerprint = fingerprintOf(head);
    const fingerprints = table.columns.fingerprint.subarray(0, table.length);
    const cursor = this.cursors.get(table) ?? 0;
    // Without an id there is only the duration, which recurs by chance in a long log, so look less far.
    const from =
      gcId < 0 && fingerprints[cursor] !== fingerprint ? Math.max(cursor, table.length - ANONYMOUS_REACH) : cursor;
    const row = fingerprints.indexOf(fingerprint, from);
    const found = row >= 0 && (gcId >= 0 || table.columns.duration[row] === duration);
    if (found) this.cursors.set(table, row + 1);
    return found;
  }
}
