import { groupBy } from '../maps';
import { spanOf, type Alignment, type Placement } from './alignment';
import { Run, type Slice } from './run';
import type { Source } from './source';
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
  ) {
    super();
    this.strings = whole.strings;
    this.sources = [...new Set(placements.map(({ source }) => source))];
  }

  /** After its first log. The recordings in a folder are one source, so there it is the file. */
  get name(): string {
    const { source, dataset } = this.placements.find(logsStops) ?? this.placements[0];
    return source.isRecording ? source.files[source.fileOf(dataset.tables.pauses.columns.line[0])].name : source.name;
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
    if (run instanceof Instance || (run.sources.length === 1 && !run.sources[0].isRecording)) return [];
    const groups = sideBySide(run.alignment.placements);
    return groups.length > 1 ? groups.map((placements) => new Instance(run, placements)) : [];
  });
}

/** The part of a run whose stops held up the VM of this evidence. */
export function instanceOf(run: Run, placement: Placement): Run {
  return instancesOf(run).find(({ alignment }) => alignment.placements.includes(placement)) ?? run;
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

/** NaN where either does not tell. */
function startsApartMs(a: Placement, b: Placement): number {
  return Math.abs(a.dataset.uptimeZero + (a.shift ?? NaN) - b.dataset.uptimeZero - (b.shift ?? NaN));
}

function startTogether(a: Placement, b: Placement): boolean {
  return startsApartMs(a, b) <= START_TOLERANCE_MS;
}

/** Whether two datasets that are no twins are of different VMs, with nothing to show that one came after the other. */
function areRivals(a: Placement, b: Placement): boolean {
  if (shareSource(a, b) && !a.source.isRecording) return false;
  const haveBoth = (name: EventTableName): boolean => [a, b].every(({ dataset }) => dataset.tables[name].length > 0);
  const { clock } = a.dataset;
  if (clock !== 'wall' || b.dataset.clock !== 'wall')
    return haveBoth('pauses') && (clock !== b.dataset.clock || overlap(a.dataset, b.dataset) > 0);
  return overlap(spanOf(a), spanOf(b)) > 0 && (haveBoth('pauses') || startsApartMs(a, b) > START_TOLERANCE_MS);
}
