// Counts are samples of `perf c2c`, not accesses. A *contended load* was served from another
// core's modified copy of the line: a HITM on x86, a peer snoop on Arm.

/** `false`: padding would help. `true`: the threads use the same data, so it would not. */
export type Sharing = 'false' | 'true' | 'mixed' | 'undetermined';

export interface CacheLine {
  /** "0x602180" */
  address: string;
  /** 64, or more where the report has offsets beyond that. */
  bytes: number;
  contendedLoads: number;
  /** Those served from another socket. */
  remoteLoads: number;
  stores: number;
  sharing: Sharing;
  /** One sentence. */
  reason: string;
  /** Of the contended loads in `offsets`, from 0 to 1. Null where sharing is undetermined. */
  falseShare: number | null;
  trueShare: number | null;
  /** Lowest first. */
  offsets: CacheLineOffset[];
  sourceId: string;
  line: number;
}

export interface CacheLineOffset {
  /** Bytes from the start of the line. Perf does not print how wide an access is. */
  offset: number;
  contendedLoads: number;
  stores: number;
  /** Most samples first. Code that both loads and stores is in both. */
  readers: CacheLineAccess[];
  writers: CacheLineAccess[];
}

/** One instruction's use of one offset. What the report does not have is null. */
export interface CacheLineAccess {
  /** A function, or an address where perf had no name for it. */
  symbol: string | null;
  /** The program or library. */
  object: string | null;
  /** "counter.c:144" */
  sourceLine: string | null;
  codeAddress: string | null;
  /** Only in a report made with `--coalesce tid`. */
  thread: string | null;
  /** How many CPUs ran it. */
  cpus: number | null;
  contendedLoads: number;
  stores: number;
  line: number;
}
