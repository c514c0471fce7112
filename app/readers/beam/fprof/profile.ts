import type { StringId } from '../../../model/strings';
import type { Tables } from '../../../model/tables';
import type { ReaderContext } from '../../reader';
import { Timeline } from '../../timeline';

export const FORMAT_NAME = 'fprof';

export interface Clocks {
  calls: number;
  accMs: number;
  ownMs: number;
}

export interface Entry extends Clocks {
  name: StringId;
}

const NO_TOTALS: Clocks = { calls: NaN, accMs: NaN, ownMs: NaN };
const NONE = -1;

/** Writes the sections and paragraphs of analyses into the tables, however they were printed. */
export class ProfileWriter {
  private readonly timeline: Timeline;
  private opened: Tables | null = null;
  private profile = NONE;
  private inTotals = false;
  /** With the `totals` option, the processes' sections repeat what is already summed. */
  private skipping = false;
  private readonly processes = new Set<string>();
  private readonly namesInSection = new Set<StringId>();
  private firstCaller = NONE;
  private current = NONE;

  constructor(private readonly context: ReaderContext) {
    this.timeline = new Timeline(FORMAT_NAME, context.source);
  }

  get hasBegun(): boolean {
    return this.opened !== null;
  }

  private get tables(): Tables {
    if (!this.opened) this.timeline.describe({ runtime: 'BEAM' });
    return (this.opened ??= this.timeline.tables);
  }

  beginTotals(totals: Clocks): void {
    this.beginProfile(totals, false);
    this.inTotals = true;
  }

  beginProcess(pid: string): void {
    if (this.inTotals) this.skipping = this.namesInSection.size > 0;
    this.inTotals = false;
    this.beginSection();
    if (this.skipping) return;
    if (this.processes.has(pid)) this.beginProfile(NO_TOTALS, true);
    else if (this.profile === NONE || this.tables.profiles.columns.excerpt[this.profile])
      this.beginProfile(NO_TOTALS, false);
    this.processes.add(pid);
  }

  beginCallers(): void {
    this.current = NONE;
    this.firstCaller = this.tables.calls.length;
  }

  addCaller(entry: Entry): void {
    if (!this.skipping && this.firstCaller !== NONE) this.addCall(entry);
  }

  /** The callers since `beginCallers` are this function's. */
  addFunction(entry: Entry, line: number): void {
    const { firstCaller } = this;
    this.firstCaller = this.current = NONE;
    // `undefined` stands for the callers from before the trace, and has no figures of its own.
    if (this.skipping || this.context.strings.textOf(entry.name) === 'undefined') return;
    // A section lists a function once, so this is a quotation or a piece of another analysis.
    if (this.profile === NONE || this.namesInSection.has(entry.name)) this.beginProfile(NO_TOTALS, true);
    this.namesInSection.add(entry.name);

    const { profiles, functions, calls } = this.tables;
    const row = (this.current = functions.add());
    const { columns } = functions;
    writeEntry(columns, row, entry);
    columns.firstCallee[row] = calls.length;
    columns.callerCount[row] = firstCaller === NONE ? NONE : calls.length - firstCaller;
    columns.line[row] = line;
    profiles.columns.detailCount[this.profile]++;
  }

  /** Withdraws the functions of this section, for a reader that has learnt that they were callers. */
  takeBackSection(): void {
    if (this.profile === NONE) return;
    const { profiles, functions } = this.tables;
    functions.truncate(functions.length - this.namesInSection.size);
    profiles.columns.detailCount[this.profile] -= this.namesInSection.size;
    this.beginSection();
  }

  beginCallees(): void {
    if (this.current === NONE) return;
    const { calleeCount } = this.tables.functions.columns;
    // A second list belongs to a function that was cut out of the text.
    if (calleeCount[this.current] === NONE) calleeCount[this.current] = 0;
    else this.current = NONE;
  }

  addCallee(entry: Entry): void {
    const { calleeCount } = this.tables.functions.columns;
    if (this.current === NONE || calleeCount[this.current] === NONE) return;
    this.addCall(entry);
    calleeCount[this.current]++;
  }

  endCallees(): void {
    if (this.current !== NONE) this.tables.functions.columns.calleesEnd[this.current] = 1;
    this.current = NONE;
  }

  private addCall(entry: Entry): void {
    const { calls } = this.tables;
    const row = calls.add();
    writeEntry(calls.columns, row, entry);
  }

  private beginProfile(totals: Clocks, isExcerpt: boolean): void {
    const { profiles, functions } = this.tables;
    const row = (this.profile = profiles.add());
    writeClocks(profiles.columns, row, totals);
    profiles.columns.excerpt[row] = Number(isExcerpt);
    profiles.columns.firstDetail[row] = functions.length;
    this.inTotals = this.skipping = false;
    if (!isExcerpt) this.processes.clear();
    this.beginSection();
  }

  private beginSection(): void {
    this.namesInSection.clear();
    this.firstCaller = this.current = NONE;
  }
}

function writeClocks(columns: Record<keyof Clocks, Float64Array>, row: number, clocks: Clocks): void {
  columns.calls[row] = clocks.calls;
  columns.accMs[row] = clocks.accMs;
  columns.ownMs[row] = clocks.ownMs;
}

function writeEntry(columns: Tables['calls']['columns'], row: number, entry: Entry): void {
  columns.name[row] = entry.name;
  writeClocks(columns, row, entry);
}
