import { textOf, type Line, type ReaderContext, type TextReader, type Verdict } from '../../reader';
import { numbers } from '../../text/numbers';
import type { Sample } from '../../text/sample';
import { Shapes } from '../../text/shapes';
import { bannerRules } from './banner';
import { CHATTER_PATTERN } from './chatter';
import { concurrentRules } from './concurrent';
import { Decorators, type Topic } from './decorators';
import { generationRules } from './generations';
import { LogState, looseRule, NO_GC_ID, type Action, type Rule } from './log-state';
import { numberRowRule } from './number-rows';
import { ownPartOf } from './own-part';
import { pauseRules } from './pauses';
import { PhaseTree } from './phases';
import { referenceRules } from './references';
import { safepointRules } from './safepoints';
import { ShenandoahStats } from './shenandoah-stats';
import { StampModel } from './stamp-model';
import { TaskQueueTables } from './task-queues';
import { WorkerLines } from './workers';
import { ZgcCycles } from './zgc';

interface Plan {
  hasGcId: boolean;
  /** Null for a message that no rule knows. */
  action: Action | null;
  /** Only a log without tags asks, and the pattern is slow to compile. */
  isChatter: () => boolean;
}

/** `damaged` is GC logging that cannot be used. `chatter` may be GC logging, and `unknown` need not be. */
type Message = 'understood' | 'damaged' | 'chatter' | 'unknown';

const CHATTER = looseRule(CHATTER_PATTERN, () => null);
const NO_PLAN: Plan = { hasGcId: false, action: null, isChatter: () => false };
const WITHOUT_TAGS: Readonly<Record<Message, Verdict>> = {
  understood: 'known',
  damaged: 'unread',
  chatter: 'private',
  unknown: 'unread',
};

/** From JDK 22, a message's further lines have blanks for decorators. */
const CONTINUATION = /^\[ {4,}\]/;
/** The banner or a stamp of JDK 8, whose logs need not wait for our patterns to compile. */
const OLDER_LOG = /^(?:OpenJDK |Java HotSpot|\d[\d.,:T+-]*: )/;
const LABEL = /^(?:\[[^\]]*\])+ ?/;
const SPACE = 32;
const OPENING_BRACKET = 91;
/** Longer messages are no GC logging, even with a row of values for a thousand workers. */
const MAX_MESSAGE_LENGTH = 16_384;
/** No JVM pads this far, and the rules take quadratic time over blanks. */
const OVERLONG_PADDING = ' '.repeat(256);

/**
 * HotSpot's unified logging, JDK 9 and later. Every decorator is optional, so messages are told apart
 * by their words alone, and tags only spare us the ones that cannot matter.
 */
export class UnifiedReader implements TextReader {
  /** Of a label and its message, where the tags say that we may read it. */
  private readonly labelled: Shapes<Plan> = new Shapes((sample) => this.planFor(sample.without(LABEL)));
  /** Of any other message. */
  private readonly bare: Shapes<Plan> = new Shapes(
    (sample) => this.planFor(sample),
    (text) => (this.mayBeOurs(text) ? undefined : NO_PLAN),
  );
  private readonly log: LogState;
  private readonly rules: Rule[];
  /** Matches whatever some rule could without a GC id. */
  private readonly anyLoose: RegExp;
  private readonly queues: TaskQueueTables;
  private readonly shenandoahStats: ShenandoahStats;
  /** Those of the last line that was surely GC logging. */
  private usualDecorators: Decorators | null = null;
  private readonly model = new StampModel();
  private highestGcId = NO_GC_ID;
  private atFileStart = false;
  /** Where the last line's message begins, if no rule matched it; else -1. */
  private skippedFrom = -1;

  constructor(private readonly context: ReaderContext) {
    const log = (this.log = new LogState(context));
    const zgc = new ZgcCycles(log);
    const phases = new PhaseTree(log);
    const workers = new WorkerLines(log, phases);
    this.queues = new TaskQueueTables(log);
    this.shenandoahStats = new ShenandoahStats(log);
    this.rules = [
      numberRowRule(log, this.queues, workers),
      ...pauseRules(log, zgc),
      ...concurrentRules(log),
      ...zgc.rules(),
      ...generationRules(log),
      ...safepointRules(log),
      ...referenceRules(log),
      ...this.queues.rules(),
      ...workers.rules(),
      ...this.shenandoahStats.rules(),
      ...bannerRules(log),
      ...phases.rules(),
    ];
    const loose = [...this.rules, CHATTER].flatMap(({ withoutId }) => withoutId ?? []);
    this.anyLoose = new RegExp(`^(?:${loose.join('|').replace(/\(\?<\w+>/g, '(?:')})$`);
  }

