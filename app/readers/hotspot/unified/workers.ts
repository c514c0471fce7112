import { noWorkerTimes, setWorkerFigure, type WorkerFigure, type WorkerTimes } from '../../gc/collection';
import { NO_SLOT, numberAt, numbers } from '../../text/numbers';
import type { Match } from '../../text/sample';
import { TERMINATION_HEADER, TerminationTable } from '../termination-table';
import { rule, type Action, type LogState, type Rule } from './log-state';
import type { PhaseTree } from './phases';

const FIGURES: Readonly<Record<string, keyof WorkerTimes | undefined>> = {
  'Object Copy': 'work',
  Termination: 'idle',
  'GC Worker Total': 'total',
  'Termination Attempts': 'terminationAttempts',
};

/** These span the other rows, or are moments and not durations. */
const NOT_A_PHASE = /^(?:GC Worker (?:Total|Start|End)|Total)$/;
const NAME = String.raw`(?<indent> *)(?<name>[A-Z][\w /-]*?)(?<timed> \(ms\))?:? +`;

/** G1's worker times: a summary line each, an unlabelled row of values under it, and JDK 11's table. */
export class WorkerLines {
  private awaitsValues: WorkerFigure | null = null;
  private terminationTable: TerminationTable | null = null;

  constructor(
    private readonly log: LogState,
    private readonly phases: PhaseTree,
  ) {
    log.onNewCollection.push(() => (this.awaitsValues = this.terminationTable = null));
    log.beforePause.push((collection) => {
      if (!this.terminationTable) return;
      if (!collection.workerTimes?.total?.values) collection.workerTimes = this.terminationTable.workerTimes();
      this.terminationTable = null;
    });
  }

  rules(): Rule[] {
    const forgetFigure: Action = () => void (this.awaitsValues = null);
    return [
      rule(
        `${NAME}Min: +(?<min>#), Avg: +#, Max: +#, Diff: +#(?:, Sum: +(?<sum>#))?, Workers: (?<workers>#)`,
        (match) => this.planSummary(match),
      ),
      rule(`${NAME}skipped`, () => forgetFigure),
      rule(TERMINATION_HEADER.source.slice(1, -1), () => () => {
        if (this.log.collection()) this.terminationTable ??= new TerminationTable();
      }),
    ];
  }

  /** Takes a line of numbers, where `slots` has `NO_SLOT` for each dash, if one is due. */
  takeRow(slots: readonly number[]): void {
    if (this.awaitsValues) {
      this.awaitsValues.values = slots.map((slot) => numberAt(slot));
      this.awaitsValues = null;
      return;
    }
    if (!this.terminationTable || this.log.recorder.collection.phases.length > 0 || slots.includes(NO_SLOT)) return;
    this.terminationTable.addRow(numbers.subarray(slots[0]), slots.length);
  }

  private planSummary(match: Match): Action {
    const { log } = this;
    const name = match.text('name');
    const figure = FIGURES[name];
    const isPhase = match.text('timed') !== '' && !NOT_A_PHASE.test(name);
    const phaseName = log.strings.idOf(`${name} (mean)`);
    const indent = match.text('indent').length;
    const [minSlot, sumSlot, workersSlot] = [match.slot('min'), match.slot('sum'), match.slot('workers')];

    return () => {
      this.awaitsValues = null;
      if (isPhase) this.phases.addLeading(phaseName, indent, numbers[minSlot + 1]);
      const collection = figure && log.collection();
      if (!collection) return;
      const times = (collection.workerTimes ??= noWorkerTimes());
      // The optional collection set repeats these names for a second, small job.
      if (times[figure]) return;
      this.awaitsValues = {
        min: numbers[minSlot],
        max: numbers[minSlot + 2],
        sum: numberAt(sumSlot),
        workers: numbers[workersSlot],
        values: null,
      };
      setWorkerFigure(times, figure, this.awaitsValues);
    };
  }
}
