import { entryOf } from '../maps';
import type { Cell } from './rows';

/** One of a track's threads, and where its last slice ends. */
interface Lane {
  tid: number;
  endUs: number;
}

/** Writes the events of one process in a trace. Each event but the first begins with its comma. */
export class TraceProcess {
  private readonly pid: number;
  private readonly tracks = new Map<string, Lane[]>();

  /** Perfetto knows a thread by its id alone, so `newId` serves the whole trace. */
  constructor(
    private readonly origin: number,
    private readonly newId: () => number,
  ) {
    this.pid = newId();
  }

  named(name: string): string {
    return `\n${JSON.stringify({ cat: 'stallsight', ph: 'M', name: 'process_name', pid: this.pid, args: { name } })}`;
  }

  slice(track: string, name: string, start: number, ms: number, args: Record<string, Cell>): string {
    const [ts, dur] = [this.microsecondsAt(start), Math.round(ms * 1000)];
    return this.onTrack(track, ts, dur, (tid) => ({ ph: 'X', name, ts, dur, pid: this.pid, tid, args }));
  }

  instant(track: string, name: string, time: number): string {
    const ts = this.microsecondsAt(time);
    return this.onTrack(track, ts, 0, (tid) => ({ ph: 'i', s: 't', name, ts, pid: this.pid, tid }));
  }

  /** Each known value is a track, named by `name` and its key. */
  counter(name: string, time: number, values: Record<string, number | null>): string {
    const known = Object.entries(values).filter(([, value]) => value !== null);
    if (known.length === 0) return '';
    return event({ ph: 'C', name, ts: this.microsecondsAt(time), pid: this.pid, args: Object.fromEntries(known) });
  }

  /** Perfetto drops what lies before zero. */
  private microsecondsAt(time: number): number {
    return Math.max(0, Math.round((time - this.origin) * 1000));
  }

  /** The slices of a thread may not cross, so one that would goes on another thread of the same name. */
  private onTrack(track: string, ts: number, dur: number, eventOn: (tid: number) => object): string {
    const lanes = entryOf(this.tracks, track, () => []);
    let lane = lanes.find(({ endUs }) => endUs <= ts);
    let declaration = '';
    if (!lane) {
      lanes.push((lane = { tid: this.newId(), endUs: 0 }));
      declaration = event({ ph: 'M', name: 'thread_name', pid: this.pid, tid: lane.tid, args: { name: track } });
    }
    lane.endUs = ts + dur;
    return declaration + event(eventOn(lane.tid));
  }
}

function event(fields: object): string {
  return `,\n${JSON.stringify(fields)}`;
}
