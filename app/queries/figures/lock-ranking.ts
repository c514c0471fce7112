import type { Evidence, LockRow } from '../../api/figures';
import type { Run, Slice } from '../../model/run';
import { NO_STRING, type StringId } from '../../model/strings';
import type { Range } from '../../model/time';
import { known, plus } from '../numbers';
import { lockWaitGroups, type WaitGroup } from '../wait-groups';
import { isRecorderLock } from '../waits';

/** The three kinds of evidence about locks, each cut to one range. */
export interface LockSlices {
  range: Range | null;
  samples?: readonly Slice[];
  waits?: readonly Slice[];
  dumps?: readonly Slice[];
}

export function lockSlices(run: Run, range: Range | null): Required<LockSlices> {
  return {
    range,
    samples: run.slices('lockSamples', range),
    waits: run.slices('waits', range),
    dumps: run.slices('threadDumps', range),
  };
}

class LockSums {
  tries = NaN;
  collisions = NaN;
  waitMs = NaN;
  pausedMs = NaN;
  samples = NaN;
  longestMs = -1;
  owner = NO_STRING;
  about = NO_STRING;

  constructor(
    readonly name: StringId,
    readonly id: StringId,
    readonly site: StringId,
    readonly evidence: Evidence,
  ) {}
}

type SumsOf = (name: StringId, id: StringId, site: StringId, evidence: Evidence) => LockSums;

/** Most waiting first. Without `bySite`, the locks of one class and table are summed. */
export function lockRanking(
  run: Run,
  { range, samples = [], waits = [], dumps = [] }: LockSlices,
  bySite = true,
): LockRow[] {
  const all: LockSums[] = [];
  const byName: Record<Evidence, Map<number, LockSums>[]> = { measured: [], derived: [], suspected: [] };
  const stringCount = run.strings.size;
  const sumsOf: SumsOf = (name, id, anySite, evidence) => {
    const site = bySite ? anySite : NO_STRING;
    const namesakes = (byName[evidence][name] ??= new Map());
    const key = site * stringCount + id;
    let sums = namesakes.get(key);
    if (!sums) {
      namesakes.set(key, (sums = new LockSums(name, id, site, evidence)));
      all.push(sums);
    }
    return sums;
  };
  for (const slice of samples) addSamples(slice, sumsOf);
  for (const group of lockWaitGroups(run, waits, range)) addWaits(group, sumsOf);
  for (const slice of dumps) addDumps(slice, sumsOf);

  const text = (id: StringId): string | null => run.strings.textOf(id) || null;
  const larger = (a: number, b: number): number => (b || 0) - (a || 0);
  return all
    .sort((a, b) => larger(a.waitMs, b.waitMs) || larger(a.collisions, b.collisions) || larger(a.samples, b.samples))
    .map((sums) => ({
      name: run.strings.textOf(sums.name),
      id: text(sums.id),
      site: text(sums.site),
      tries: known(sums.tries),
      collisions: known(sums.collisions),
      waitMs: known(sums.waitMs),
      pausedMs: known(sums.pausedMs),
      samples: known(sums.samples),
      owner: text(sums.owner),
      about: isRecorderLock(run.strings.textOf(sums.name))
        ? 'the flight recorder’s own lock, not the service’s'
        : text(sums.about),
      evidence: sums.evidence,
    }));
}

function addSamples({ tables, from, to }: Slice, sumsOf: SumsOf): void {
  const { firstDetail, detailCount } = tables.lockSamples.columns;
  const { name, id, site, about, suspected, tries, collisions, waitMs } = tables.lockWaits.columns;
  for (let row = firstDetail[from]; row < firstDetail[to - 1] + detailCount[to - 1]; row++) {
    const sums = sumsOf(name[row], id[row], site[row], suspected[row] ? 'suspected' : 'measured');
    sums.tries = plus(sums.tries, tries[row]);
    sums.collisions = plus(sums.collisions, collisions[row]);
    sums.waitMs = plus(sums.waitMs, waitMs[row]);
    sums.about = about[row] || sums.about;
    if (suspected[row]) sums.samples = plus(sums.samples, 1);
  }
}

function addWaits({ lock, site, count, totalMs, pausedMs, longestMs, owner }: WaitGroup, sumsOf: SumsOf): void {
  const sums = sumsOf(lock, NO_STRING, site, 'measured');
  sums.collisions = plus(sums.collisions, count);
  sums.waitMs = plus(sums.waitMs, totalMs);
  sums.pausedMs = plus(sums.pausedMs, pausedMs);
  if (longestMs <= sums.longestMs) return;
  sums.longestMs = longestMs;
  sums.owner = owner;
}

function addDumps({ tables, from, to }: Slice, sumsOf: SumsOf): void {
  const { firstDetail, detailCount } = tables.threadDumps.columns;
  const { lock, site, owner } = tables.blockedThreads.columns;
  for (let dump = from; dump < to; dump++) {
    for (let row = firstDetail[dump]; row < firstDetail[dump] + detailCount[dump]; row++) {
      const sums = sumsOf(lock[row], NO_STRING, site[row], 'derived');
      sums.samples = plus(sums.samples, 1);
      sums.owner ||= owner[row];
    }
  }
}
