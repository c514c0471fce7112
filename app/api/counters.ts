/** What `perf stat` counted. What is unknown is null. */
export interface CounterFigures {
  /** Whether counts with no place on the axis are included. They count in every range. */
  untimed: boolean;
  /** In the order in which perf printed them. */
  counters: CounterRow[];
  /** For each kind of core that counted both. */
  cyclesPerInstruction: CyclesPerInstruction[];
}

/** One event, summed over CPUs and intervals. */
export interface CounterRow {
  /** As perf names it: "task-clock", "cpu_core/cycles/". */
  name: string;
  /** "msec", "Joules"... Null for a plain count. */
  unit: string | null;
  /** Null where the machine does not support the event, or never counted it. */
  total: number | null;
  /** Over the time in which it was counted. Null where perf did not print that time. */
  perSecond: number | null;
}

export interface CyclesPerInstruction {
  /** "cpu_core" or "cpu_atom" on a hybrid CPU, and otherwise null. */
  core: string | null;
  /** Perf's modifiers where the counts leave something out: "u" is user space only. */
  scope: string | null;
  /** Over the intervals in which both were counted. */
  cycles: number;
  instructions: number;
  value: number;
}
