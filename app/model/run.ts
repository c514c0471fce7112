import { align, type Alignment, type Placement } from './alignment';
import { combinedFacts, type VmFacts } from './dataset';
import { withoutRepeatedWindows } from './lock-windows';
import type { Source } from './source';
import { StringPool } from './strings';
import { firstAtLeast } from './table';
import type { EventTable, EventTableName, Tables } from './tables';
import type { Range } from './time';
import { rowsCoveredBy, type Rows } from './twins';

/** Consecutive rows of one event table. */
export interface Slice extends Rows {
  placement: Placement;
  tables: Tables;
}

/** A slice with a place on the axis: add `shift` to its times. */
export interface TimedSlice extends Slice {
  shift: number;
}

/** The evidence about one service over one stretch of time. */
export class Run {
  readonly strings = new StringPool();
  readonly sources: Source[] = [];
  revision = 0;
  private readonly memos = new Map<string, unknown>();

  /** Call after any change to a source. */
  touch(): void {
    this.revision++;
    this.memos.clear();
  }

  /** Computes a value once for each revision. */
  memo<Value>(key: string, compute: () => Value): Value {
    if (!this.memos.has(key)) this.memos.set(key, compute());
    return this.memos.get(key) as Value;
  }

  /** Computes once for the whole run, and once for the latest range: figures and rules ask about the same one in turn. */
  memoForRange<Value>(key: string, range: Range | null, compute: () => Value): Value {
    if (!range) return this.memo(key, compute);
    const latest = this.memo<{ range?: Range; value?: Value }>(`${key} of a range`, () => ({}));
    if (latest.range?.from !== range.from || latest.range.to !== range.to) {
      latest.value = compute();
      latest.range = { ...range };
    }
    return latest.value as Value;
  }

  /**
   * Maps the slices of a range, or values made of each. A range that holds all of a dataset has the whole run's very
   * slice of it, whose value is used again: among thousands of VMs, only those that the range cuts are new work.
   */
  memoEach<Item, Value>(
    key: string,
    range: Range | null,
    items: readonly Item[],
    compute: (item: Item) => Value,
  ): Value[] {
    const ofEach = `${key} of each`;
    const computeAll = (): { items: readonly Item[]; values: Value[] } => ({
      items,
      values: items.map((item) => compute(item)),
    });
    if (!range) return this.memo(ofEach, computeAll).values;
    if (!this.memos.has(ofEach)) return computeAll().values;
    const whole = this.memo(ofEach, computeAll);
    let next = 0;
    return items.map((item) => {
      const at = whole.items.indexOf(item, next);
      if (at < 0) return compute(item);
      next = at + 1;
      return whole.values[at];
    });
  }

  get alignment(): Alignment {
    return this.memo('alignment', () => align(this.sources));
  }

  /** Of all VMs together, the latest JVM's winning. `vmsOf` keeps them apart. */
  get facts(): VmFacts {
    return this.memo('facts', () => {
      const all = this.sources.flatMap((source) => source.datasets.map((dataset) => dataset.facts));
      const isBeam = (facts: VmFacts): number => Number(facts.runtime === 'BEAM');
      return combinedFacts(all.sort((a, b) => isBeam(b) - isBeam(a)));
    });
  }

  /**
   * The events that touch a range, or all of them, each once however many sources saw it.
   * Events of which no source knows the time are in every range.
   */
  slices(name: EventTableName, range: Range | null): Slice[] {
    return this.memoForRange(`slices of ${name}`, range, () => {
      if (range) return this.clipped(name, range);
      const own = this.alignment.placements.flatMap((placement) => ownRows(placement, name, this.sources));
      return name === 'lockSamples' ? withoutRepeatedWindows(own, this.strings) : own;
    });
  }

  timedSlices(name: EventTableName, range: Range | null): TimedSlice[] {
    const timed: TimedSlice[] = [];
    for (const { from, to, placement, tables } of this.slices(name, range))
      if (placement.shift !== null) timed.push({ from, to, placement, tables, shift: placement.shift });
    return timed;
  }

  has(name: EventTableName): boolean {
    return this.slices(name, null).length > 0;
  }

