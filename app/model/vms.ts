import { combinedFacts, majorVersion, type Dataset, type VmFacts } from './dataset';
import { instancesOf } from './instances';
import type { Run } from './run';

/** What is known of one VM, and of those like it that took its place. */
export interface Vm {
  /** That of its first log. */
  name: string;
  facts: VmFacts;
}

/** The VMs of a run that ran side by side, or differ in runtime, release or collector. No fact of one is given to another. */
export function vmsOf(run: Run): Vm[] {
  return run.memo('VMs', () => {
    const instances = instancesOf(run);
    const placed = new Set<Dataset>();
    const sideBySide = instances.flatMap(({ name, sources, alignment: { placements } }) => {
      for (const { dataset } of placements) placed.add(dataset);
      return merged(
        placements.map(({ source, dataset: { facts } }) => ({ name: sources.length > 1 ? source.name : name, facts })),
      );
    });
    const others = run.sources.flatMap(({ name, datasets }) =>
      datasets.filter((dataset) => !placed.has(dataset)).map(({ facts }) => ({ name, facts })),
    );
    // Evidence that could be about any of several VMs says nothing of one.
    return [...sideBySide, ...merged(others).filter((other) => !sideBySide.some((vm) => mayBeSame(vm, other)))];
  });
}

function merged(parts: readonly Vm[]): Vm[] {
  const vms: Vm[] = [];
  for (const part of parts.filter(({ facts }) => facts.runtime)) {
    const same = vms.findLast((vm) => mayBeSame(vm, part));
    if (same) same.facts = combinedFacts([same.facts, part.facts]);
    else vms.push({ name: part.name, facts: combinedFacts([part.facts]) });
  }
  return vms;
}

function mayBeSame({ facts: a }: Vm, { facts: b }: Vm): boolean {
  const agree = (one?: string | number, other?: string | number): boolean => !one || !other || one === other;
  return (
    a.runtime === b.runtime &&
    agree(majorVersion(a.version), majorVersion(b.version)) &&
    agree(a.collector, b.collector)
  );
}
