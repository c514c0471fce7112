/** What `perf c2c` says about contended cache lines. These are totals, with no time. */
export const cacheLineSchemas = {} as const;
