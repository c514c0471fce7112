import type { Dataset } from './dataset';
import type { Source } from './source';
import { DRIFT_MS, hull, overlap, type Clock, type Range } from './time';
import { recordingOffset, twinOffset } from './twins';

/** Two logs with only uptimes do not tell whether one VM took the other's place, so that is no restart. */
export type Beginning = 'restart' | 'another VM';

/** A dataset's place in its run. */
export interface Placement {
  dataset: Dataset;
  source: Source;
  /** Added to the dataset's times, it gives times on the run's axis. Null if it has no place there. */
  shift: number | null;
  /** Set if it was put after another VM's evidence. */
  begins: Beginning | null;
  /** Equal for the datasets of one VM. */
  vm: number;
  /** Datasets of other sources that saw the same events, with what to add to our times to get theirs. */
  twins: { placement: Placement; offset: number }[];
}

export interface Alignment {
  /** Null if nothing has a time or an order. */
  clock: Clock | null;
  zoneMinutes: number;
  placements: Placement[];
}

export function spanOf({ dataset, shift }: Placement): Range {
  return { from: dataset.from + (shift ?? 0), to: dataset.to + (shift ?? 0) };
}

/** Puts the datasets of a run on one axis by the clock that they share, and invents no time. */
export function align(sources: readonly Source[]): Alignment {
  const placements = sources.flatMap(placementsOf);
  findTwins(placements);

  // A tool's own uptime says nothing about a VM's, so it is the axis only where there is no other.
  const ofVms = placements.filter(({ dataset }) => !dataset.ownUptime);
  const candidates = chooseClock(ofVms) ? ofVms : placements;
  const clock = chooseClock(candidates);
  const native = candidates.filter(({ dataset }) => dataset.clock === clock && hasAxis(dataset));
  // UTC is often a format's choice and not the machine's zone, so any other zone says more.
  const zones = native.map(({ dataset }) => dataset.zoneMinutes).filter((zone) => !Number.isNaN(zone));
  const zoneMinutes = zones.find((zone) => zone !== 0) ?? zones[0] ?? NaN;
  if (clock === 'wall') {
    // A stamp without a zone was most likely written on the same machine as those with one.
    for (const placement of native)
      placement.shift = Number.isNaN(placement.dataset.zoneMinutes) ? -(zoneMinutes || 0) * 60_000 : 0;
    placeByUptime(candidates, native);
  } else placeInSequence(native);

  applyOffsets(placements);
  return { clock, zoneMinutes, placements };
}

function placementsOf(source: Source): Placement[] {
  const datasets = source.datasets.filter((dataset) => dataset.clock !== null);
  const placements: Placement[] = [];
  // Where two VMs write to one stream, a later line is of a VM that was running already.
  let earliestStart = Infinity;
  for (let index = datasets.length - 1; index >= 0; index--) {
    const [dataset, before] = [datasets[index], datasets[Math.max(0, index - 1)]];
    if (dataset.clock === 'wall' && dataset.uptimeZero < earliestStart) earliestStart = dataset.uptimeZero;
    const isRestart = (dataset.followsRestart || isUpgrade(before, dataset)) && !(earliestStart < before.to - DRIFT_MS);
    placements.push({ dataset, source, shift: null, begins: isRestart ? 'restart' : null, vm: 0, twins: [] });
  }
  return placements.reverse();
}

/** No JVM logs its pauses in two formats, so a change of format in one log is a change of JVM. */
function isUpgrade(before: Dataset, after: Dataset): boolean {
  const isLater = before.clock === 'wall' && after.clock === 'wall' && after.from >= before.to;
  return isLater && before.format !== after.format && hasPauses(before) && hasPauses(after);
}

function hasPauses({ tables }: Dataset): boolean {
  return tables.pauses.length > 0;
}

/** Samples and totals without stamps cover unknown stretches of time, so their order would say nothing. */
function hasAxis({ clock, tables }: Dataset): boolean {
  return (
    clock !== 'order' ||
    [tables.pauses, tables.queueTables, tables.safepoints, tables.concurrent].some(({ length }) => length > 0)
  );
}

function chooseClock(placements: Placement[]): Clock | null {
  const datasets = placements.map(({ dataset }) => dataset);
  const has = (clock: Clock): boolean => datasets.some((dataset) => dataset.clock === clock && hasAxis(dataset));
  const wallLeads = datasets.some(
    (dataset) => dataset.clock === 'wall' && (hasPauses(dataset) || !Number.isNaN(dataset.uptimeZero)),
  );
  if (wallLeads) return 'wall';
  return (['uptime', 'wall', 'order'] as const).find(has) ?? null;
}

