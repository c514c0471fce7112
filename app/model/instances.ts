import { groupBy } from '../maps';
import { spanOf, type Alignment, type Placement } from './alignment';
import { Run, type Slice } from './run';
import { placeInFile, type Source } from './source';
import type { StringPool } from './strings';
import type { EventTableName } from './tables';
import { overlap, type Range } from './time';
import { START_TOLERANCE_MS } from './twins';

/** Of a run with several VMs side by side, the evidence about one of them and those that took its place. */
export class Instance extends Run {
  override readonly strings: StringPool;
  override readonly sources: Source[];

  constructor(
    private readonly whole: Run,
    private readonly placements: Placement[],
    readonly name: string,
  ) {
    super();
    this.strings = whole.strings;
    this.sources = [...new Set(placements.map(({ source }) => source))];
  }

  override get alignment(): Alignment {
    return { ...this.whole.alignment, placements: this.placements };
  }

  override slices(name: EventTableName, range: Range | null): Slice[] {
    return this.whole.slices(name, range).filter(({ placement }) => this.placements.includes(placement));
  }
}

/** The VMs that ran, or may have run, side by side. Empty where one ran at a time. */
export function instancesOf(run: Run): Instance[] {
  return run.memo('instances', () => {
    const { placements } = run.alignment;
    if (run instanceof Instance || isOneSuccession(placements)) return [];
    const groups = sideBySide(placements);
    const names = groups.map((group) => nameOf(group, groups));
    const numbered = names.map((name, at) => (names.indexOf(name) < at ? `${name} (VM ${at + 1})` : name));
    return groups.length > 1 ? groups.map((group, at) => new Instance(run, group, numbered[at])) : [];
  });
}

/** The part of a run whose stops held up the VM of this evidence. */
export function instanceOf(run: Run, placement: Placement): Run {
  return instancesOf(run).find(({ alignment }) => alignment.placements.includes(placement)) ?? run;
}

/** Spares a crash loop, with its thousands of datasets in one log, the comparing of each with each. */
function isOneSuccession(placements: readonly Placement[]): boolean {
  return placements
    .slice(1)
    .every((placement, at) => shareLog(placements[at], placement) && !areRivals(placements[at], placement));
}

/** That of its first source or, where others are in that source too, of the file. It counts the logs of later VMs. */
function nameOf(group: Placement[], groups: Placement[][]): string {
  const { source, dataset } = group.find(logsStops) ?? group[0];
  const isShared = groups.some((other) => other !== group && other.some((placement) => placement.source === source));
  const name = isShared ? placeInFile(source, dataset.tables.pauses.columns.line[0]).file : source.name;
  const lives = [...groupBy(group.filter(logsStops), ({ vm }) => vm).values()];
  const logs = new Set(lives.map(([first]) => first.source));
  return logs.size > 1 ? `${name} + ${logs.size - 1} more` : name;
}

function sideBySide(placements: readonly Placement[]): Placement[][] {
  const byVm = groupBy(placements, ({ vm }) => vm);
  const vms = [...byVm.values()].sort((a, b) => spanOf(a[0]).from - spanOf(b[0]).from);

  const groups: Placement[][] = [];
  const meets = (vm: Placement[], test: typeof areRivals) => (group: Placement[]) =>
    group.some((other) => vm.some((own) => test(own, other)));
  for (const vm of vms.filter((vm) => vm.some(logsStops))) {
    const free = groups.filter((group) => !meets(vm, areRivals)(group));
    const group = free.find(meets(vm, startTogether)) ?? free.find(meets(vm, shareSource)) ?? free.at(0);
    if (group) group.push(...vm);
    else groups.push([...vm]);
  }
  // Other evidence joins a VM only if it says whose it is.
  for (const vm of vms.filter((vm) => !vm.some(logsStops))) groups.find(meets(vm, startTogether))?.push(...vm);
  return groups;
}

function logsStops({ dataset: { tables } }: Placement): boolean {
  return tables.pauses.length > 0 || tables.safepoints.length > 0;
}

function shareSource(a: Placement, b: Placement): boolean {
  return a.source === b.source;
}

function shareLog(a: Placement, b: Placement): boolean {
  return shareSource(a, b) && !a.source.isRecording;
}

/** NaN where either does not tell. */
function startsApartMs(a: Placement, b: Placement): number {
  return Math.abs(a.dataset.uptimeZero + (a.shift ?? NaN) - b.dataset.uptimeZero - (b.shift ?? NaN));
}

function startTogether(a: Placement, b: Placement): boolean {
  return startsApartMs(a, b) <= START_TOLERANCE_MS;
}

function uptimesOf({ dataset: { from, to, uptimeZero } }: Placement): Range {
  return { from: from - uptimeZero, to: to - uptimeZero };
}

/** Whether two datasets that are no twins are of different VMs, with nothing to show that one came after the other. */
function areRivals(a: Placement, b: Placement): boolean {
  // A clock that was set back repeats a stretch of the day too, but not of the uptime.
  if (shareLog(a, b))
    return (
      a.dataset.clock === 'wall' &&
      overlap(a.dataset, b.dataset) > START_TOLERANCE_MS &&
      overlap(uptimesOf(a), uptimesOf(b)) > 0
    );
  const haveBoth = (name: EventTableName): boolean => [a, b].every(({ dataset }) => dataset.tables[name].length > 0);
  const { clock } = a.dataset;
  if (clock !== 'wall' || b.dataset.clock !== 'wall')
    return haveBoth('pauses') && (clock !== b.dataset.clock || overlap(a.dataset, b.dataset) > 0);
  return overlap(spanOf(a), spanOf(b)) > 0 && (haveBoth('pauses') || startsApartMs(a, b) > START_TOLERANCE_MS);
}
