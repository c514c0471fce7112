import { Dataset, type VmFacts } from '../model/dataset';
import type { Source } from '../model/source';
import { NO_STRING } from '../model/strings';
import type { EventTable, EventTableName, Tables } from '../model/tables';
import { DRIFT_MS, type Stamp } from '../model/time';
import { clockOf, fingerprintOf, isPossible, timeOn, type EventHead } from './event-head';
import { Replays } from './replays';

/** What `Timeline.add` returns for an event that it has seen before, or that cannot be. */
export const REPLAYED = -1;

/** The name of an empty file that stands in a recording where lines may be missing. */
export const LOST_LINES = '(lines may be missing)';

/** Stamps of different threads cross by less than this. */
const JITTER_MS = 1000;
/** An uptime that goes further back than this, or to under half, is another VM's. */
const LONGEST_STEP_BACK_MS = 60_000;
/**
 * Places a reader's events in time. It drops replayed events, and starts a new dataset at a restart
 * or a jump of the clock, so that every table stays sorted.
 */
export class Timeline {
  private current: Dataset | null = null;
  private readonly datasets: Dataset[] = [];
  private nextFacts: VmFacts | null = null;
  private vmStart: Stamp | null = null;
  private idsFell = false;
  private lastUptime = NaN;
  /** The latest wall clock in the datasets before the current one. */
  private earlierUntil = -Infinity;
  /** How many of the source's files have been checked for `LOST_LINES`. */
  private checkedFiles = 0;
  private readonly replays = new Replays();

  constructor(
    private readonly format: string,
    private readonly source: Source,
    /** What holds for every VM that writes this format. */
    private readonly givenFacts: VmFacts = {},
  ) {}

  /** Where the last event went. Asking for it marks the source as holding this format. */
  get dataset(): Dataset {
    return this.current ?? this.openDataset();
  }

  get tables(): Tables {
    return this.dataset.tables;
  }

  /** Facts hold from the next event on, which may be the first of another VM. */
  describe(facts: VmFacts): void {
    if (this.dataset.clock === null) Object.assign(this.dataset.facts, facts);
    else this.nextFacts = { ...this.nextFacts, ...facts };
  }

  /** The log says that a VM starts here. */
  beginVm(stamp: Stamp): void {
    if (isPossible(stamp, 0)) this.vmStart = { ...stamp };
  }

  /** GC ids went back: the next event is a replay, or else of another VM. */
  noteFallingIds(): void {
    this.idsFell = true;
  }

  beginFile(): void {
    this.replays.beginFile(this.current !== null);
  }

  /** Withdraws all that was added, for a reader that must start over. */
  discard(): void {
    for (const dataset of this.datasets) this.source.datasets.splice(this.source.datasets.indexOf(dataset), 1);
  }

  /** Adds a row to `tables[name]`, fills the shared columns and returns its index, or `REPLAYED`. */
  add(name: EventTableName, head: EventHead): number {
    if (!isPossible(head.stamp, head.duration)) {
      this.source.problems.add('has events with impossible times, which were left out');
      return REPLAYED;
    }
    let dataset = this.dataset;
    if (dataset.clock === 'uptime' && head.stamp.wall > 0 && head.stamp.uptime >= this.lastUptime && !this.vmStart) {
      dataset.adoptWallClock(head.stamp);
    }
    let table: EventTable = dataset.tables[name];
    let end = timeOn(dataset, table, head.stamp);

    const movesOn = table.length > 0 && end > table.columns.end[table.length - 1];
    const { wall, uptime } = head.stamp;
    const clocksAgree = !(uptime < this.lastUptime || wall - uptime > dataset.to || wall <= this.earlierUntil);
    if (!movesOn || !clocksAgree || this.vmStart || this.idsFell || this.replays.expected) {
      if (this.isReplay(name, head)) {
        this.replays.expected = true;
        this.idsFell = false;
        this.vmStart = this.nextFacts = null;
        return REPLAYED;
      }
      dataset = this.datasetFor(table, head, end);
      table = dataset.tables[name];
      end = timeOn(dataset, table, head.stamp);
      if (table.length > 0) end = Math.max(end, table.columns.end[table.length - 1]);
      this.replays.expected = this.idsFell = false;
    }
    if (this.checkedFiles !== this.source.files.length) this.noteLoss(name, head, end);
    if (this.nextFacts) {
      Object.assign(dataset.facts, this.nextFacts);
      this.nextFacts = null;
    }

    const start = dataset.clock === 'order' ? end : end - (head.duration || 0);
    if (start < dataset.from) dataset.from = start;
    if (end > dataset.to) dataset.to = end;
    if (uptime >= 0) this.lastUptime = uptime;
    if (dataset.clock === 'wall' && Math.abs(wall - uptime - dataset.uptimeZero) > DRIFT_MS) {
      dataset.uptimeZero = wall - uptime;
    }
    return addRow(table, head, end);
  }