  private clipped(name: EventTableName, range: Range): Slice[] {
    const whole = this.slices(name, null);
    const { starts, stops } = this.memo(`extents of ${name}`, () => extentsOf(whole, name));
    const slices: Slice[] = [];
    whole.forEach((slice, at) => {
      const isInside = starts[at] >= range.from && stops[at] <= range.to;
      const part = isInside ? slice : clip(slice, name, range);
      if (isInside || part.from < part.to) slices.push(part);
    });
    return slices;
  }
}

export function rowCount(slices: readonly Rows[]): number {
  return slices.reduce((count, { from, to }) => count + to - from, 0);
}

function isStamped({ dataset, shift }: Placement): boolean {
  return shift !== null && dataset.clock !== 'order';
}

/** Of two twins, the higher speaks for the events that they share. */
function rankOf(placement: Placement, name: EventTableName, sources: readonly Source[]): number {
  const { source } = placement;
  const { tables } = placement.dataset;
  const has = ({ length }: { length: number }): number => Math.sign(length);
  // A recording lacks the pauses of a cycle that had not ended, but may know more about the workers.
  const merits =
    name === 'jobs'
      ? [has(tables.workerTimes), Number(!source.isRecording)]
      : [Number(!source.isRecording), has(tables.workerTimes), has(tables.jobs), has(tables.phases)];
  return (
    merits.reduce((rank, merit) => rank * 2 + merit, Number(isStamped(placement))) -
    sources.indexOf(source) / sources.length
  );
}

function ownRows(placement: Placement, name: EventTableName, sources: readonly Source[]): Slice[] {
  const { dataset } = placement;
  let kept: Rows[] = [{ from: 0, to: dataset.tables[name].length }];
  for (const twin of placement.twins) {
    if (rankOf(twin.placement, name, sources) < rankOf(placement, name, sources)) continue;
    const covered = rowsCoveredBy(twin.placement.dataset, dataset, twin.offset, name);
    if (covered.from === covered.to) continue;
    kept = kept.flatMap(({ from, to }) => [
      { from, to: Math.min(to, covered.from) },
      { from: Math.max(from, covered.to), to },
    ]);
  }
  // Node 20 gives the result of each spread a class of its own, which slows every query of thousands of slices.
  return kept
    .filter(({ from, to }) => from < to)
    .map(({ from, to }) => ({ from, to, placement, tables: dataset.tables }));
}

/** What a range must hold to cut nothing off each slice's dataset, from the start of its VM on. NaN off the axis. */
function extentsOf(slices: readonly Slice[], name: EventTableName): Record<'starts' | 'stops', Float64Array> {
  const [starts, stops] = [new Float64Array(slices.length), new Float64Array(slices.length)];
  slices.forEach(({ placement: { dataset, shift }, tables, from, to }, at) => {
    const { end } = tables[name].columns;
    const start = Math.min(dataset.from, end[from]);
    starts[at] = (dataset.uptimeZero < start ? dataset.uptimeZero : start) + (shift ?? NaN);
    stops[at] = Math.max(dataset.to, end[to - 1]) + (shift ?? NaN);
  });
  return { starts, stops };
}

function clip(slice: Slice, name: EventTableName, range: Range): Slice {
  const { placement, tables } = slice;
  const { shift, dataset, twins } = placement;
  if (shift === null) {
    // What a twin on the axis does not cover happened before it began or after it ended.
    const isOutside = twins.some(({ placement: twin }) => isStamped(twin) && twin.dataset.tables[name].length > 0);
    return isOutside ? { ...slice, to: slice.from } : slice;
  }
  const { columns, length }: EventTable = tables[name];
  const last = range.to - shift;
  // Waits overlap, so one that began in the range can end after others that did not. Their readers skip those.
  let to = firstAtLeast(columns.end, length, name === 'waits' ? last + dataset.longestWaitMs + 1 : last);
  const hasExtent = dataset.clock !== 'order';
  while (to < length && (columns.end[to] === last || (hasExtent && columns.end[to] - columns.duration[to] < last)))
    to++;
  const from = firstAtLeast(columns.end, length, range.from - shift);
  return { from: Math.max(from, slice.from), to: Math.min(to, slice.to), placement, tables };
}
