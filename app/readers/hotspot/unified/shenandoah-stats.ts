import { NO_STRING, type StringId } from '../../../model/strings';
import { workerFigureOf } from '../../gc/collection';
import { PhaseList } from '../../gc/phase-list';
import { NO_PAUSE } from '../../gc/recorder';
import { numberAt, numbers } from '../../text/numbers';
import type { Match } from '../../text/sample';
import { copyOfHead, type EventHead } from '../../event-head';
import { looseRule, type Action, type LogState, type Rule } from './log-state';
import { slotsOfRow } from './number-rows';

const NAME = String.raw`(?<indent> *)(?<name>(?:[A-Z]+: )?[A-Z<][\w </>:&,-]*?)(?: \((?<scope>[GN])\))? +`;
/** A block follows its cycle, whose pauses are among this many of the latest. */
const PAUSES_PER_CYCLE = 8;
const US_PER_MS = 1000;

interface Row {
  name: string;
  nameId: StringId;
  depth: number;
  /** "Init Mark" for a row that is a whole pause. */
  pauseKind: string | null;
  gross: boolean;
}

/**
 * Shenandoah's `gc+stats`: a block after each cycle, and totals at exit. Neither has GC ids, and both
 * describe pauses that were logged already, so they never add one.
 */
export class ShenandoahStats {
  private pause = NO_PAUSE;
  private readonly phases = new PhaseList();
  private job: { head: EventHead; workerMs: number[]; pause: number } | null = null;
  /** At exit, the row in `lifeTotals` of the pause kind whose parts are being listed. */
  private totalsRow = -1;

  constructor(private readonly log: LogState) {
    log.beforeVm.push(() => this.finish());
  }

  rules(): Rule[] {
    return [
      looseRule(
        String.raw`${NAME}(?<us>#) us(?<parallel>, parallelism: +#x)?(?:, workers \(us\):(?<workers>[-\d, ]*))?`,
        (match) => this.planCycleRow(match),
      ),
      looseRule(
        String.raw`${NAME}= +# s \(a = +(?<average>#) us\) \(n = +#\) \(lvls, us = +#, +#, +#, +#, +(?<max>#)\)`,
        (match) => this.planExitRow(match),
      ),
      looseRule('Allocation pacing accrued:', () => () => this.finish()),
    ];
  }

  finish(): void {
    this.finishJob();
    if (this.pause !== NO_PAUSE && this.phases.length > 0) this.log.recorder.phases(this.pause, this.phases);
    this.pause = NO_PAUSE;
    this.phases.length = 0;
  }

  private rowOf(match: Match): Row {
    const name = match.text('name');
    const isPause = match.text('scope') !== '' && name.startsWith('Pause ');
    return {
      name,
      nameId: this.log.strings.idOf(name),
      depth: match.text('indent').length / 2,
      pauseKind: isPause ? name.slice('Pause '.length).replace('Full GC', 'Full') : null,
      gross: match.text('scope') === 'G',
    };
  }

  private planCycleRow(match: Match): Action {
    const { log } = this;
    const row = this.rowOf(match);
    const slot = match.slot('us');
    const startsJob = match.slot('parallel') >= 0;
    // "CMR: Thread Roots" and the like are sums over workers, not wall time.
    const isWorkerSum = /^[A-Z]+: /.test(row.name);
    const workerSlots = slotsOfRow(match.peek('workers').replaceAll(',', ' '), match.slot('workers'));

    const readStage = (): void => {
      const ms = numbers[slot] / US_PER_MS;
      if (row.depth === 0) this.beginSection(row, ms);
      else {
        this.finishJob();
        this.phases.add(row.nameId, row.depth - 1, ms, log.line.number);
      }
      if (!startsJob) return;
      this.job = {
        head: copyOfHead(log.head(0, row.nameId), numbers[slot]),
        workerMs: [],
        pause: this.pause,
      };
    };
    return () => {
      if (!log.isInGcLog) return false;
      if (isWorkerSum) this.addWorkerTimes(workerSlots);
      else readStage();
      return true;
    };
  }

  private beginSection({ pauseKind, gross }: Row, ms: number): void {
    this.finish();
    const { recorder, strings } = this.log;
    if (pauseKind === null || recorder.lastPause === NO_PAUSE) return;
    const { columns, length } = recorder.timeline.tables.pauses;
    const times = gross ? columns.grossMs : columns.netMs;
    for (let pause = length - 1; pause >= Math.max(0, length - PAUSES_PER_CYCLE); pause--) {
      if (!strings.textOf(columns.kind[pause]).startsWith(pauseKind)) continue;
      if (!Number.isNaN(times[pause])) return;
      times[pause] = ms;
      this.pause = pause;
      return;
    }
  }

  private addWorkerTimes(slots: readonly number[]): void {
    const workerMs = this.job?.workerMs;
    if (!workerMs) return;
    slots.forEach((slot, worker) => {
      const ms = numberAt(slot) / US_PER_MS;
      workerMs[worker] = Number.isNaN(ms) ? (workerMs[worker] ?? NaN) : (workerMs[worker] || 0) + ms;
    });
  }

  private finishJob(): void {
    if (this.job)
      this.log.recorder.job(this.job.head, { work: workerFigureOf(this.job.workerMs) }, this.job.pause, true);
    this.job = null;
  }

  private planExitRow(match: Match): Action {
    const { recorder, strings } = this.log;
    const row = this.rowOf(match);
    const [averageSlot, maxSlot] = [match.slot('average'), match.slot('max')];
    const kind = strings.idOf(row.pauseKind ?? '');
    const isPart = row.depth === 1 && !/^[A-Z]+: /.test(row.name);

    return () => {
      this.finish();
      const totals = recorder.timeline.tables.lifeTotals;
      const continuesKind =
        this.totalsRow >= 0 &&
        this.totalsRow < totals.length &&
        (isPart || (!row.gross && totals.columns.kind[this.totalsRow] === kind));
      if (row.depth === 0 && row.pauseKind === null) this.totalsRow = -1;
      if (row.pauseKind === null && !(isPart && continuesKind)) return;

      const target = continuesKind && !isPart ? this.totalsRow : totals.add();
      if (!isPart) this.totalsRow = target;
      const { columns } = totals;
      const count = numbers[averageSlot + 1];
      columns.kind[target] = isPart ? columns.kind[this.totalsRow] : kind;
      columns.phase[target] = isPart ? row.nameId : NO_STRING;
      columns.count[target] = count;
      columns.line[target] = this.log.line.number;
      (row.gross ? columns.grossMs : columns.netMs)[target] = (numbers[averageSlot] * count) / US_PER_MS;
      if (!row.gross) columns.maxMs[target] = numbers[maxSlot] / US_PER_MS;
    };
  }
}
