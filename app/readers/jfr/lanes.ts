import type { Dataset, VmFacts } from '../../model/dataset';
import type { StringId } from '../../model/strings';
import type { EventTable, EventTableName } from '../../model/tables';
import type { Range } from '../../model/time';
import { GcRecorder } from '../gc/recorder';
import type { ReaderContext } from '../reader';
import type { EventHead } from '../event-head';

/** Tables whose rows are added together. */
export const Track = { collections: 0, concurrent: 1, safepoints: 2, stalls: 3 } as const;
type TrackId = (typeof Track)[keyof typeof Track];

export const NO_GC_ID = -1;

/** A row that is later than this gets another lane. The others are moved up. */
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

  constructor(
    private readonly context: ReaderContext,
    readonly covered: Range,
    private readonly zoneMinutes: number,
    followsRestart: boolean,
  ) {
    this.openLane().recorder.timeline.dataset.followsRestart = followsRestart;
  }

  /** `detail` tells the event from others of the same kind and duration. */
  headOf(end: number, duration: number, line: number, kind: StringId, gcId = NO_GC_ID, detail = 0): EventHead {
    const stamp = { wall: end, uptime: end - this.uptimeZero, zoneMinutes: this.zoneMinutes };
    return { stamp, duration, kind, gcId, line, detail };
  }

  /** Where the row with this head is in order. */
  recorderFor(track: TrackId, { stamp, line }: EventHead): GcRecorder {
    let index = 0;
    let lane = this.lanes[0];
    while (!(stamp.wall >= lane.ends[track] - LATE_MS && line >= lane.lines[track]) && ++index < MAX_LANES)
      lane = this.laneAt(index);
    lane.ends[track] = Math.max(lane.ends[track], stamp.wall);
    lane.lines[track] = line;
    return lane.recorder;
  }

  /** Likewise for rows that are written without a `Timeline`, and whose lines always ascend. */
  datasetFor(name: EventTableName, end: number): Dataset {
    let index = 0;
    let { timeline } = this.lanes[0].recorder;
    while (end < lastEndOf(timeline.tables[name]) - LATE_MS && ++index < MAX_LANES)
      timeline = this.laneAt(index).recorder.timeline;
    return timeline.dataset;
  }

  get main(): Dataset {
    return this.lanes[0].recorder.timeline.dataset;
  }

  /** A recording without rows is evidence too: nothing happened in the time that it covers. */
  settle(facts: VmFacts): void {
    const dataset = this.main;
    dataset.from = Math.min(dataset.from, this.covered.from);
    dataset.to = Math.max(dataset.to, this.covered.to);
    for (const { recorder } of this.lanes) {
      recorder.timeline.dataset.uptimeZero = this.uptimeZero;
      Object.assign(recorder.timeline.dataset.facts, facts);
    }
  }

  private laneAt(index: number): Lane {
    return this.lanes.at(index) ?? this.openLane();
  }

  private openLane(): Lane {
    const tracks = Object.keys(Track).length;
    const recorder = new GcRecorder('jfr', this.context);
    recorder.timeline.dataset.clock = 'wall';
    recorder.timeline.dataset.zoneMinutes = this.zoneMinutes;
    const lane = { recorder, ends: new Float64Array(tracks), lines: new Float64Array(tracks) };
    this.lanes.push(lane);
    return lane;
  }
}

function lastEndOf({ columns, length }: EventTable): number {
  return length > 0 ? columns.end[length - 1] : -Infinity;
}
