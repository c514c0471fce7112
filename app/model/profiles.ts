/** What a profiler says about functions. These are totals, with no time. `name` is a string id. */
export const profileSchemas = {
  /**
   * One analysis, with the totals that it states, or NaN. An `excerpt` came without a heading,
   * so it may repeat another profile's entries or have rows cut out. Details: `functions`.
   */
  profiles: { calls: 'f64', accMs: 'f64', ownMs: 'f64', excerpt: 'u8', firstDetail: 'u32', detailCount: 'u32' },
  /**
   * One function, in one process or in all. In `calls`, its callers end and its callees begin at `firstCallee`.
   * A count of -1 means that the file has no such list, and `calleesEnd` that the list was seen to end.
   */
  functions: {
    name: 'u32',
    calls: 'f64',
    accMs: 'f64',
    ownMs: 'f64',
    firstCallee: 'u32',
    callerCount: 'i32',
    calleeCount: 'i32',
    calleesEnd: 'u8',
    line: 'u32',
  },
  /** The calls between a function and `name`, with the times of the called one. */
  calls: { name: 'u32', calls: 'f64', accMs: 'f64', ownMs: 'f64' },
} as const;

/** fprof lists the time off the scheduler and in garbage collection as calls of these. */
export const SUSPEND = 'suspend';
export const GARBAGE_COLLECT = 'garbage_collect';
