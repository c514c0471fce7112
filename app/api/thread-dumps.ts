/** Thread dumps are samples: they count threads at a moment, and say nothing of how long a wait took. */
export interface ThreadDumpFigures {
  dumps: number;
  /** In the dump that has the most. The VM's own threads count. */
  threads: number;
  /** Threads waiting for a lock, on average over the dumps. */
  blockedPerDump: number;
  mostBlocked: number;
  /** Most waiters first, summed over the dumps. */
  chains: BlockingChain[];
  /** Each once, however many dumps show it. */
  deadlocks: Deadlock[];
}

/** A line of a source. */
export interface DumpLine {
  sourceId: string;
  line: number;
}

/** A thread, a class of lock that it held, and the threads that waited for it. */
export interface BlockingChain {
  /** Null where the dump names none: a read lock, a lock being handed over, or a dump taken without `-l`. */
  owner: string | null;
  /** The lock's class. */
  lock: string;
  /** The dumps in which this was seen. */
  dumps: number;
  /** The most waiters in one dump. */
  mostWaiters: number;
  /** The lock that the owner was itself waiting for, when it last was. It leads to another chain. */
  ownerWaitsFor: { lock: string; owner: string | null } | null;
  /** Whether the owner was part of a deadlock. */
  deadlocked: boolean;
  /** Most often seen first. */
  waiters: Waiter[];
}

/** The threads of one name that waited at one site. */
export interface Waiter {
  thread: string;
  /** "PriceCache.lookup:88" */
  site: string | null;
  dumps: number;
  /** Where it was first seen. */
  at: DumpLine;
}

export interface Deadlock {
  /** Each waits for a lock that the next holds, and the last for one that the first holds. */
  threads: DeadlockedThread[];
  dumps: number;
}

export interface DeadlockedThread {
  thread: string;
  /** The class of the lock that it waits for. */
  lock: string;
  site: string | null;
  /** Innermost first: "com.shop.PriceCache.lookup:88". */
  stack: string[];
  /** Where it was first seen. */
  at: DumpLine;
}
