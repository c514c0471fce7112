import { microstates } from '../../../model/schedulers';
import type { EventTableName } from '../../../model/tables';
import type { Stamp } from '../../../model/time';
import { textOf, type Line, type ReaderContext, type TextReader, type Verdict } from '../../reader';
import { REPLAYED, Timeline } from '../../timeline';
import { withBlindSpots } from './blind-spots';
import { describeTable, waitersAt } from './ets';
import { Suspects, type Suspect } from './suspects';
import { LINE_START, lineOf, parseLine, type LockReading, type Reading, type Readings } from './tick';

export const FORMAT_NAME = 'beam-samples';
const PAUSE_KINDS = { long_gc: 'Long GC', long_schedule: 'Long schedule' } as const;
const GAP_KINDS = { restart: 'the node was down', disconnection: 'the connection was lost' } as const;

type LockWait = Suspect & Partial<Pick<LockReading, 'tries' | 'collisions' | 'waitMs'>>;

/** The samples of an attached node. Each line stands alone, but for the release and zone that the first one gives. */
export class SampleReader implements TextReader {
  private timeline: Timeline;
  private suspects = new Suspects();
  private zoneMinutes = 0;
  private line = 0;
  private readings: Readings = {};

  constructor(private readonly context: ReaderContext) {
    this.timeline = new Timeline(FORMAT_NAME, context.source);
  }

  read(line: Line): Verdict {
    if (!line.text.startsWith(LINE_START, line.start)) return 'unread';
    const readings = parseLine(textOf(line));
    if (readings === 'newer') this.context.source.problems.add('has samples taken by a newer Stallsight');
    if (readings === 'newer' || !readings) return 'unread';
    this.readings = readings;
    this.line = line.number;

    const { attached, schedulers, pauses, mailboxes, locks, signs } = readings;
    if (attached) this.beginConnection(attached);
    if (locks || signs) this.useLockMethod(locks !== undefined);
    if (schedulers) this.addSchedulers(schedulers);
    if (signs) this.addBlockedShare(signs);
    if (pauses) this.addPauses(pauses);
    if (mailboxes) this.addMailboxes(mailboxes);
    if (locks) this.addLocks(locks, locks.waits.map(measuredWait));
    else if (signs) this.addLocks(signs, this.suspects.in(signs));

    const { facts } = this.timeline.dataset;
    facts.runtime = 'BEAM';
    facts.blindSpots = withBlindSpots(facts.blindSpots, readings);
    if (locks?.treeChanged) facts.unseenWaits = 'ordered_set';
    if (pauses?.thresholdMs) facts.processPauseThresholdMs = pauses.thresholdMs;
    return 'known';
  }

  /** Only declared fields, whatever else the line held. */
  shareable(): string {
    return lineOf(this.readings);
  }

  private beginConnection({ at, release, zoneMinutes, after }: Reading<'attached'>): void {
    this.zoneMinutes = zoneMinutes;
    this.suspects = new Suspects();
    const lastHeard = this.timeline.dataset.to;
    if (after && Number.isFinite(lastHeard) && at > lastHeard) this.add('gaps', at, at - lastHeard, GAP_KINDS[after]);
    if (after === 'restart') {
      // Not `beginVm`, which waits for an event: facts about the new VM come before its first.
      this.timeline = new Timeline(FORMAT_NAME, this.context.source);
      this.timeline.dataset.followsRestart = true;
    }
    this.timeline.dataset.facts.version = release;
  }

  /** A dataset's locks are all counted or all uncounted, so a change of the node's lcnt mask begins another. */
  private useLockMethod(countsLocks: boolean): void {
    const { facts } = this.timeline.dataset;
    if (facts.countsLocks === !countsLocks) {
      this.timeline = new Timeline(FORMAT_NAME, this.context.source);
      this.timeline.describe({ ...facts });
    }
    this.timeline.dataset.facts.countsLocks = countsLocks;
  }

