import type { Trace } from '../api/charts';
import type { CounterFigures, CounterRow, CyclesPerInstruction } from '../api/counters';
import { entryOf } from '../maps';
import type { Run, Slice } from '../model/run';
import type { StringId } from '../model/strings';
import type { Range } from '../model/time';
import type { Buckets } from './charts/buckets';
import { traceOf } from './charts/heap';
import { hasUntimed } from './figures/tally';
import { known, plus } from './numbers';

/** "cycles:u", "cpu_core/instructions/u", "cpu_atom/cycles:k/", "cycles [cpu_core]", and the vendors' own names. */
const CORE_EVENT =
  /^(?:(?<pmu>\w+)\/)?(?:(?<cycles>(?:cpu[-_])?cycles|cpu_clk_unhalted\.(?:thread|core)(?:_p)?)|instructions|inst_retired(?:\.any(?:_p)?)?)(?<modifiers>(?:[:/][a-z]*)*)(?: \[(?<suffix>\w+)\])?$/i;

interface CoreEvent extends Pick<CyclesPerInstruction, 'core' | 'scope'> {
  counts: 'cycles' | 'instructions';
  /** Equal for events that can be divided by each other. */
  label: string;
}

type CorePair = Record<CoreEvent['counts'], number>;

export function counterFigures(run: Run, range: Range | null): CounterFigures {
  const slices = run.slices('gauges', range).map((slice) => withoutTouchingEdge(slice, range));
  const cores = new Map<string, Omit<CyclesPerInstruction, 'value'>>();
  for (const slice of slices) {
    visitCorePairs(run, slice, ({ label, core, scope }, pair) => {
      const sum = entryOf(cores, label, () => ({ core, scope, cycles: 0, instructions: 0 }));
      sum.cycles += pair.cycles;
      sum.instructions += pair.instructions;
    });
  }
  return {
    untimed: hasUntimed(slices),
    counters: counterRows(run, slices),
    cyclesPerInstruction: [...cores.values()].map((sum) => ({ ...sum, value: sum.cycles / sum.instructions })),
  };
}

/** Each event per second, as "page-faults/s" or "task-clock (msec/s)", and cycles per instruction. */
export function counterTraces(run: Run, buckets: Buckets): Trace[] {
  const pieces = new Map<string, number[][]>();
  for (const slice of run.timedSlices('gauges', buckets.range)) {
    if (slice.placement.dataset.clock === 'order') continue;
    const { end, duration, kind, unit, value } = slice.tables.gauges.columns;
    const ratios = new Map<string, Ratios>();
    const named = (name: string): Ratios => entryOf(ratios, name, () => new Ratios(buckets));
    const rateAt = (row: number): Ratios => {
      const [event, eventUnit] = [run.strings.textOf(kind[row]), run.strings.textOf(unit[row])];
      return named(eventUnit ? `${event} (${eventUnit}/s)` : `${event}/s`);
    };

    visitCorePairs(run, slice, ({ label }, pair, row) =>
      named(label).add(end[row] + slice.shift, pair.cycles, pair.instructions),
    );
    const byEventAndUnit: (Ratios | undefined)[][] = [];
    for (let row = slice.from; row < slice.to; row++) {
      const rate = ((byEventAndUnit[kind[row]] ??= [])[unit[row]] ??= rateAt(row));
      rate.add(end[row] + slice.shift, value[row], duration[row] / 1000);
    }
    for (const [name, ratio] of ratios) entryOf(pieces, name, () => []).push(ratio.points());
  }
  return [...pieces].flatMap(([name, points]) => traceOf(name, points));
}

/** An interval that ends just as the range begins has nothing in it. */
function withoutTouchingEdge(slice: Slice, range: Range | null): Slice {
  const { shift, dataset } = slice.placement;
  if (!range || range.from === range.to || shift === null || dataset.clock === 'order') return slice;
  const { end, duration } = slice.tables.gauges.columns;
  let { from } = slice;
  while (from < slice.to && duration[from] > 0 && end[from] + shift <= range.from) from++;
  return { ...slice, from };
}