function findTwins(placements: Placement[]): void {
  placements.forEach((placement, index) => (placement.vm = index));
  const unite = ({ vm: kept }: Placement, { vm: merged }: Placement): void => {
    for (const placement of placements) if (placement.vm === merged) placement.vm = kept;
  };
  const ofRecordings = placements.filter(({ source }) => source.isRecording);
  for (const [first, second] of pairsOf(ofRecordings)) {
    const startApart = Math.abs(first.dataset.uptimeZero - second.dataset.uptimeZero) >= 1;
    if (first.source === second.source && !startApart && overlap(first.dataset, second.dataset) > 0)
      unite(first, second);
  }

  // What one dataset of a recording shares with a log, the others of its VM share too.
  const siblingsOf = ({ source, vm }: Placement): Placement[] =>
    placements.filter((other) => other.source === source && other.vm === vm);
  // A crash loop has thousands of datasets in one source.
  const isOneSource = placements.every(({ source }) => source === placements[0].source);
  for (const [first, second] of isOneSource ? [] : pairsOf(placements)) {
    if (first.source === second.source || first.twins.some(({ placement }) => placement === second)) continue;
    const offset = offsetBetween(first, second);
    if (offset === null) continue;
    for (const one of first.source.isRecording ? siblingsOf(first) : [first]) {
      for (const other of second.source.isRecording ? siblingsOf(second) : [second]) {
        one.twins.push({ placement: other, offset: -offset });
        other.twins.push({ placement: one, offset });
      }
    }
    unite(first, second);
  }
}

function* pairsOf(placements: readonly Placement[]): Generator<[Placement, Placement]> {
  for (let first = 0; first < placements.length; first++) {
    for (let second = first + 1; second < placements.length; second++) yield [placements[first], placements[second]];
  }
}

/** What to add to a time of `second` to get that of `first`, if they are twins. */
function offsetBetween(first: Placement, second: Placement): number | null {
  if (first.source.isRecording === second.source.isRecording) return twinOffset(first.dataset, second.dataset);
  if (second.source.isRecording) return recordingOffset(first.dataset, second.dataset);
  const reverse = recordingOffset(second.dataset, first.dataset);
  return reverse === null ? null : -reverse;
}

function shiftFromTwin({ twins }: Placement, placed: readonly Placement[]): number | null {
  const twin = twins.find(({ placement }) => placed.includes(placement));
  return twin ? (twin.placement.shift ?? 0) + twin.offset : null;
}

/** Uptimes get a wall clock from a twin, or from the one VM whose log has both. */
function placeByUptime(placements: Placement[], dated: Placement[]): void {
  const withBoth = dated.filter(({ dataset }) => !Number.isNaN(dataset.uptimeZero));
  const isOneVm = new Set(withBoth.map(({ vm }) => vm)).size === 1;
  for (const placement of placements.filter(({ dataset }) => dataset.clock === 'uptime')) {
    placement.shift = shiftFromTwin(placement, dated);
    const isSameVm = isOneVm && !(hasPauses(placement.dataset) && withBoth.some(({ dataset }) => hasPauses(dataset)));
    if (placement.shift === null && isSameVm)
      placement.shift = withBoth[0].dataset.uptimeZero + (withBoth[0].shift ?? 0);
  }
}

/** Uptimes of one VM lie on each other. Another VM's come after them. */
function placeInSequence(placements: Placement[]): void {
  const placed: Placement[] = [];
  let reached = 0;
  for (const placement of placements) {
    const { dataset, source } = placement;
    const fromTwin = shiftFromTwin(placement, placed);
    const collides = (other: Placement): boolean =>
      other.source === source ||
      (hasPauses(dataset) &&
        hasPauses(other.dataset) &&
        (dataset.clock === 'order' || overlap(spanOf(other), dataset) > 0));
    const follows = fromTwin === null && placed.some(collides);
    placement.shift = fromTwin ?? (follows ? reached : 0);
    if (follows && dataset.clock === 'uptime')
      placement.begins ??= placed.at(-1)?.source === source ? 'restart' : 'another VM';
    reached = Math.max(reached, spanOf(placement).to);
    placed.push(placement);
  }
}

function applyOffsets(placements: Placement[]): void {
  const axis = hull(placements.filter(({ shift }) => shift !== null).map(spanOf));
  for (const placement of placements) {
    const { dataset, source } = placement;
    if (source.offsetMs === null || dataset.clock === 'order') continue;
    if (placement.shift !== null) placement.shift += source.offsetMs;
    else if (axis) placement.shift = axis.from + source.offsetMs - Math.min(...source.datasets.map(({ from }) => from));
  }
}
