import type { Dataset } from './dataset';
import type { Source } from './source';
import { hull, overlap, type Clock, type Range } from './time';
import { twinOffset } from './twins';

/** A dataset's place in its run. */
export interface Placement {
  dataset: Dataset;
  source: Source;
  /** Added to the dataset's times, it gives times on the run's axis. Null if it has no place there. */
  shift: number | null;
  /** Whether it was put after another VM's evidence. */
  restart: boolean;
  /** More detailed datasets that saw the same events, with what to add to our times to get theirs. */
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
  const placements = sources.flatMap((source) =>
    source.datasets
      .filter((dataset) => dataset.clock !== null)
      .map((dataset): Placement => ({ dataset, source, shift: null, restart: dataset.followsRestart, twins: [] })),
  );
  findTwins(placements);

  // A tool's own uptime says nothing about a VM's, so it is the axis only where there is no other.
  const ofVms = placements.filter(({ dataset }) => !dataset.ownUptime);
  const candidates = chooseClock(ofVms) ? ofVms : placements;
  const clock = chooseClock(candidates);
  const native = candidates.filter(({ dataset }) => dataset.clock === clock && hasAxis(dataset));
  const zoneMinutes = native.find(({ dataset }) => !Number.isNaN(dataset.zoneMinutes))?.dataset.zoneMinutes ?? NaN;
  if (clock === 'wall') {
    // A stamp without a zone was most likely written on the same machine as those with one.
    for (const placement of native)
      placement.shift = Number.isNaN(placement.dataset.zoneMinutes) ? -(zoneMinutes || 0) * 60_000 : 0;
    placeByUptime(candidates, native);
  } else placeInSequence(native);

  applyOffsets(placements);
  return { clock, zoneMinutes, placements };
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
  const detail = ({ dataset: { tables } }: Placement): number =>
    Math.sign(tables.phases.length) + Math.sign(tables.jobs.length) + Math.sign(tables.workerTimes.length);
  const ranked = [...placements].sort((a, b) => detail(b) - detail(a));
  ranked.forEach((placement, index) => {
    for (const better of ranked.slice(0, index)) {
      const offset = better.source === placement.source ? null : twinOffset(better.dataset, placement.dataset);
      if (offset !== null) placement.twins.push({ placement: better, offset });
    }
  });
}

function shiftFromTwin(placement: Placement, placed: readonly Placement[]): number | null {
  for (const other of placed) {
    const toOther = placement.twins.find((twin) => twin.placement === other)?.offset;
    const fromOther = other.twins.find((twin) => twin.placement === placement)?.offset;
    const offset = toOther ?? (fromOther === undefined ? null : -fromOther);
    if (offset !== null && other.shift !== null) return other.shift + offset;
  }
  return null;
}

/** Uptimes get a wall clock from a twin, or from the one VM whose log has both. */
function placeByUptime(placements: Placement[], dated: Placement[]): void {
  const bridges = dated.filter(({ dataset }) => !Number.isNaN(dataset.uptimeZero));
  for (const placement of placements.filter(({ dataset }) => dataset.clock === 'uptime')) {
    placement.shift = shiftFromTwin(placement, dated);
    const isSameVm = bridges.length === 1 && !(hasPauses(bridges[0].dataset) && hasPauses(placement.dataset));
    if (placement.shift === null && isSameVm) placement.shift = bridges[0].dataset.uptimeZero + (bridges[0].shift ?? 0);
  }
}

/** Uptimes of one VM lie on each other. Another VM's come after them, as a restart. */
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
    placement.restart ||= follows && dataset.clock === 'uptime';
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
