import type { Run, Slice } from '../model/run';
import { NO_STRING, type StringId } from '../model/strings';
import { sweep } from '../model/table';
import type { Range } from '../model/time';
import { PINNED, StoppedTime, windowOf } from './waits';

/** The waits of one stack for one class of lock, or its pinnings for one reason. */
export class WaitGroup {
  count = 0;
  totalMs = 0;
  /** The part of `totalMs` inside the range. */
  insideMs = 0;
  /** The part of `totalMs` inside GC pauses, or NaN. */
  pausedMs = NaN;
  /** The part of `insideMs` inside GC pauses, or NaN. */
  pausedInsideMs = NaN;
  longestMs = -1;
  /** Before the longest wait. */
  owner = NO_STRING;

  constructor(
    readonly lock: StringId,
    readonly stack: StringId,
    readonly site: StringId,
    readonly isPinning: boolean,
  ) {}
}

/** The waits that touch a range. There can be millions, so every figure about them comes from this one pass. */
export function waitGroups(run: Run, slices: readonly Slice[], range: Range | null): WaitGroup[] {
  if (slices.length === 0) return [];
  // Several figures ask about one range in turn, so the latest is kept beside the whole run.
  const latest = run.memo(`waits of ${range ? 'a range' : 'the run'}`, () => ({ key: '', groups: [] as WaitGroup[] }));
  const { placements } = run.alignment;
  const key = JSON.stringify([
    range,
    slices.map(({ placement, from, to }) => [placements.indexOf(placement), from, to]),
  ]);
  if (latest.key !== key) {
    latest.groups = slices.flatMap((slice) => new WaitGrouper(run, slice, range).groups());
    latest.key = key;
  }
  return latest.groups;
}

export function lockWaitGroups(run: Run, slices: readonly Slice[], range: Range | null): WaitGroup[] {
  return waitGroups(run, slices, range).filter(({ isPinning }) => !isPinning);
}

class WaitGrouper {
  private readonly all = new Map<number, WaitGroup>();
  /** A stack nearly always waits for one class of lock, which spares most rows the map. */
  private readonly latestByStack: (WaitGroup | undefined)[];
  private readonly stopped: StoppedTime | null;
  private readonly window: Range;

  constructor(
    run: Run,
    private readonly slice: Slice,
    range: Range | null,
  ) {
    this.latestByStack = new Array<WaitGroup | undefined>(run.strings.size).fill(undefined);
    this.stopped = slice.placement.shift === null ? null : StoppedTime.of(run, slice.placement);
    this.window = windowOf(slice, range);
  }

  groups(): WaitGroup[] {
    sweep(
      this.slice,
      (from, to) => this.addPlain(from, to),
      (row) => this.add(row),
    );
    return [...this.all.values()];
  }

  /** Most waits are of a known group and not its longest, and lie in the range and between the same two pauses. */
  private addPlain(from: number, to: number): number {
    const { latestByStack, window } = this;
    const { end, duration, kind, stack, mechanism } = this.slice.tables.waits.columns;
    const running = this.stopped?.running ?? window;
    const earliest = Math.max(window.from, running.from);
    const latest = Math.min(window.to, running.to);
    const shift = this.slice.placement.shift ?? 0;
    let row = from;
    for (; row < to; row++) {
      const ms = duration[row];
      const stop = end[row] + shift;
      const group = latestByStack[stack[row]];
      if (stop - ms < earliest || stop > latest || group === undefined || ms > group.longestMs) break;
      if (group.lock !== kind[row] || group.isPinning !== (mechanism[row] === PINNED)) break;
      group.count++;
      group.totalMs += ms;
      group.insideMs += ms;
    }
    return row;
  }

  private add(row: number): void {
    const { stopped } = this;
    const { end, duration, kind, stack, mechanism, owner } = this.slice.tables.waits.columns;
    const { from: earliest, to: latest } = this.window;
    const ms = duration[row];
    const stop = end[row] + (this.slice.placement.shift ?? 0);
    const start = stop - ms;
    if (start > latest) return;
    let group = this.latestByStack[stack[row]];
    if (group === undefined || group.lock !== kind[row] || group.isPinning !== (mechanism[row] === PINNED))
      group = this.latestByStack[stack[row]] = this.groupOf(row);
    group.count++;
    group.totalMs += ms;
    group.insideMs += ms - (start < earliest ? earliest - start : 0) - (stop > latest ? stop - latest : 0);
    const pausedMs = stopped === null ? 0 : stopped.between(start, stop);
    if (pausedMs > 0 && stopped !== null) {
      group.pausedMs += pausedMs;
      group.pausedInsideMs += stopped.between(Math.max(start, earliest), Math.min(stop, latest));
    }
    if (ms <= group.longestMs) return;
    group.longestMs = ms;
    group.owner = owner[row];
  }

  private groupOf(row: number): WaitGroup {
    const { kind, stack, site, mechanism } = this.slice.tables.waits.columns;
    const isPinning = mechanism[row] === PINNED;
    const key = (stack[row] * this.latestByStack.length + kind[row]) * 2 + Number(isPinning);
    let group = this.all.get(key);
    if (!group) {
      this.all.set(key, (group = new WaitGroup(kind[row], stack[row], site[row], isPinning)));
      if (this.stopped) group.pausedMs = group.pausedInsideMs = 0;
    }
    return group;
  }
}
