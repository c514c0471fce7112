import { textOf, type Line, type ReaderContext, type TextReader, type Verdict } from '../../reader';
import { C_DATE, readCDate } from '../../text/c-date';
import { isWrapped } from '../../text/wrappers';
import { ALTERED_ROW, isAlteredRow } from './altered';
import { decimalOf, ownPartOf, readingOf, type Reading } from './readings';
import { STAT_FORMAT_NAME } from './sample';
import { Series } from './series';
import { Totals } from './totals';

const HEADING = /^\s*Performance counter stats for /;
const HEADING_WITHOUT_COMMAND = " Performance counter stats for '':";
const STARTED = new RegExp(String.raw`^# started on \w{3} ${C_DATE}$`);
const INTERVAL_HEADING = /^\s*# +time +(?:[\w-]+ +)*counts +(?:unit +)?events$/;
const ELAPSED = /^\s*(\d+(?:[.,]\d*)?)(?: \+- [\d.,]+)? seconds time elapsed(?: +\([ +\-\d.,]+% ?\))?$/;
/** Lines that add nothing: CPU times, the table of `--table`, metrics on a line of their own, and hints. */
const FILLER = new RegExp(
  [
    String.raw`[\d.,]+ seconds (?:user|sys)$`,
    String.raw`[\d.,]+ \([+-][\d.,]+\) #+$`,
    '# (?:Table of individual measurements|Final result):$',
    String.raw`(?:\d+\.\d{9} +)?(?:[\w-]+ +){0,3}# +-?\d[\d.,]* +[%\w][ \w%/.,()+-]*$`,
    String.raw`(?:\d+\.\d{9})?(?:[,;|\t][\w-]*){0,2}[,;|\t]{3,}-?[\d.,]+[,;|\t][ \w%/.()-]+$`,
    String.raw`\{(?:"[\w-]+" : [^:]+, )*"metric-value" : [^:]+, "metric-unit" : "[^"]*"\}$`,
    "Some events weren't counted\\. Try disabling the NMI watchdog:$|echo [01] > /proc/sys/kernel/nmi_watchdog$|perf stat \\.\\.\\.$",
  ]
    .map((pattern) => String.raw`^\s*(?:${pattern})`)
    .join('|'),
);
/** A line that could be anyone's is perf's only this close to the last one that was. */
const NEARBY = 6;

/** The output of `perf stat`: totals or intervals, as a table, with separators or as JSON lines. */
export class StatReader implements TextReader {
  private readonly totals: Totals;
  private series: Series | null = null;
  private startedAt = NaN;
  private hasHeading = false;
  private isInSummary = false;
  private lastLine = -Infinity;
  /** The latest row that is not as perf wrote it, or 0. After one, nothing is read. */
  private alteredLine = 0;
  private readonly cgroups = new Map<string, number>();

  constructor(private readonly context: ReaderContext) {
    this.totals = new Totals(context);
  }

  read(line: Line): Verdict {
    const text = textOf(line);
    const isNearby = line.number - this.lastLine <= NEARBY;
    const isKnown =
      this.readFraming(text) || this.readRow(text, line.number, isNearby) || (isNearby && FILLER.test(text));
    if (!isKnown && !this.readAltered(text, line.number, isNearby)) return 'unread';
    this.lastLine = line.number;
    return 'known';
  }

  shareable(line: Line): string {
    const text = textOf(line);
    if (HEADING.test(text)) return HEADING_WITHOUT_COMMAND;
    return line.number === this.alteredLine ? ALTERED_ROW : ownPartOf(text, this.cgroups);
  }

  beginFile(): void {
    this.endRun();
  }

  private readFraming(text: string): boolean {
    if (HEADING.test(text)) {
      this.endRun();
      this.hasHeading = true;
      return true;
    }
    if (STARTED.test(text)) {
      this.endRun();
      this.series = null;
      this.startedAt = readCDate(text);
      return true;
    }
    const elapsed = this.lastLine > 0 ? ELAPSED.exec(text) : null;
    if (!elapsed) return INTERVAL_HEADING.test(text);
    this.totals.endRun(decimalOf(elapsed[1]) * 1000);
    this.endRun();
    this.series = null;
    return true;
  }

  private readRow(text: string, line: number, isNearby: boolean): boolean {
    const reading = readingOf(text);
    if (!reading) return false;
    if (this.alteredLine > 0) return reading.isUnmistakable;
    if (!Number.isNaN(reading.timeMs)) {
      if (!reading.isUnmistakable && !this.series && !isNearby) return false;
      this.addInterval(reading, line);
      return true;
    }
    // The command's own output can come before a table and between intervals, but not inside a table.
    const isInTable = isNearby && (this.hasHeading || this.totals.isInRun || this.isInSummary);
    if (!reading.isUnmistakable && !isInTable) return false;
    this.isInSummary ||= !this.totals.isInRun && (this.series?.isSummedUpBy(reading) ?? false);
    if (!this.isInSummary) this.totals.add(reading, line, this.hasHeading);
    this.startedAt = NaN;
    return true;
  }

  private readAltered(text: string, line: number, isNearby: boolean): boolean {
    if (!isAlteredRow(text, isNearby) || readingOf(text) || isWrapped(text)) return false;
    const { datasets, problems } = this.context.source;
    if (this.alteredLine === 0) {
      this.endRun();
      datasets.splice(0, Infinity, ...datasets.filter(({ format }) => format !== STAT_FORMAT_NAME));
      problems.add(
        `has rows of perf stat that were changed, as a spreadsheet does, from line ${line} on. Open the file that perf wrote`,
      );
    }
    this.alteredLine = line;
    return true;
  }

  private addInterval(reading: Reading, line: number): void {
    this.endRun();
    if (!this.series || reading.timeMs < this.series.timeMs) {
      this.series = new Series(this.context, this.startedAt);
      this.startedAt = NaN;
    }
    this.series.add(reading, line);
  }

  private endRun(): void {
    this.totals.endRun();
    this.hasHeading = this.isInSummary = false;
  }
}
