import type { Charts, Figures, Overview } from '../../app/api';
import { findingsOf } from '../../app/findings/findings';
import type { Run } from '../../app/model/run';
import type { Range } from '../../app/model/time';
import { chartsOf, overviewOf } from '../../app/queries/charts';
import { Buckets } from '../../app/queries/charts/buckets';
import { pauseChart } from '../../app/queries/charts/pauses';
import { axisOf } from '../../app/queries/describe';
import { figuresOf } from '../../app/queries/figures';
import { lockFigures } from '../../app/queries/figures/locks';
import { pauseFigures } from '../../app/queries/figures/pauses';
import { queueFigures } from '../../app/queries/figures/queues';
import { stalledTime } from '../../app/queries/figures/stalled';
import type { PauseChartName } from '../../app/session/manifest';
import type { OpenRun } from './open-run';

/** Anything cheaper is computed afresh for each line. */
const COSTLY_MS = 10;
/** A run that has grown by less than this share has not moved by a pixel. */
const UNNOTICED_GROWTH = 1 / 2000;
/** The share of the engine's time that one part of an answer may take. */
const TIME_SHARE = 1 / 30;
/** The other questions about the same new lines go first. */
const AFTER_ANSWERS_MS = 50;
const QUIET_MS = 2000;

interface Part {
  value: unknown;
  question: string;
  range: Range | null;
  revision: number;
  lines: number;
  costMs: number;
  computedAt: number;
  /** Set while the value is out of date. */
  refresh?: () => unknown;
}

const answers = new WeakMap<OpenRun, RunAnswers>();

export function answersAbout(run: OpenRun): RunAnswers {
  const own = answers.get(run) ?? new RunAnswers(run);
  answers.set(run, own);
  return own;
}

/**
 * The window's answers about one run. Summing a week of evidence takes longer than a live line may wait, so there a new
 * pause is answered for at once, and the sums that it hardly moves follow when the engine has time.
 */
class RunAnswers {
  private readonly parts = new Map<string, Part>();
  private timer: NodeJS.Timeout | undefined;
  private timerAt = Infinity;
  private hasRefreshed = false;
  private readonly run: Run;

  constructor(private readonly open: OpenRun) {
    this.run = open.run;
  }

  overview(buckets: number): Overview | null {
    const { run } = this;
    if (!this.open.live) return overviewOf(run, buckets);
    const overview = this.part('overview', `${buckets}`, null, () => overviewOf(run, buckets));
    return overview && { ...overview, range: axisOf(run)?.span ?? overview.range };
  }

  charts(range: Range, buckets: number, name: PauseChartName): Charts {
    const { run } = this;
    const compute = (): Charts => chartsOf(run, range, buckets, name);
    if (!this.open.live) return compute();
    const charts = this.part('charts', `${buckets} ${name}`, range, compute);
    if (!this.parts.get('charts')?.refresh) return charts;
    return { ...charts, range, pauses: pauseChart(run, new Buckets(range, buckets), name) };
  }

  figures(range: Range | null): Figures {
    const { run } = this;
    if (!this.open.live) return figuresOf(run, range);
    return {
      pauses: pauseFigures(run, range),
      locks: this.part('locks', '', range, () => lockFigures(run, range)),
      queues: this.part('queues', '', range, () => queueFigures(run, range)),
      stalled: this.part('stalled', '', range, () => stalledTime(run, range)),
      findings: this.part('findings', '', range, () => findingsOf(run, range)),
    };
  }

  private part<Value>(name: string, question: string, range: Range | null, compute: () => Value): Value {
    const { run } = this;
    const refresh = (): Value => {
      const startedAt = performance.now();
      const value = compute();
      const computedAt = performance.now();
      const evidence = { revision: run.revision, lines: linesOf(run) };
      this.parts.set(name, { value, question, range, ...evidence, costMs: computedAt - startedAt, computedAt });
      return value;
    };
    const part = this.parts.get(name);
    if (part?.question !== question) return refresh();
    const shift = shiftBetween(part.range, range);
    if (part.revision === run.revision && shift === 0) return part.value as Value;
    const growth = Math.abs(linesOf(run) - part.lines) / part.lines;
    if (part.costMs < COSTLY_MS || !(Math.max(growth, shift) < UNNOTICED_GROWTH)) return refresh();
    part.refresh = refresh;
    this.refreshLater(AFTER_ANSWERS_MS);
    return part.value as Value;
  }

  private refreshLater(delayMs: number): void {
    if (this.timerAt <= performance.now() + delayMs) return;
    clearTimeout(this.timer);
    this.timerAt = performance.now() + delayMs;
    this.timer = setTimeout(() => this.refreshNext(), delayMs).unref();
  }

  /** One part at a time, so that new lines and questions can come between. */
  private refreshNext(): void {
    this.timerAt = Infinity;
    if (!this.open.live) return this.parts.clear();
    const waitOf = ({ computedAt, costMs }: Part): number => computedAt + costMs / TIME_SHARE - performance.now();
    const outdated = [...this.parts.values()].filter(({ refresh }) => refresh);
    const due = outdated.find((part) => waitOf(part) <= 0);
    if (due) {
      try {
        due.refresh?.();
      } catch {
        // The next question meets the fault again, and has someone to report it to.
        this.parts.clear();
      }
      this.hasRefreshed = true;
      return this.refreshLater(0);
    }
    if (this.hasRefreshed) {
      this.hasRefreshed = false;
      this.open.answersChanged();
    }
    // While lines come, the moment after an answer is the one least likely to keep the next waiting.
    if (outdated.length > 0) this.refreshLater(Math.min(...outdated.map(waitOf)) + QUIET_MS);
  }
}

function linesOf({ sources }: Run): number {
  return sources.reduce((lines, source) => lines + source.lines, 0);
}

/** How far apart the ends of two ranges are, as a share of their length. */
function shiftBetween(a: Range | null, b: Range | null): number {
  if (!a || !b) return a === b ? 0 : Infinity;
  return Math.max(Math.abs(a.from - b.from), Math.abs(a.to - b.to)) / (a.to - a.from);
}
