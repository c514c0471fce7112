import type { Tables } from '../../../model/tables';
import { textOf, type Line, type ReaderContext, type TextReader, type Verdict } from '../../reader';
import { Timeline } from '../../timeline';
import {
  accessOf,
  countsOf,
  layoutOf,
  ownPartOf,
  summaryOf,
  usualLayout,
  type Access,
  type Layout,
  type Summary,
} from './pareto';

export const C2C_FORMAT_NAME = 'perf-c2c';

/** As `nl` and `cat -n` put it before a pasted report. */
const LINE_NUMBER = /^ *\d+(?:\t|$|\s+(?=[#=A-Za-z:-]))/;
const TITLE =
  /^(?:Trace Event Information|Global Shared Cache Line Event Information|c2c details|Shared Data Cache Line Table|Shared Cache Line Distribution Pareto)(?: +\(\d+ entries.*\))?$/;
const TITLE_RULE = /^={49}$/;
const SUMMARY_RULE = /^-{40,}$/;
const SHARED_LINE_COUNT = /^Total Shared Cache Lines\s*:\s*(\d+)$/;
const INDEX_ROW = /^(?:\d+\s+){1,2}0x[\da-f]+\s.*\d%[\d\s]+$/;
/** Statistics, settings and headings, none of which a row depends on. */
const FILLER =
  /^(?:#|[A-Z][\w /()-]+:\s*(?:[\d.,]+%?|-?nan%)$|(?:Events|Cachelines sort on|Cacheline data group+ing)?\s*: \S)/;
/** What `--header` prints first. It includes the command line. */
const RECORDING_HEADER =
  /^# (?:captured on|hostname|os release|perf version|arch|nrcpus \w+|cpudesc|cpuid|total memory|cmdline|event) *:/;
/** Percentages are rounded, so a column's may add up to a little over the whole. */
const MAX_SHARE = 1.05;
const NO_PARETO =
  'has a perf c2c report that ends before the accesses to its shared lines. Save all of: perf c2c report --stdio';

interface OpenLine {
  summary: Summary;
  line: number;
  /** In `cacheLines`; null until the meaning of the columns is known. */
  row: number | null;
  /** The sum of each column over the accesses so far. */
  shares: number[];
}

function unnumbered(line: Line): string {
  return textOf(line).replace(LINE_NUMBER, '').trim();
}

/** `perf c2c report --stdio`. The rows come from its last section, the Pareto table. */
export class C2cReader implements TextReader {
  private readonly timeline: Timeline;
  private tables: Tables | null = null;
  private layout: Layout | null = null;
  private open: OpenLine | null = null;
  private listsSharedLines = false;

  constructor(private readonly context: ReaderContext) {
    this.timeline = new Timeline(C2C_FORMAT_NAME, context.source);
  }

  read(line: Line): Verdict {
    const text = unnumbered(line);
    if (this.readHeading(text) || this.readRow(text, line.number)) return 'known';
    if (TITLE_RULE.test(text) || RECORDING_HEADER.test(text)) return 'private';
    if (!this.tables) return 'unread';

    if (SUMMARY_RULE.test(text)) {
      // If the next summary was lost, its accesses must not be laid to this line.
      if (this.open?.shares.length) this.open = null;
      return 'known';
    }
    if (INDEX_ROW.test(text) || Number(SHARED_LINE_COUNT.exec(text)?.[1]) > 0) {
      this.listsSharedLines = true;
      return 'known';
    }
    return !this.open && FILLER.test(text) ? 'private' : 'unread';
  }

  shareable(line: Line): string {
    const text = unnumbered(line);
    const own = TITLE.test(text) ? text.replace(/ +\(.*/, '') : ownPartOf(text);
    return textOf(line).replace(text, () => own);
  }

  end(): void {
    if (this.listsSharedLines && this.tables?.cacheLines.length === 0) this.context.source.problems.add(NO_PARETO);
  }

  private readHeading(text: string): boolean {
    const layout = layoutOf(text);
    if (!layout && !TITLE.test(text)) return false;
    this.tables = this.timeline.tables;
    this.layout = layout;
    this.open = null;
    return true;
  }

  private readRow(text: string, line: number): boolean {
    const summary = summaryOf(text);
    if (summary) {
      if (this.layout && summary.numbers.length <= this.layout.roles.length) return false;
      this.open = { summary, line, row: null, shares: [] };
      if (this.layout) this.addCacheLine(this.open, this.layout);
      return true;
    }
    const { open } = this;
    const access = open && accessOf(text, this.layout?.hasThreads ?? false);
    if (!access) return false;
    const layout = this.layout ?? usualLayout(access);
    const shares = access.shares.map((share, column) => share + (open.shares.at(column) ?? 0));
    const fits = shares.length === layout.roles.length && shares.length < open.summary.numbers.length;
    if (!fits || shares.some((share) => share > MAX_SHARE)) return false;
    open.shares = shares;
    this.addAccess(open, layout, access, line);
    return true;
  }

  private addCacheLine(open: OpenLine, layout: Layout): number {
    const { cacheLines, cacheLineAccesses } = (this.tables = this.timeline.tables);
    const counts = countsOf(open.summary, layout);
    const row = (open.row = cacheLines.add());
    const { columns } = cacheLines;
    columns.address[row] = this.context.strings.idOf(open.summary.address);
    columns.contendedLoads[row] = counts.contendedLoads;
    columns.remoteLoads[row] = counts.remoteLoads;
    columns.stores[row] = counts.stores;
    columns.firstDetail[row] = cacheLineAccesses.length;
    columns.line[row] = open.line;
    return row;
  }

  private addAccess(open: OpenLine, layout: Layout, access: Access, line: number): void {
    const owner = open.row ?? this.addCacheLine(open, layout);
    const { cacheLines, cacheLineAccesses } = this.timeline.tables;
    const counts = countsOf(open.summary, layout, access.shares);
    const row = cacheLineAccesses.add();
    const { columns } = cacheLineAccesses;
    cacheLines.columns.detailCount[owner]++;
    columns.offset[row] = access.offset;
    columns.contendedLoads[row] = counts.contendedLoads;
    columns.stores[row] = counts.stores;
    columns.cpus[row] = access.cpus;
    columns.line[row] = line;
    for (const name of ['thread', 'codeAddress', 'symbol', 'object', 'sourceLine'] as const)
      columns[name][row] = this.context.strings.idOf(access[name]);
  }
}