  /** Adds what a pause of the current dataset says of itself, which needs no placing and is no replay. */
  addToPause(name: EventTableName, head: EventHead, pause: number): number {
    const { tables } = this;
    const table: EventTable = tables[name];
    const end = tables.pauses.columns.end[pause];
    return addRow(table, head, table.length > 0 ? Math.max(end, table.columns.end[table.length - 1]) : end);
  }

  /** Adds a gap before the first event after lost lines, unless a restart or the GC ids show that none is missing. */
  private noteLoss(name: EventTableName, { gcId, duration, line }: EventHead, end: number): void {
    const { tables, to: since, clock } = this.dataset;
    const lastIdOf = ({ columns, length }: EventTable): number => (length > 0 ? columns.gcId[length - 1] : -1);
    const lastId = Math.max(lastIdOf(tables.pauses), lastIdOf(tables.concurrent));
    if (lastId >= 0 && gcId < 0 && name !== 'gaps') return;
    const isMarked = this.source.files.slice(this.checkedFiles).some((file) => file.name === LOST_LINES);
    this.checkedFiles = this.source.files.length;
    const start = clock === 'order' ? end : end - duration;
    if (!isMarked || name === 'gaps' || !(start > since && since > -Infinity)) return;
    if (lastId >= 0 && gcId <= lastId + 1) return;
    const row = tables.gaps.add();
    const { columns } = tables.gaps;
    columns.end[row] = start;
    columns.duration[row] = start - since;
    columns.kind[row] = NO_STRING;
    columns.gcId[row] = -1;
    columns.line[row] = line;
  }

  private isReplay(name: EventTableName, head: EventHead): boolean {
    const { replays } = this;
    const clock = clockOf(head.stamp);
    if (clock === 'order') return replays.continuesIn(this.tables[name], head);
    // Without a wall clock, a VM that starts again within a file is another VM.
    if (clock === 'uptime' && this.vmStart && !replays.expected) return false;
    // Uptimes of earlier lives can recur by chance, so they count only where files can overlap.
    if (!(head.stamp.wall <= this.earlierUntil || replays.expected)) return replays.isIn(this.dataset, name, head);
    return this.datasets.some((dataset) => replays.isIn(dataset, name, head));
  }

  /** The dataset for a new event that would end at `end` in `table` of the current one. */
  private datasetFor(table: EventTable, head: EventHead, end: number): Dataset {
    let dataset = this.dataset;
    // A recording's reader sets the clock before the first event.
    if (dataset.clock !== null && dataset.to > -Infinity) {
      const lastEnd = table.length > 0 ? table.columns.end[table.length - 1] : NaN;
      const restarted = this.vmStart !== null || this.idsFell || this.uptimeRestarted(table, head, lastEnd);
      const jumped = dataset.clock === 'wall' && end < lastEnd - JITTER_MS;
      if (restarted || jumped || Number.isNaN(end)) {
        const before = dataset;
        dataset = this.openDataset();
        dataset.followsRestart = restarted && !(before.clock === 'wall' && jumped);
        if (!restarted) Object.assign(dataset.facts, before.facts);
      }
    }
    if (dataset.clock === null) this.startClock(dataset, head.stamp);
    return dataset;
  }

  private uptimeRestarted(table: EventTable, { stamp: { wall, uptime }, gcId }: EventHead, lastEnd: number): boolean {
    const { dataset } = this;
    if (gcId >= 0 && gcId === table.columns.gcId[table.length - 1] + 1) return false;
    const fellFrom = (last: number): boolean => uptime < last / 2 || uptime < last - LONGEST_STEP_BACK_MS;
    // Old logs print records of different kinds out of order, so without a wall clock only one table can tell.
    if (dataset.clock !== 'wall') return fellFrom(lastEnd);
    const startedAt = wall - uptime;
    return (
      startedAt > dataset.to + DRIFT_MS ||
      (fellFrom(this.lastUptime) && Math.abs(startedAt - dataset.uptimeZero) > DRIFT_MS)
    );
  }

  private startClock(dataset: Dataset, stamp: Stamp): void {
    dataset.clock = clockOf(stamp);
    dataset.zoneMinutes = stamp.zoneMinutes;
    dataset.uptimeZero = dataset.clock === 'uptime' ? 0 : stamp.wall - stamp.uptime;
    if (this.vmStart && dataset.clock !== 'order') {
      const start = dataset.clock === 'wall' ? this.vmStart.wall : this.vmStart.uptime;
      if (!Number.isNaN(start)) dataset.from = start;
    }
    this.vmStart = null;
  }

  private openDataset(): Dataset {
    if (this.current?.clock === 'wall') this.earlierUntil = Math.max(this.earlierUntil, this.current.to);
    this.current = new Dataset(this.format);
    Object.assign(this.current.facts, this.givenFacts);
    this.datasets.push(this.current);
    this.source.datasets.push(this.current);
    return this.current;
  }
}

function addRow(table: EventTable, head: EventHead, end: number): number {
  const row = table.add();
  const columns = table.columns;
  columns.end[row] = end;
  columns.duration[row] = head.duration;
  columns.kind[row] = head.kind;
  columns.gcId[row] = head.gcId;
  columns.line[row] = head.line;
  columns.fingerprint[row] = fingerprintOf(head);
  return row;
}