  read(line: Line): Verdict {
    const { text, start, end } = line;
    if (text.charCodeAt(start) !== OPENING_BRACKET) return WITHOUT_TAGS[this.readMessage(line, null, start)];

    let decorators = this.usualDecorators;
    let topic: Topic | null | undefined = decorators?.match(text, start);
    if (!topic) {
      decorators = Decorators.detect(text, start);
      topic = decorators?.match(text, start);
    }
    if (!decorators || !topic) return CONTINUATION.test(text.slice(start, end)) ? 'private' : 'unread';
    const messageStart = (this.skippedFrom = Math.min(decorators.messageStart, end));
    if (topic === 'gc') {
      if (messageStart < end && text.charCodeAt(messageStart - 1) === SPACE)
        this.labelled.noteBeginning(text, decorators.labelStart, messageStart, NO_PLAN);
      return 'known';
    }

    // The JVM's warning that it has no task-queue tables comes under the tag `logging`.
    if (topic === 'other' && !text.startsWith('No tag set', messageStart)) return 'private';
    const message = this.readMessage(line, decorators, messageStart, decorators.hasTags && topic === 'read');
    if (message === 'damaged') return 'unread';
    if (topic === 'other') return message === 'understood' ? 'known' : 'private';
    if (message !== 'understood' && !decorators.hasTags) {
      return decorators === this.usualDecorators ? 'private' : WITHOUT_TAGS[message];
    }
    this.usualDecorators = decorators;
    return 'known';
  }

  readOn(start: number, limit: number): number {
    const { labelled, usualDecorators: decorators, log, model } = this;
    const { source } = this.context;
    if (!decorators?.hasTags || !model.fits(start, limit, decorators)) return start;
    do {
      const plan = labelled.likelyPlanAt(start + model.stampWidth, limit);
      if (plan === null) break;
      log.lineAt = start;
      log.line.number = source.lines + 1;
      if (!this.follow(plan, decorators)) break;
      source.lines++;
      start = labelled.nextLine;
    } while (model.takes(start, limit));
    return start;
  }

  /** Where a service writes to the same stream, a message could end in its words. */
  shareable(line: Line): string {
    if (this.skippedFrom < 0) return ownPartOf(textOf(line));
    const gcId = /^GC\(\d+\)/.exec(line.text.slice(this.skippedFrom, line.end))?.[0] ?? '';
    return line.text.slice(line.start, this.skippedFrom) + gcId;
  }

  beginFile(): void {
    this.log.recorder.timeline.beginFile();
    this.atFileStart = true;
  }

  end(): void {
    this.queues.close();
    this.shenandoahStats.finish();
  }

  private readMessage(line: Line, decorators: Decorators | null, start: number, isLabelled = false): Message {
    if (line.end - start > MAX_MESSAGE_LENGTH) return 'unknown';
    const plan =
      decorators && isLabelled
        ? this.labelled.planFor(line.text, decorators.labelStart, line.end)
        : this.bare.planFor(line.text, start, line.end);
    this.skippedFrom = plan.action ? -1 : start;
    if (!plan.hasGcId && !plan.action) return !decorators?.hasTags && plan.isChatter() ? 'chatter' : 'unknown';
    this.log.line = line;
    this.log.lineAt = -1;
    return this.follow(plan, decorators) ? 'understood' : 'damaged';
  }

  private follow({ hasGcId, action }: Plan, decorators: Decorators | null): boolean {
    const { log } = this;
    log.decorators = decorators;
    log.gcId = hasGcId ? numbers[0] : NO_GC_ID;
    if (hasGcId) this.noteGcId();
    return action?.() !== false;
  }

  private noteGcId(): void {
    const { log } = this;
    if (this.atFileStart) {
      this.atFileStart = false;
      const skipsIds = this.highestGcId !== NO_GC_ID && log.gcId > this.highestGcId + 1;
      if (skipsIds && log.recorder.timeline.dataset.facts.logsPauses) {
        log.recorder.gap(log.head(0, log.strings.idOf('collections missing between two rotated files')), NaN);
      }
    }
    if (log.gcId > this.highestGcId || log.gcId === 0) this.highestGcId = log.gcId;
  }

  private mayBeOurs(message: string): boolean {
    if (message.startsWith('GC(')) return true;
    return !OLDER_LOG.test(message) && !message.includes(OVERLONG_PADDING) && this.anyLoose.test(message);
  }

  private planFor(sample: Sample): Plan {
    if (sample.text.includes(OVERLONG_PADDING)) return NO_PLAN;
    const hasGcId = /^GC\(\d+\)(?: |$)/.test(sample.text);
    for (const { pattern, plan } of this.rules) {
      const match = sample.match(pattern);
      const action = match && plan(match);
      if (action) return { ...NO_PLAN, hasGcId, action };
    }
    let isChatter: boolean | undefined;
    return { hasGcId, action: null, isChatter: () => (isChatter ??= CHATTER.pattern.test(sample.text)) };
  }
}
