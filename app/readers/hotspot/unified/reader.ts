import type { Line, ReaderContext, TextReader, Verdict } from '../../reader';
import { type Sample } from '../../text/sample';
import { Shapes } from '../../text/shapes';
import { bannerRules } from './banner';
import { concurrentRules } from './concurrent';
import { Decorators, type Topic } from './decorators';
import { generationRules } from './generations';
import { LogState, NO_GC_ID, type Action, type Rule } from './log-state';
import { numberRowRule } from './number-rows';
import { pauseRules } from './pauses';
import { PhaseTree } from './phases';
import { referenceRules } from './references';
import { safepointRules } from './safepoints';
import { ShenandoahStats } from './shenandoah-stats';
import { TaskQueueTables } from './task-queues';
import { WorkerLines } from './workers';
import { ZgcCycles } from './zgc';

interface Plan {
  hasGcId: boolean;
  /** Null for a message that no rule knows. */
  action: Action | null;
}

const OPENING_BRACKET = 91;
/** Longer messages are no GC logging, even with a row of values for a thousand workers. */
const MAX_MESSAGE_LENGTH = 16_384;

/**
 * HotSpot's unified logging, JDK 9 and later. Every decorator is optional, so messages are told apart
 * by their words alone, and tags only spare us the ones that cannot matter.
 */
export class UnifiedReader implements TextReader {
  private readonly shapes: Shapes<Plan> = new Shapes((sample) => this.planFor(sample));
  private readonly log: LogState;
  private readonly rules: Rule[];
  private readonly queues: TaskQueueTables;
  private readonly shenandoahStats: ShenandoahStats;
  /** Those of the last line that was surely GC logging. */
  private usualDecorators: Decorators | null = null;
  private highestGcId = NO_GC_ID;
  private atFileStart = false;

  constructor(context: ReaderContext) {
    const log = (this.log = new LogState(context, this.shapes));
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
  }

  read(line: Line): Verdict {
    const { text, start, end } = line;
    if (text.charCodeAt(start) !== OPENING_BRACKET) return this.readMessage(line, null, start) ? 'known' : 'unread';

    let decorators = this.usualDecorators;
    let topic: Topic | null | undefined = decorators?.match(text, start);
    if (!topic) {
      decorators = Decorators.detect(text, start);
      topic = decorators?.match(text, start);
    }
    if (!decorators || !topic) return 'unread';
    if (topic === 'gc') return 'known';

    const messageStart = Math.min(decorators.messageStart, end);
    // The JVM's warning that it has no task-queue tables comes under the tag `logging`.
    if (topic === 'other' && !text.startsWith('No tag set', messageStart)) return 'private';
    const understood = this.readMessage(line, decorators, messageStart);
    if (understood === false) return 'unread';
    if (topic === 'other') return understood ? 'known' : 'private';
    if (!understood && !decorators.hasTags) return decorators === this.usualDecorators ? 'private' : 'unread';
    this.usualDecorators = decorators;
    return 'known';
  }

  beginFile(): void {
    this.log.recorder.timeline.beginFile();
    this.atFileStart = true;
  }

  end(): void {
    this.queues.close();
    this.shenandoahStats.finish();
  }

  /** True if it is surely GC logging, false if it is that and damaged, and null if we cannot tell. */
  private readMessage(line: Line, decorators: Decorators | null, start: number): boolean | null {
    if (line.end - start > MAX_MESSAGE_LENGTH) return null;
    const { log } = this;
    const { hasGcId, action } = this.shapes.planFor(line.text, start, line.end);
    if (!hasGcId && !action) return null;
    log.line = line;
    log.decorators = decorators;
    log.gcId = hasGcId ? log.numbers[0] : NO_GC_ID;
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

  private planFor(sample: Sample): Plan {
    const hasGcId = /^GC\(\d+\)(?: |$)/.test(sample.text);
    for (const { pattern, plan } of this.rules) {
      const match = sample.match(pattern);
      const action = match && plan(match);
      if (action) return { hasGcId, action };
    }
    return { hasGcId, action: null };
  }
}
