// What a profiler says about functions. These are totals with no place in time, in wall-clock milliseconds.

/** Where a function's `accMs` went. The four parts add up to it. */
export interface TimeSplit {
  ownMs: number;
  /** In the functions that it called, with whatever stopped them. */
  calleesMs: number;
  /** Off the scheduler while this function itself was running: fprof's `suspend`. */
  scheduledOutMs: number;
  gcMs: number;
}

/** One function, summed over the profiled processes. */
export interface FunctionRow {
  /** "ets:select/2", or "Enum.map/2" for a module of Elixir's. */
  name: string;
  /** `suspend` and `garbage_collect` are no code: they hold the whole profile's time off the scheduler and in GC. */
  pseudo: boolean;
  calls: number;
  /** With everything that it called. */
  accMs: number;
  ownMs: number;
  /** How often, and for how long, the process was scheduled out in this function. Null without its callees. */
  suspends: number | null;
  suspendedMs: number | null;
  /** Null where the file cannot tell: it lists none of its callees, or only some. */
  split: TimeSplit | null;
}

/** The calls from one function to another. The times are those of the called one; recursive calls have no `accMs`. */
export interface CallRow {
  /** The function at the other end. "undefined" is a caller from before the profile began. */
  name: string;
  calls: number;
  accMs: number;
  ownMs: number;
}

export interface FunctionCalls {
  name: string;
  /** Longest first. Null where the file does not list them. */
  callers: CallRow[] | null;
  callees: CallRow[] | null;
  /** Where the function's first entry is. */
  sourceId: string;
  line: number;
}
