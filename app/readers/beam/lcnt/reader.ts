import { textOf, type Line, type ReaderContext, type TextReader, type Verdict } from '../../reader';
import { isWrapped } from '../../text/wrappers';
import { StampLines } from '../stamps';
import { CollectedTerm, rowOf, waitedLocks } from './collected';
import { Columns, type Subject } from './columns';
import { Information } from './information';
import { Printout, type Row } from './printout';
import { Series } from './series';

export const FORMAT_NAME = 'lcnt';

const RULE = /^\s*---[- ]*$/;
const HISTOGRAM_BAR = /^\s*\d+ = log2 : +[\d*]+ \|(?: #+)?$/;
const SUBJECT =
  /^\s*(?:(?:lock: (?<name>[a-z<]\S*)(?: |$))?(?<more>id:(?: {3}(?<id>'.*'|\S+))?)?|type: (?:(?:rw_)?(?:mutex|spinlock)|proclock))$/;
/** Several numbers, with few words before them, or the name of a lock and then a number. */
const LOOKS_LIKE_ROW =
  /^\s*(?:[a-z<'#]\S*\s+(?:\S+\s+){0,3}?)?\d[\d.,*]*(?:\s+\d[\d.,*]*)+(?:\s+\|.*)?$|^\s*[a-z]+_[a-z_]+(?:\s+\S+\s|\s*)\s*\d[\d.,*\s]*$/;
/** Only a term is ever wider, and telling a broken row takes time with the square of its width. */
const MAX_TABLE_WIDTH = 2000;
/** A mail can put a blank line or a wrapped piece between two rows. */
const ROW_REACH = 3;
/** With fewer columns, a line of the service's can look like a row, so it must be near the table. */
const DISTINCTIVE_COLUMNS = 4;
/** These stand in a shared file for a line that looked like a row, and could be the service's. */
const STAND_INS = { cut: '(lcnt row with cut numbers)', unreadable: '(unreadable lcnt row)' } as const;
/** A printer breaks a term only at its punctuation, so a word after that is the service's. */
const WORD_AFTER_TERM = /(?<=[,[\]{}]\.?) ?[A-Za-z]\w*$/;
const CUT_HEADER = 'lock#tries';

const PROBLEMS = {
  cut: 'has an lcnt table whose columns are too narrow, so its numbers are cut. Print it again without explicit widths',
  unreadable: 'has an lcnt table with rows that cannot be read, which were left out. Use the text as lcnt printed it',
  columns: 'has an lcnt table without the locks’ names, or without their times and collisions. Use lcnt:conflicts()',
  shortened: 'has a result of lcnt:rt_collect that is cut short. Print it with rp/1, or use lcnt:save',
} as const;

interface Table {
  columns: Columns | null;
  subject: Subject | null;
  /** Null once the table is refused. */
  printout: Printout | null;
  /** Without its rule or a row, a header may be all that was copied. */
  hasBody: boolean;
  lastLine: number;
}

/** All that lcnt prints, with a time stamp before each collection or without. */
export class LcntReader implements TextReader {
  private readonly series: Series;
  private readonly stamps = new StampLines();
  private readonly information = new Information();
  private table: Table | null = null;
  private subject: Subject | null = null;
  private collected: { term: CollectedTerm; printout: Printout } | null = null;
  private standIn = { text: '', line: 0 };
  private changed = false;

  constructor(private readonly context: ReaderContext) {
    this.series = new Series(FORMAT_NAME, context);
  }

  read(line: Line): Verdict {
    const text = textOf(line);
    const isKnown =
      this.continueTerm(text, line) ||
      (text.length > MAX_TABLE_WIDTH ? this.beginTerm(text, line) : this.readPrinted(text, line));
    this.changed ||= isKnown;
    return isKnown ? 'known' : 'unread';
  }

  private readPrinted(text: string, line: Line): boolean {
    return (
      this.continueTable(text, line) ||
      this.beginTable(text, line) ||
      this.readSubject(text, line) ||
      this.readInformation(text, line) ||
      this.beginTerm(text, line) ||
      this.readBrokenRow(text, line)
    );
  }

  shareable(line: Line): string {
    return line.number === this.standIn.line ? this.standIn.text : textOf(line);
  }

  settle(): void {
    if (this.changed) this.series.publish(this.table?.hasBody ? this.table.printout : null);
    this.changed = false;
  }

  end(): void {
    if (this.collected) this.context.source.problems.add(PROBLEMS.shortened);
  }

  private beginTable(text: string, line: Line): boolean {
    const header = Columns.fromHeader(text);
    if (!header) return false;
    const { subject } = this;
    const columns = header === 'cut' ? null : header;
    const printout = this.beginPrintout(columns?.form ?? '', line, subject !== null);
    this.table = { columns, subject, printout, hasBody: false, lastLine: line.number };
    const has = (heading: string): boolean => columns?.headings.includes(heading) ?? false;
    if (!columns) this.standIn = { text: CUT_HEADER, line: line.number };
    if (!columns) this.refuse(this.table, 'cut');
    else if (!(has('lock') || subject) || !(has('time [us]') || has('#collisions'))) this.refuse(this.table, 'columns');
    return true;
  }

  private continueTable(text: string, line: Line): boolean {
    const { table } = this;
    if (!table) return false;
    const isDistinctive = (table.columns?.headings.length ?? 0) >= DISTINCTIVE_COLUMNS;
    const mayBeRow = isDistinctive || line.number <= table.lastLine + ROW_REACH;
    const row = mayBeRow ? table.columns?.parse(text, table.subject) : null;
    if (!row && !RULE.test(text)) return HISTOGRAM_BAR.test(text);
    // A later rule is a divider in the service's output.
    if (!row && table.hasBody) return false;
    if (row === 'cut') this.refuse(table, 'cut');
    else if (row) table.printout?.add(this.pooled(row));
    table.hasBody = true;
    table.lastLine = line.number;
    if (table.printout) table.printout.lastLine = line.number;
    return true;
  }

  /** A table that loses its first row must not pass for one in which little or nothing waited. */
  private readBrokenRow(text: string, line: Line): boolean {
    const { table } = this;
    if (!table || line.number > table.lastLine + ROW_REACH) return false;
    const isCut = text === STAND_INS.cut || table.columns?.hasFullCell(text);
    const isRow = text === STAND_INS.cut || text === STAND_INS.unreadable || LOOKS_LIKE_ROW.test(text);
    if (!isRow || isWrapped(text)) return false;

    const problem = isCut ? 'cut' : 'unreadable';
    if (table.printout && (isCut || !table.printout.top)) this.refuse(table, problem);
    else if (table.printout) this.context.source.problems.add(PROBLEMS[problem]);
    table.lastLine = line.number;
    this.standIn = { text: STAND_INS[problem], line: line.number };
    return true;
  }

  private refuse(table: Table, problem: keyof typeof PROBLEMS): void {
    this.context.source.problems.add(PROBLEMS[problem]);
    table.printout = null;
  }

  /** The three lines above each table of `inspect` with `locations`. The first could be anyone's, so it is shared with the others. */
  private readSubject(text: string, line: Line): boolean {
    const found: Partial<Record<string, string>> | undefined = SUBJECT.exec(text)?.groups;
    if (!found || text.trim() === '') return false;
    const name = found.name ?? this.subject?.name;
    if (!name) return false;
    const id = found.id ?? (found.name ? '' : (this.subject?.id ?? ''));
    this.subject = { name, id };
    const isAlone = found.name !== undefined && found.more === undefined;
    this.standIn = { text: isAlone ? '' : `lock: ${name} id:   ${id}`.trimEnd(), line: line.number };
    return true;
  }

  private readInformation(text: string, line: Line): boolean {
    const row = this.information.read(text);
    if (typeof row === 'boolean') return row;
    const printout = this.beginPrintout('information', line);
    printout.add(this.pooled(row));
    this.series.add(printout);
    return true;
  }

  private beginTerm(text: string, line: Line): boolean {
    // Every line of a service's output comes by here.
    if (!text.includes('duration')) return false;
    const own = text.replace(WORD_AFTER_TERM, '');
    const term = CollectedTerm.startingWith(own);
    if (!term) return false;
    this.standIn = { text: own, line: line.number };
    const printout = this.beginPrintout('rt_collect', line);
    this.collected = { term, printout };
    if (term.isComplete) this.endTerm(term, printout, line);
    return true;
  }

  private continueTerm(text: string, line: Line): boolean {
    const { collected } = this;
    if (!collected) return false;
    const piece = text.replace(WORD_AFTER_TERM, '');
    if (!collected.term.accept(piece)) return false;
    this.standIn = { text: piece, line: line.number };
    if (collected.term.isComplete) this.endTerm(collected.term, collected.printout, line);
    return true;
  }

  private endTerm(term: CollectedTerm, printout: Printout, line: Line): void {
    this.collected = null;
    const locks = term.locks();
    if (!locks) return void this.context.source.problems.add(PROBLEMS.shortened);
    printout.window = { ms: term.windowUs / 1000, errorMs: 0 };
    printout.lastLine = line.number;
    for (const lock of waitedLocks(locks)) printout.add(this.pooled(rowOf(lock, term.windowUs)));
    this.series.add(printout);
  }

  /** Ends whatever was being printed. */
  private beginPrintout(form: string, line: Line, isOfOneLock = false): Printout {
    if (this.table?.hasBody && this.table.printout) this.series.add(this.table.printout);
    if (this.collected) this.context.source.problems.add(PROBLEMS.shortened);
    this.table = this.subject = this.collected = null;
    this.series.keepPlace();
    const start = this.stamps.take(line);
    return new Printout(form, start.stamp, start.line, isOfOneLock);
  }

  /** Pooling names as they are read gives them the same ids wherever the text is cut, and lets go of the chunk. */
  private pooled(row: Row): Row {
    const { strings } = this.context;
    const pooled = (text: string): string => strings.textOf(strings.idOf(text));
    row.name = pooled(row.name);
    row.id = pooled(row.id);
    row.site = pooled(row.site);
    row.printedId = pooled(row.printedId);
    return row;
  }
}
