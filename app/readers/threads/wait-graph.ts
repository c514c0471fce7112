import type { DumpedThread, Lock } from './dump';
import { isLockClass } from './locking';

/** A thread that waits for a lock. */
export interface Wait {
  thread: DumpedThread;
  lock: Lock;
  owner: DumpedThread | null;
  /** The number of its cycle, from 1, or 0. */
  deadlock: number;
}

const POOL_ASKS_FOR_WORK = 'java.util.concurrent.ThreadPoolExecutor.getTask';

/** Who waits for whom. The members of a deadlock come first, each followed by the owner of its lock. */
export function waitsOf(threads: readonly DumpedThread[]): Wait[] {
  const released = releasedMonitors(threads);
  const owners = ownersOf(threads, released);
  const waits = new Map<DumpedThread, Wait>();
  for (const thread of threads) {
    const reentering = thread.state === 'BLOCKED' ? released.get(thread) : null;
    const lock = thread.entering ?? reentering ?? parkedLock(thread, owners);
    if (!lock) continue;
    const owner = thread.namedOwner ?? owners.get(lock.id) ?? null;
    waits.set(thread, { thread, lock, owner: owner === thread ? null : owner, deadlock: 0 });
  }
  const deadlocked = markDeadlocks(waits);
  return [...deadlocked, ...[...waits.values()].filter(({ deadlock }) => deadlock === 0)];
}

function isInWait({ waitingOn, frames }: DumpedThread): boolean {
  return waitingOn !== null || (frames.length > 0 && frames[0].startsWith('java.lang.Object.wait'));
}

/** The monitor that each thread lists as locked and does not hold. */
function releasedMonitors(threads: readonly DumpedThread[]): Map<DumpedThread, Lock> {
  const surelyHeld = new Set(
    threads.flatMap((thread) => (isInWait(thread) ? [] : thread.monitors.map(({ id }) => id))),
  );
  const released = new Map<DumpedThread, Lock>();
  for (const thread of threads) {
    // Compiled code can lose the object of a wait(). It is one that another thread holds, or else the innermost.
    const inferred = isInWait(thread)
      ? (thread.monitors.find(({ id }) => surelyHeld.has(id)) ?? thread.monitors.at(0))
      : null;
    const monitor = thread.entering ?? thread.waitingOn ?? inferred;
    if (monitor) released.set(thread, monitor);
  }
  return released;
}

/** By lock id. Null where two threads claim one lock, as they can while it changes hands. */
function ownersOf(
  threads: readonly DumpedThread[],
  released: ReadonlyMap<DumpedThread, Lock>,
): Map<string, DumpedThread | null> {
  const owners = new Map<string, DumpedThread | null>();
  for (const thread of threads) {
    const held = new Set([...thread.monitors.map(({ id }) => id), ...thread.synchronizers]);
    held.delete(released.get(thread)?.id ?? '');
    for (const id of held) owners.set(id, owners.has(id) ? null : thread);
  }
  return owners;
}

function parkedLock(thread: DumpedThread, owners: ReadonlyMap<string, unknown>): Lock | null {
  const { parkedOn, namedOwner, frames } = thread;
  if (!parkedOn || frames.some((frame) => frame.startsWith(POOL_ASKS_FOR_WORK))) return null;
  return isLockClass(parkedOn.className) || namedOwner || owners.has(parkedOn.id) ? parkedOn : null;
}

/** Numbers the cycles, and returns their members. A thread that only waits behind a cycle is no member. */
function markDeadlocks(waits: ReadonlyMap<DumpedThread, Wait>): Wait[] {
  const cycles: Wait[][] = [];
  const visited = new Set<Wait>();
  for (const start of waits.values()) {
    const path: Wait[] = [];
    let wait: Wait | undefined = start;
    while (wait && !visited.has(wait)) {
      visited.add(wait);
      path.push(wait);
      wait = wait.owner ? waits.get(wait.owner) : undefined;
    }
    if (!wait || !path.includes(wait)) continue;
    const cycle = path.slice(path.indexOf(wait));
    cycles.push(cycle);
    for (const member of cycle) member.deadlock = cycles.length;
  }
  return cycles.flat();
}