function counterRows({ strings }: Run, slices: readonly Slice[]): CounterRow[] {
  const sums = new Map<StringId, { unit: StringId; total: number; timed: number; ms: number }>();
  for (const { tables, from, to } of slices) {
    const { kind, unit, value, duration } = tables.gauges.columns;
    for (let row = from; row < to; row++) {
      const sum = entryOf(sums, kind[row], () => ({ unit: unit[row], total: NaN, timed: 0, ms: 0 }));
      sum.total = plus(sum.total, value[row]);
      if (Number.isNaN(value[row] + duration[row])) continue;
      sum.timed += value[row];
      sum.ms += duration[row];
    }
  }
  return [...sums].map(([name, { unit, total, timed, ms }]) => ({
    name: strings.textOf(name),
    unit: strings.textOf(unit) || null,
    total: known(total),
    perSecond: known((timed * 1000) / ms),
  }));
}

function coreEventOf(name: string): CoreEvent | null {
  const found: Partial<Record<string, string>> | undefined = CORE_EVENT.exec(name)?.groups;
  if (!found) return null;
  const pmu = found.pmu ?? found.suffix ?? 'cpu';
  const core = pmu === 'cpu' ? null : pmu;
  // The other modifiers say how to count, not what.
  const scope =
    found.modifiers
      ?.match(/[ukhGHI]/g)
      ?.sort()
      .join('') ?? null;
  const qualifiers = [core, scope].filter(Boolean).join(', ');
  const label = `Cycles per instruction${qualifiers && ` (${qualifiers})`}`;
  return { counts: found.cycles ? 'cycles' : 'instructions', core, scope, label };
}

/** Visits the cycles and instructions that one kind of core counted over one and the same time. */
function visitCorePairs(run: Run, slice: Slice, visit: (event: CoreEvent, pair: CorePair, row: number) => void): void {
  const { kind, value, end, duration } = slice.tables.gauges.columns;
  // Totals have no time, but those of one run have one duration.
  const moment = slice.placement.dataset.clock === 'order' ? duration : end;
  const events = new Map<StringId, CoreEvent | null>();
  const pairs = new Map<string, Partial<CorePair>>();
  for (let row = slice.from; row < slice.to; row++) {
    if (pairs.size > 0 && !Object.is(moment[row], moment[row - 1])) pairs.clear();
    const event = entryOf(events, kind[row], () => coreEventOf(run.strings.textOf(kind[row])));
    if (!event) continue;
    const pair = entryOf(pairs, event.label, (): Partial<CorePair> => ({}));
    pair[event.counts] = value[row];
    const { cycles, instructions } = pair;
    if (cycles === undefined || instructions === undefined) continue;
    pairs.delete(event.label);
    if (cycles > 0 && instructions > 0) visit(event, { cycles, instructions }, row);
  }
}

/** A ratio of sums in each bucket, at the time of its last term. */
class Ratios {
  private readonly sums = new Map<number, { time: number; dividend: number; divisor: number }>();

  constructor(private readonly buckets: Buckets) {}

  add(time: number, dividend: number, divisor: number): void {
    const sum = entryOf(this.sums, this.buckets.indexOf(time), () => ({ time, dividend: 0, divisor: 0 }));
    if (Number.isNaN(dividend + divisor)) return;
    sum.time = time;
    sum.dividend += dividend;
    sum.divisor += divisor;
  }

  /** Time, value, time, value... with NaN where nothing was counted, and empty if nothing ever was. */
  points(): number[] {
    const sums = [...this.sums.values()];
    if (!sums.some(({ divisor }) => divisor > 0)) return [];
    return sums.flatMap(({ time, dividend, divisor }) => [time, dividend / divisor]);
  }
}
