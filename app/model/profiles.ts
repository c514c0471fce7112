/** What a profiler says about functions. These are totals, with no time. */
export const profileSchemas = {} as const;
