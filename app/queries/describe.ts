import type { Axis, SourceState } from '../api/state';
import { formatCountOf } from '../format';
import { spanOf, type Placement } from '../model/alignment';
import { majorVersion, type VmFacts } from '../model/dataset';
import type { Run } from '../model/run';
import type { Source } from '../model/source';
import { hull } from '../model/time';
import { vmsOf } from '../model/vms';
import { known } from './numbers';

type Nullable<Facts> = { [Fact in keyof Facts]?: Facts[Fact] | null };

export function axisOf(run: Run): Axis | null {
  const { clock, zoneMinutes, placements } = run.alignment;
  const placed = placements.filter(({ shift }) => shift !== null).sort((a, b) => spanOf(a).from - spanOf(b).from);
  const span = hull(placed.map(spanOf));
  if (!clock || !span) return null;
  if (clock === 'order' || span.from === span.to) [span.from, span.to] = [span.from - 0.5, span.to + 0.5];

  const hasUptime = ({ dataset }: Placement): boolean => !Number.isNaN(dataset.uptimeZero);
  const first = placed.find((placement) => hasUptime(placement) && !placement.begins) ?? placed[0];
  // A restart that two sources saw is one.
  const later = new Map(placed.filter(({ begins, vm }) => begins && vm !== first.vm).map((life) => [life.vm, life]));
  const lives = [first, ...later.values()];
  return { clock, span, zoneMinutes: known(zoneMinutes), lives: lives.map(lifeOf), gaps: gapsOf(run) };
}

function lifeOf(placement: Placement, index: number): Axis['lives'][number] {
  const { dataset, shift, begins } = placement;
  return {
    from: spanOf(placement).from,
    uptimeZero: known(dataset.uptimeZero + (shift ?? 0)),
    begins: index > 0 ? begins : null,
  };
}

function gapsOf(run: Run): Axis['gaps'] {
  return run.timedSlices('gaps', null).flatMap(({ tables, from, to, shift }) => {
    const { end, duration, kind, lostMessages } = tables.gaps.columns;
    return Array.from({ length: to - from }, (_, index) => {
      const row = from + index;
      const count = Number.isNaN(lostMessages[row]) ? '' : `${lostMessages[row]} `;
      return {
        from: end[row] - duration[row] + shift,
        to: end[row] + shift,
        reason: count + (run.strings.textOf(kind[row]) || 'the log was cut or rotated away before it could be read'),
      };
    });
  });
}

export function sourceStateOf(run: Run, source: Source): SourceState {
  const own = run.alignment.placements.filter((placement) => placement.source === source);
  const offAxis = own.filter(({ shift }) => shift === null);
  let placement: SourceState['placement'] = 'on-axis';
  if (offAxis.some(({ dataset }) => dataset.clock !== 'order')) placement = 'other-clock';
  else if (offAxis.length > 0 && offAxis.length === own.length) placement = 'untimed';
  const { id, name, formats, files, lines, unreadLines, offsetMs } = source;
  return { id, name, formats, files, lines, unreadLines, offsetMs, placement };
}

export function describeRun(run: Run): string {
  return describeVms(vmsOf(run).map(({ facts }) => facts));
}

/** "JDK 21 · G1 + OTP 25" */
export function describeVms(vms: readonly Nullable<VmFacts>[]): string {
  return kindsOfVm(vms).join(' + ');
}

export function kindsOfVm(vms: readonly Nullable<VmFacts>[]): string[] {
  return [...new Set(vms.map(describeVm))];
}

/** "JDK 21 · G1 · 8 workers" */
function describeVm({ runtime, version, collector, gcWorkers }: Nullable<VmFacts>): string {
  const major = majorVersion(version);
  const withVersion = { HotSpot: `JDK ${major}`, BEAM: `OTP ${major}`, OpenJ9: 'OpenJ9' };
  const name = runtime && major ? withVersion[runtime] : runtime?.replace('BEAM', 'Erlang');
  return [name, collector, gcWorkers && formatCountOf(gcWorkers, 'worker')].filter(Boolean).join(' · ');
}

export function problemsOf(run: Run): string[] {
  return run.sources.flatMap((source) => [...source.problems].map((problem) => `${source.name} ${problem}.`));
}
