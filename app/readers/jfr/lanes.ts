import type { VmFacts } from '../../model/dataset';
import type { StringId } from '../../model/strings';
import type { Range } from '../../model/time';
import { GcRecorder } from '../gc/recorder';
import type { ReaderContext } from '../reader';
import type { EventHead } from '../timeline';
import type { Event } from './value';

/** Tables whose rows are added together. */
export const Track = { collections: 0, concurrent: 1, safepoints: 2, stalls: 3, waits: 4, regions: 5 } as const;
type TrackId = (typeof Track)[keyof typeof Track];

export const NO_GC_ID = -1;

/** A row that is later than this gets another lane. `Timeline` moves the others up. */
const LATE_MS = 1;
const MAX_LANES = 8;

interface Lane {
  recorder: GcRecorder;
  /** By track, of its last row. */
  ends: Float64Array;
  lines: Float64Array;
}

/**
 * The datasets for one unbroken stretch of one JVM's recording. JFR writes the pauses and phases of a
 * concurrent cycle when the cycle ends, which can be chunks after younger rows were added. Tables are
 * sorted and append-only, so a late row keeps its true time by going to a dataset beside the first.
 */
export class Lanes {
  /** Where uptime 0 lies on the wall clock, or NaN. */
  uptimeZero = NaN;
  private readonly lanes: Lane[] = [];
  private readonly reusedHead: EventHead;

  constructor(
    private readonly context: ReaderContext,
    readonly covered: Range,
    zoneMinutes: number,
    followsRestart: boolean,
  ) {
    const stamp = { wall: NaN, uptime: NaN, zoneMinutes };
    this.reusedHead = { stamp, duration: NaN, kind: 0, gcId: NO_GC_ID, line: 0, detail: 0 };
    this.openLane().recorder.timeline.dataset.followsRestart = followsRestart;
  }

  /** The object is reused. `detail` tells the event from others of the same kind and duration. */
  head(end: number, duration: number, line: number, kind: StringId, gcId: number, detail: number): EventHead {
    const head = this.reusedHead;
    head.stamp.wall = end;
    head.stamp.uptime = end - this.uptimeZero;
    head.duration = duration;
    head.line = line;
    head.kind = kind;
    head.gcId = gcId;
    head.detail = detail;
    return head;
  }

  headOf({ end, duration, line }: Event, kind: string, gcId = NO_GC_ID, detail = 0): EventHead {
    return this.head(end, duration, line, this.context.strings.idOf(kind), gcId, detail);
  }

  /** Where the row with this head is in order. */
  recorderFor(track: TrackId, { stamp, line }: EventHead): GcRecorder {
    let index = 0;
    let lane = this.lanes[0];
    while ((stamp.wall < lane.ends[track] - LATE_MS || line < lane.lines[track]) && ++index < MAX_LANES)
      lane = this.lanes[index] ?? this.openLane();
    if (stamp.wall > lane.ends[track]) lane.ends[track] = stamp.wall;
    lane.lines[track] = line;
    return lane.recorder;
  }

  /** A recording without rows is evidence too: nothing happened in the time that it covers. */
  settle(facts: VmFacts): void {
    const { dataset } = this.lanes[0].recorder.timeline;
    dataset.clock = 'wall';
    dataset.zoneMinutes = this.reusedHead.stamp.zoneMinutes;
    dataset.from = Math.min(dataset.from, this.covered.from);
    dataset.to = Math.max(dataset.to, this.covered.to);
    for (const { recorder } of this.lanes) {
      recorder.timeline.dataset.uptimeZero = this.uptimeZero;
      Object.assign(recorder.timeline.dataset.facts, facts);
    }
  }

  private openLane(): Lane {
    const tracks = Object.keys(Track).length;
    const recorder = new GcRecorder('jfr', this.context);
    const lane = { recorder, ends: new Float64Array(tracks), lines: new Float64Array(tracks) };
    this.lanes.push(lane);
    return lane;
  }
}
