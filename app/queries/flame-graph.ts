import type { FlameGraph, FlameNode } from '../api/panels';
import { entryOf } from '../maps';
import type { Run } from '../model/run';
import type { StringId } from '../model/strings';
import type { Range } from '../model/time';
import { lockWaitGroups } from './wait-groups';

/** Narrower than a pixel on any screen. */
const SMALLEST_SHARE = 0.0002;
/** The innermost of a stack. The graph is built, sent and drawn by recursion. */
const MAX_FRAMES = 512;

interface Branch {
  value: number;
  frames: Map<string, Branch>;
  locks: Map<string, number>;
}

/** From recorded waits or, in a run without any, from thread dumps. */
export function flameGraph(run: Run, range: Range | null): FlameGraph {
  const byStack = new Map<StringId, Map<StringId, number>>();
  const add = (stack: StringId, lock: StringId, value: number): void => {
    const locks = entryOf(byStack, stack, () => new Map<StringId, number>());
    locks.set(lock, (locks.get(lock) ?? 0) + value);
  };

  const unit = run.has('waits') ? 'ms' : 'samples';
  for (const { stack, lock, totalMs } of lockWaitGroups(run, run.slices('waits', range), range))
    add(stack, lock, totalMs);
  for (const { tables, from, to } of unit === 'samples' ? run.slices('threadDumps', range) : []) {
    const { firstDetail, detailCount } = tables.threadDumps.columns;
    const { stack, lock } = tables.blockedThreads.columns;
    for (let row = firstDetail[from]; row < firstDetail[to - 1] + detailCount[to - 1]; row++)
      add(stack[row], lock[row], 1);
  }

  const root = newBranch();
  for (const [stack, locks] of byStack) {
    const frames = run.strings.textOf(stack).split('\n').filter(Boolean).slice(0, MAX_FRAMES).reverse();
    for (const [lock, value] of locks) grow(root, frames, run.strings.textOf(lock), value);
  }
  return { unit, root: nodeOf('All waiting', root, root.value * SMALLEST_SHARE) };
}

function newBranch(): Branch {
  return { value: 0, frames: new Map(), locks: new Map() };
}

function grow(root: Branch, frames: readonly string[], lock: string, value: number): void {
  let branch = root;
  branch.value += value;
  for (const frame of frames) (branch = entryOf(branch.frames, frame, newBranch)).value += value;
  branch.locks.set(lock, (branch.locks.get(lock) ?? 0) + value);
}

function nodeOf(name: string, { value, frames, locks }: Branch, smallest: number): FlameNode {
  const children = [
    ...[...frames]
      .filter(([, branch]) => branch.value >= smallest)
      .map(([frame, branch]) => nodeOf(frame, branch, smallest)),
    ...[...locks]
      .filter(([, share]) => share >= smallest)
      .map(([lock, share]) => ({ name: lock, isLock: true, value: share, children: [] })),
  ];
  return { name, isLock: false, value, children: children.sort((a, b) => b.value - a.value) };
}
