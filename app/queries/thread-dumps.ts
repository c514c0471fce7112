import type { BlockingChain, Deadlock, DumpLine, ThreadDumpFigures, Waiter } from '../api/thread-dumps';
import { entryOf, groupBy } from '../maps';
import type { Run, Slice } from '../model/run';

interface BlockedThread {
  thread: string;
  lock: string;
  owner: string | null;
  site: string | null;
  stack: string;
  deadlock: number;
  at: DumpLine;
}

interface ChainTally {
  chain: BlockingChain;
  waiters: Map<string, Waiter>;
  waits: number;
}

/** `slices` are of `threadDumps`. Addresses move between dumps, so threads and locks are matched by name. */
export function threadDumpFigures(run: Run, slices: readonly Slice[]): ThreadDumpFigures {
  const chains = new Map<string, ChainTally>();
  const deadlocks = new Map<string, Deadlock>();
  let [dumps, threads, waits, mostBlocked] = [0, 0, 0, 0];
  for (const slice of slices) {
    for (let row = slice.from; row < slice.to; row++) {
      const blocked = blockedThreadsOf(run, slice, row);
      dumps++;
      threads = Math.max(threads, slice.tables.threadDumps.columns.threads[row]);
      waits += blocked.length;
      mostBlocked = Math.max(mostBlocked, blocked.length);
      tallyChains(chains, blocked);
      tallyDeadlocks(deadlocks, blocked);
    }
  }
  return {
    dumps,
    threads,
    blockedPerDump: waits / (dumps || 1),
    mostBlocked,
    chains: [...chains.values()]
      .sort((a, b) => b.waits - a.waits)
      .map(({ chain, waiters }) => ({ ...chain, waiters: [...waiters.values()].sort((a, b) => b.dumps - a.dumps) })),
    deadlocks: [...deadlocks.values()],
  };
}

function blockedThreadsOf({ strings }: Run, { tables, placement }: Slice, dump: number): BlockedThread[] {
  const { firstDetail, detailCount } = tables.threadDumps.columns;
  const { thread, lock, owner, site, stack, deadlock, line } = tables.blockedThreads.columns;
  return Array.from({ length: detailCount[dump] }, (_, index) => {
    const row = firstDetail[dump] + index;
    return {
      thread: strings.textOf(thread[row]),
      lock: strings.textOf(lock[row]),
      owner: strings.textOf(owner[row]) || null,
      site: strings.textOf(site[row]) || null,
      stack: strings.textOf(stack[row]),
      deadlock: deadlock[row],
      at: { sourceId: placement.source.id, line: line[row] },
    };
  });
}

function tallyChains(chains: Map<string, ChainTally>, blocked: readonly BlockedThread[]): void {
  const byName = groupBy(blocked, ({ thread }) => thread);
  for (const [key, group] of groupBy(blocked, ({ owner, lock }) => `${lock} ${owner ?? ''}`)) {
    const { owner, lock } = group[0];
    const tally = entryOf(chains, key, () => ({
      chain: { owner, lock, dumps: 0, mostWaiters: 0, ownerWaitsFor: null, deadlocked: false, waiters: [] },
      waiters: new Map<string, Waiter>(),
      waits: 0,
    }));
    const { chain } = tally;
    tally.waits += group.length;
    chain.dumps++;
    chain.mostWaiters = Math.max(chain.mostWaiters, group.length);

    // Where threads share a name, it does not tell which of them is the owner.
    const namesakes = byName.get(owner ?? '') ?? [];
    const ownerWait = namesakes.length === 1 && !group.includes(namesakes[0]) ? namesakes[0] : null;
    if (ownerWait) chain.ownerWaitsFor = { lock: ownerWait.lock, owner: ownerWait.owner };
    chain.deadlocked ||= [...group, ownerWait].some((wait) => wait !== null && wait.deadlock > 0);

    for (const [waiterKey, [{ thread, site, at }]] of groupBy(group, (wait) => `${wait.site ?? ''} ${wait.thread}`))
      entryOf(tally.waiters, waiterKey, () => ({ thread, site, dumps: 0, at })).dumps++;
  }
}

function tallyDeadlocks(deadlocks: Map<string, Deadlock>, blocked: readonly BlockedThread[]): void {
  const members = blocked.filter(({ deadlock }) => deadlock > 0);
  const cycles = [...groupBy(members, ({ deadlock }) => String(deadlock)).values()];
  const signatureOf = (cycle: BlockedThread[]): string =>
    JSON.stringify(cycle.map(({ thread, lock, site }) => [thread, lock, site]).sort());
  for (const [signature, alike] of groupBy(cycles, signatureOf)) {
    alike.forEach((cycle, index) => {
      const threads = cycle.map(({ thread, lock, site, stack, at }) => ({
        thread,
        lock,
        site,
        stack: stack ? stack.split('\n') : [],
        at,
      }));
      entryOf(deadlocks, `${index} ${signature}`, () => ({ threads, dumps: 0 })).dumps++;
    });
  }
}
