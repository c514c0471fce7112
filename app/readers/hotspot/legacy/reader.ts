import { GcRecorder } from '../../gc/recorder';
import { textOf, type Line, type ReaderContext, type TextReader, type Verdict } from '../../reader';
import { numbers } from '../../text/numbers';
import { Shapes } from '../../text/shapes';
import { utf8 } from '../../text/utf8-view';
import { LogClock } from './clock';
import { DetailBlock, type DetailLine } from './detail-block';
import { Events } from './events';
import { countOf, indexInText, outlineOf } from './outline';
import { planOf, serviceLinePlan, standInFor, type Plan } from './plan';
import { Records } from './records';
import type { Machine, Step } from './rule';
import { TERMINATION_ROW } from './termination';

export const FORMAT_NAME = 'hotspot-legacy';

/** Reads HotSpot's GC logs of JDK 1.4 to 8. Each shape of line is compiled once, into steps. */
export class LegacyReader implements TextReader {
  private readonly shapes = new Shapes<Plan>((sample) => planOf(sample.text, this.machine), serviceLinePlan);
  private readonly machine: Machine;
  private isInLog = false;
  /** The outline of letterless lines that are ours here. */
  private expected: RegExp | null = null;
  /** The end of the last line, from a token that this line may continue. */
  private unfinished = '';
  private unfinishedLine = 0;
  /** The plan of the last known line, and how much of the line before that plan covers too. */
  private lastPlan: Plan | null = null;
  private lastCarried = '';

  constructor(private readonly context: ReaderContext) {
    const line = { number: 0 };
    const clock = new LogClock();
    const events = new Events(new GcRecorder(FORMAT_NAME, context), context.strings, clock, line);
    this.machine = { line, clock, events, records: new Records(events, clock, line) };
  }

  read(line: Line): Verdict {
    if (this.unfinished !== '' && this.readContinuation(line)) return 'known';
    let plan = this.shapes.planFor(line.text, line.start, line.end);
    if (this.takesAsLetterless(plan)) return 'known';
    if (!this.isOursHere(plan)) return 'unread';
    if (plan.isPrivate) return 'private';
    if (this.unfinished !== '') {
      this.readUnfinished();
      plan = this.shapes.planFor(line.text, line.start, line.end);
    }
    this.lastPlan = plan;
    this.lastCarried = '';
    this.follow(plan, line.number);
    return 'known';
  }

  readOn(start: number, limit: number): number {
    const { shapes } = this;
    const { source } = this.context;
    // The last line that was no detail, and the detail lines that were read one by one since.
    let leader: Plan | null = null;
    let detailsStart = start;
    let details: DetailLine[] = [];
    while (this.unfinished === '') {
      const plan = shapes.likelyPlanAt(start, limit);
      if (plan === null) break;
      if (!plan.isPlain && this.takesAsLetterless(plan)) source.lines++;
      else if (plan.isPlain || (!plan.isPrivate && this.isOursHere(plan))) this.follow(plan, ++source.lines);
      else break;
      if (plan.detailLine !== null) {
        details.push(plan.detailLine);
        start = shapes.nextLine;
        continue;
      }
      if (details.length > 0) {
        if (leader) (leader.nextBlock ??= new DetailBlock()).learn(details, detailsStart, start);
        details = [];
      }
      detailsStart = shapes.nextLine;
      start = plan.nextBlock === null ? detailsStart : this.readBlock(plan.nextBlock, detailsStart, limit);
      leader = start === detailsStart ? plan : null;
    }
    return start;
  }

  shareable(line: Line): string {
    const { lastPlan: plan, lastCarried: carried } = this;
    if (!plan?.tokens) return textOf(line);
    const text = carried ? carried + textOf(line).trimStart() : textOf(line);
    let shared = '';
    let copied = 0;
    for (const token of plan.tokens) {
      const start = indexInText(text, token.before.length);
      const end = indexInText(text, token.before.length + token.groups[0].length);
      const standIn = token.rule?.shareable?.(text.slice(start, end)) ?? standInFor(token);
      if (standIn === null) continue;
      shared += text.slice(copied, start) + standIn;
      copied = end;
    }
    return (shared + text.slice(copied)).slice(carried.length);
  }

  beginFile(): void {
    this.machine.events.beginFile();
    this.machine.records.beginFile(this.context.source.lines + 1);
  }

  end(): void {
    if (this.unfinished !== '') this.readUnfinished();
    this.machine.records.finish();
    this.machine.events.flush();
  }

  /** Returns where the next line begins. */
  private readBlock(block: DetailBlock, start: number, limit: number): number {
    const { source } = this.context;
    const end = block.read(start, limit, this.machine.records.closed, source.lines + 1);
    if (end < 0) return start;
    source.lines += block.lineCount;
    this.expected = block.expected;
    return end;
  }

  private isOursHere({ ours }: Plan): boolean {
    if (ours === 'always') return true;
    if (ours === 'in log') return this.isInLog;
    return ours === 'in record' && (this.machine.records.open !== null || this.unfinished !== '');
  }

  private takesAsLetterless({ letterless: outline }: Plan): boolean {
    if (outline === null || !this.expected?.test(outline)) return false;
    if (this.expected === TERMINATION_ROW)
      this.machine.records.open?.pause.terminationTable?.addRow(numbers, countOf('#', outline));
    else this.expected = null;
    this.lastPlan = null;
    return true;
  }

  /** Reads the line as the rest of the last one, if that ended inside a token that this one continues. */
  private readContinuation(line: Line): boolean {
    const carried = `${this.unfinished} `;
    const text = carried + textOf(line).trimStart();
    const plan = this.shapes.planFor(text, 0, text.length);
    if (!plan.spans(outlineOf(this.unfinished).length)) return false;
    this.unfinished = '';
    this.lastPlan = plan;
    this.lastCarried = carried;
    this.follow(plan, line.number);
    return true;
  }

  /** Nothing continued the last line's end, which may be a whole token by itself. */
  private readUnfinished(): void {
    const text = this.unfinished;
    this.unfinished = '';
    const plan = this.shapes.planFor(text, 0, text.length);
    this.run(plan.unfinishedSteps, this.unfinishedLine);
  }

  private follow(plan: Plan, number: number): void {
    this.isInLog = true;
    this.expected = plan.then;
    this.run(plan.steps, number);
    if (plan.unfinishedAt < 0) return;
    const { text } = utf8;
    this.unfinished = text.slice(indexInText(text, plan.unfinishedAt));
    this.unfinishedLine = number;
  }

  private run(steps: readonly Step[], number: number): void {
    const { line, records } = this.machine;
    line.number = number;
    for (let index = 0; index < steps.length; index++) {
      const step = steps[index];
      if (typeof step === 'function') step();
      else if (records.closed !== null) step.addTo(records.closed, number, 0);
    }
  }
}
