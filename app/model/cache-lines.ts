/** What `perf c2c` says about contended cache lines. These are totals, with no time. Counts are samples. */
export const cacheLineSchemas = {
  /** In the report's order. `address` is a string id. Details: `cacheLineAccesses`. */
  cacheLines: {
    address: 'u32',
    contendedLoads: 'f64',
    remoteLoads: 'f64',
    stores: 'f64',
    firstDetail: 'u32',
    detailCount: 'u32',
    line: 'u32',
  },
  /** One instruction's use of one offset. `u32` names are string ids. */
  cacheLineAccesses: {
    offset: 'u32',
    contendedLoads: 'f64',
    stores: 'f64',
    cpus: 'f32',
    thread: 'u32',
    codeAddress: 'u32',
    symbol: 'u32',
    object: 'u32',
    sourceLine: 'u32',
    line: 'u32',
  },
} as const;
