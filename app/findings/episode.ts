import { formatCountOf, formatDuration } from '../format';
import type { Run, Slice } from '../model/run';
import { firstAtLeast } from '../model/table';
import type { Tables } from '../model/tables';
import { overlap, type Range } from '../model/time';
import type { Found, SelectableTable } from '../queries/find-events';
import { MINUTE_MS } from '../time/units';
import type { Ruling } from './rule';

/** One stop this long, or this much of one minute, is severe. */
const SEVERE_STOP_MS = 1000;
const SEVERE_MINUTE_MS = 6000;
/** For what is harmless in small doses: one loss this long, or a fiftieth of a minute. */
const COSTLY_ONCE_MS = 200;
const COSTLY_MINUTE_MS = 1200;

/** Some rows of a slice, in order. */
export interface Rows {
  slice: Slice;
  rows: readonly number[];
}

/** The time that an event lost to a fault. Zero or NaN leaves it out. */
export type Loss = (tables: Tables, row: number, index: number, among: Rows) => number;

/** The events that have one fault, and what they cost. */
export class Episode {
  count = 0;
  totalMs = 0;
  worstMs = 0;
  worst: Found | null = null;
  /** The minute that lost most. Without stamps there are no minutes, and this is the worst event. */
  readonly minute: { count: number; ms: number; range: Range | null } = { count: 0, ms: 0, range: null };
  private readonly parts: (Rows & { losses: number[] })[] = [];

  constructor(
    private readonly table: SelectableTable,
    candidates: readonly Rows[],
    lossOf: Loss = (tables, row): number => tables[table].columns.duration[row],
  ) {
    for (const among of candidates) if (among.rows.length > 0) this.add(among, lossOf);
  }

  get isCostly(): boolean {
    return this.worstMs >= COSTLY_ONCE_MS || this.minute.ms >= COSTLY_MINUTE_MS;
  }

  /** "3 pauses for 1.2 s in all, the longest 800 ms" */
  describe(noun: string): string {
    const [total, longest] = [formatDuration(this.totalMs), formatDuration(this.worstMs)];
    return this.count === 1
      ? `1 ${noun} of ${total}`
      : `${formatCountOf(this.count, noun)} for ${total} in all, the longest ${longest}`;
  }

  /** It links to the worst event, within the worst minute if that holds it. */
  found(title: string, evidence: string, advice: string): Ruling {
    const own = this.worst && rangeOf(this.worst);
    const { range: minute } = this.minute;
    return {
      status: 'found',
      title,
      evidence,
      advice,
      range: own && minute && own.to >= minute.from && own.to <= minute.to ? minute : own,
      isSevere: this.worstMs >= SEVERE_STOP_MS || this.minute.ms >= SEVERE_MINUTE_MS,
      lostMs: this.totalMs,
      worst: this.worst ?? undefined,
      lostIn: (range) => this.lostIn(range),
    };
  }

  private lostIn(range: Range): number {
    let ms = 0;
    for (const { slice, rows, losses } of this.parts) {
      const { placement } = slice;
      if (placement.shift === null) continue;
      const { end } = slice.tables[this.table].columns;
      const firstRow = firstAtLeast(end, slice.to, range.from - placement.shift);
      for (let at = firstAtLeast(rows, rows.length, firstRow); at < rows.length; at++) {
        const own = rangeOf({ placement, table: this.table, row: rows[at] }) as Range;
        if (own.from > range.to) break;
        ms += (losses[at] * overlap(own, range)) / (own.to - own.from);
      }
    }
    return ms;
  }

  private add(among: Rows, lossOf: Loss): void {
    const { slice } = among;
    const { placement, tables } = slice;
    const { table, minute } = this;
    const { end } = tables[table].columns;
    const windowMs = placement.dataset.clock === 'order' ? 0 : MINUTE_MS;
    const rows: number[] = [];
    const losses: number[] = [];
    let [first, sum, worstRow, minuteFirst, minuteLast] = [0, 0, -1, -1, -1];
    for (let index = 0; index < among.rows.length; index++) {
      const row = among.rows[index];
      const ms = lossOf(tables, row, index, among);
      if (!(ms > 0)) continue;
      rows.push(row);
      losses.push(ms);
      this.totalMs += ms;
      sum += ms;
      while (end[row] - end[rows[first]] > windowMs) sum -= losses[first++];
      if (ms > this.worstMs) {
        this.worstMs = ms;
        worstRow = row;
      }
      if (sum <= minute.ms) continue;
      minute.ms = sum;
      minute.count = rows.length - first;
      minuteFirst = rows[first];
      minuteLast = row;
    }
    if (rows.length === 0) return;
    this.count += rows.length;
    this.parts.push({ slice, rows, losses });
    if (worstRow >= 0) this.worst = { placement, table, row: worstRow };
    if (minuteLast >= 0) minute.range = rangeOf({ placement, table, row: minuteFirst }, minuteLast);
  }
}

/** From the start of an event to its end, or to that of a later one. Null if it has no place on the axis. */
export function rangeOf({ placement: { dataset, shift }, table, row }: Found, lastRow = row): Range | null {
  if (shift === null) return null;
  const { end, duration } = dataset.tables[table].columns;
  // Without stamps, each event has one step of the axis.
  if (dataset.clock === 'order') return { from: end[row] + shift - 0.5, to: end[lastRow] + shift + 0.5 };
  return { from: end[row] - (duration[row] || 1) + shift, to: end[lastRow] + shift };
}

/** The stops of single threads or processes that are of one kind, and last `minMs` or more. */
export function threadPausesOf(run: Run, range: Range | null, kindName: string, minMs = 0): Rows[] {
  const id = run.strings.idOf(kindName);
  return run.slices('threadPauses', range).map((slice) => {
    const { kind, duration } = slice.tables.threadPauses.columns;
    const rows: number[] = [];
    for (let row = slice.from; row < slice.to; row++) if (kind[row] === id && duration[row] >= minMs) rows.push(row);
    return { slice, rows };
  });
}