  private addSchedulers({ at, ms, threads }: Reading<'schedulers'>): void {
    const sample = this.add('schedulerSamples', at, ms);
    if (sample === REPLAYED) return;
    const { schedulerSamples, schedulers } = this.timeline.tables;
    schedulerSamples.columns.firstLine[sample] = this.line;
    schedulerSamples.columns.firstDetail[sample] = schedulers.length;
    schedulerSamples.columns.detailCount[sample] = threads.length;
    for (const [type, worker, utilisation, queueLength, states] of threads) {
      const row = schedulers.add();
      const { columns } = schedulers;
      columns.type[row] = this.context.strings.idOf(type);
      columns.worker[row] = worker;
      columns.utilisation[row] = utilisation ?? NaN;
      columns.queueLength[row] = queueLength ?? NaN;
      columns.unaccounted[row] = Number(!states);
      states?.forEach((share, index) => (columns[microstates[index]][row] = share));
    }
  }

  /** It holds for each sample that lies mostly in its interval, so that a slow reading weighs as much as it covers. */
  private addBlockedShare({ at, ms, blockedShare }: Reading<'signs'>): void {
    const { length, columns } = this.timeline.tables.schedulerSamples;
    const middleOf = (sample: number): number => columns.end[sample] - columns.duration[sample] / 2;
    for (let sample = length - 1; sample >= 0 && middleOf(sample) > at - ms; sample--)
      if (middleOf(sample) <= at) columns.blockedShare[sample] = blockedShare ?? NaN;
  }

  private addPauses({ events }: Reading<'pauses'>): void {
    for (const { at, ms, event, process } of events) {
      const row = this.add('threadPauses', at, ms, PAUSE_KINDS[event]);
      if (row !== REPLAYED) this.timeline.tables.threadPauses.columns.thread[row] = this.context.strings.idOf(process);
    }
  }

  private addMailboxes({ at, longest }: Reading<'mailboxes'>): void {
    for (const { process, messages } of longest) {
      const row = this.add('mailboxes', at, 0, process);
      if (row !== REPLAYED) this.timeline.tables.mailboxes.columns.messages[row] = messages;
    }
  }

  private addLocks({ at, ms }: { at: number; ms: number }, waits: LockWait[]): void {
    const sample = this.add('lockSamples', at, ms);
    if (sample === REPLAYED) return;
    const { strings } = this.context;
    const { lockSamples, lockWaits } = this.timeline.tables;
    lockSamples.columns.firstLine[sample] = this.line;
    lockSamples.columns.firstDetail[sample] = lockWaits.length;
    lockSamples.columns.detailCount[sample] = waits.length;
    for (const wait of waits) {
      const row = lockWaits.add();
      const { columns } = lockWaits;
      columns.name[row] = strings.idOf(wait.name);
      columns.id[row] = strings.idOf(wait.table ?? '');
      columns.about[row] = strings.idOf(wait.about);
      columns.suspected[row] = Number(wait.waitMs === undefined);
      columns.tries[row] = wait.tries ?? NaN;
      columns.collisions[row] = wait.collisions ?? NaN;
      columns.waitMs[row] = wait.waitMs ?? NaN;
    }
  }

  private add(table: EventTableName, at: number, duration: number, kind = ''): number {
    const stamp = this.stampAt(at);
    const kindId = this.context.strings.idOf(kind);
    return this.timeline.add(table, { stamp, duration, kind: kindId, gcId: -1, line: this.line, detail: at });
  }

  /** Without the node's uptime, which a JVM's log in the same run could take for its own. */
  private stampAt(wall: number): Stamp {
    return { wall, zoneMinutes: this.zoneMinutes, uptime: NaN };
  }
}

function measuredWait(lock: LockReading): LockWait {
  return { ...lock, about: describeTable(lock.facts, lock.namesakes, waitersAt(lock.sites ?? [])) };
}
