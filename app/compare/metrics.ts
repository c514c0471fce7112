import type { Metric } from '../api/comparing';

export interface Definition extends Omit<Metric, 'name' | 'main'> {
  /** Judged for the gate: as a whole, or also for each kind that is named after the colon. */
  gates?: 'whole' | 'kinds';
  /** Anything less is as good as none. */
  floor?: number;
  /** With fewer events in a run, the figure says too little for a verdict. */
  needs?: { events: number; of: string };
  /** It grows with the traffic. */
  followsLoad?: boolean;
}

/** A hundredth of one thread's time. */
const FEW_THREADS = 0.01;

/** With fewer in a collection, a rate is only the fixed cost of the phase. */
export const MANY_REFERENCES = 1000;

const referenceRate = (type: string): Definition => ({
  label: `${type} references per second`,
  topic: 'references',
  unit: 'per-second',
  better: 'higher',
  needs: { events: MANY_REFERENCES, of: 'references in one collection' },
});

const pauses = { topic: 'pauses', better: 'lower' } as const;
const locks = { topic: 'locks', better: 'lower' } as const;
const queues = { topic: 'queues', better: 'lower' } as const;
const waiting = { unit: 'threads', gates: 'whole', floor: FEW_THREADS, followsLoad: true } as const;

/** In the order in which they are listed. */
export const definitions = {
  'stopped-share': { ...pauses, label: 'Time stopped', unit: 'share', gates: 'whole', floor: 1e-7, followsLoad: true },
  'pause-rate': { ...pauses, label: 'Pause rate', unit: 'per-second', gates: 'whole', floor: 1e-6, followsLoad: true },
  'pause-p50': { ...pauses, label: 'Median pause', unit: 'ms', gates: 'kinds', floor: 0.001 },
  'pause-p99': {
    ...pauses,
    label: 'p99 pause',
    unit: 'ms',
    gates: 'kinds',
    floor: 0.001,
    needs: { events: 1000, of: 'pauses' },
  },
  'thread-pause-share': { ...pauses, ...waiting, label: 'Threads stalled by GC' },
  'stopped-per-gib': { ...pauses, label: 'Time stopped per GiB allocated', unit: 'ms' },
  'safepoint-reach': { ...pauses, label: 'Mean time to safepoint', unit: 'ms', floor: 0.1 },
  'pause-max': { ...pauses, label: 'Longest pause', unit: 'ms', better: null },
  'pause-count': { ...pauses, label: 'Pauses', unit: 'count', better: null },
  'phase-mean': { label: 'Mean phase', topic: 'phases', unit: 'ms', better: 'lower', floor: 0.01 },

  'weak-references-per-second': { ...referenceRate('Weak'), gates: 'whole' },
  'references-per-second': referenceRate('All'),
  'soft-references-per-second': referenceRate('Soft'),
  'final-references-per-second': referenceRate('Final'),
  'phantom-references-per-second': referenceRate('Phantom'),

  'lock-wait-share': { ...locks, ...waiting, label: 'Waiting for locks' },
  'blocked-threads': { ...locks, ...waiting, label: 'Blocked in a thread dump', floor: 0.5 },
  'lock-wait-per-try': { ...locks, label: 'Wait per lock acquisition', unit: 'ms', floor: 1e-4 },

  'steal-success': {
    ...queues,
    label: 'Steal success',
    unit: 'share',
    better: 'higher',
    gates: 'whole',
    floor: 0.001,
    needs: { events: 50, of: 'attempts to steal' },
  },
  'worker-imbalance': { ...queues, label: 'Busiest worker over average', unit: 'number', gates: 'whole' },
  'worker-idle-share': { ...queues, label: 'Workers idle', unit: 'share', floor: 0.05 },
  'run-queue-length': { ...queues, label: 'Run queue', unit: 'number', gates: 'whole', floor: 1, followsLoad: true },

  'cycles-per-instruction': {
    label: 'Cycles per instruction',
    topic: 'counters',
    unit: 'number',
    better: 'lower',
    gates: 'kinds',
  },
  'costly-events': { label: 'Events', topic: 'counters', unit: 'per-second', better: 'lower', floor: 10 },
  'counter-rate': { label: 'Counter', topic: 'counters', unit: 'per-second', better: null },
  'counter-total': { label: 'Counter total', topic: 'counters', unit: 'count', better: null },

  'allocation-rate': { label: 'Allocation rate', topic: 'load', unit: 'bytes-per-second', better: null },
  'scheduler-utilisation': { label: 'Schedulers busy', topic: 'load', unit: 'share', better: null },
} satisfies Record<string, Definition>;

export type BaseName = keyof typeof definitions;

/** A metric as the tests see it. */
export interface TestedMetric extends Definition, Metric {
  base: BaseName;
  /** The kind, phase, lock or counter. */
  of: string | null;
  gated: boolean;
}

export function metricName(base: BaseName, of: string | null = null): string {
  return of === null ? base : `${base}:${of}`;
}

export function metricNamed(name: string): TestedMetric {
  const base = name.split(':', 1)[0] as BaseName;
  const of = name === base ? null : name.slice(base.length + 1);
  const definition: Definition = definitions[base];
  const main = of === null && definition.gates !== undefined;
  return {
    ...definition,
    name,
    base,
    of,
    label: of === null ? definition.label : `${definition.label} · ${of}`,
    main,
    gated: main || definition.gates === 'kinds',
  };
}

export function describeMetric({ name, label, topic, unit, better, main }: Metric): Metric {
  return { name, label, topic, unit, better, main };
}

/** Where a metric has no floor of its own, this keeps its logarithm finite. */
export function floorOf({ floor }: Definition): number {
  return floor ?? 1e-9;
}
