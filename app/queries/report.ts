import type { LockRow, PauseFigures, QueueFigures, QueueTableRow, ReferenceRow } from '../api/figures';
import type { Axis } from '../api/state';
import type { VmFacts } from '../model/dataset';
import type { Run } from '../model/run';
import type { Range } from '../model/time';
import { axisOf } from './describe';
import { figuresOf } from './figures';
import { lockRanking } from './figures/locks';

export const REPORT_SCHEMA = 1;

/** One run as `report --json` prints it. Scripts rely on these names: add to them, and rename none. */
export interface RunReport extends Pick<PauseFigures, 'concurrent' | 'safepoints' | 'threadPauses' | 'heap'> {
  name: string;
  sources: {
    name: string;
    format: string | null;
    formats: string[];
    files: string[];
    lines: number;
    unreadLines: number;
  }[];
  vm: { [Fact in keyof Omit<VmFacts, 'logsPauses' | 'lockThresholdMs' | 'virtualThreads'>]-?: VmFacts[Fact] | null };
  time: (Range & Pick<Axis, 'clock' | 'zoneMinutes' | 'gaps'> & { restarts: number[] }) | null;
  pauses: Pick<
    PauseFigures,
    'maxMs' | 'p50Ms' | 'p99Ms' | 'stoppedShare' | 'kinds' | 'causes' | 'phases' | 'cpu' | 'gross'
  > & {
    count: number | null;
    totalMs: number | null;
  };
  references: ReferenceRow[];
  locks: Omit<LockRow, 'site'>[];
  queues: QueueTableRow[];
  workers:
    | (Pick<QueueFigures, 'evidence' | 'jobs' | 'idleShare' | 'imbalance' | 'terminationAttempts'> & {
        each: QueueFigures['workers'];
      })
    | null;
  functions: never[];
  cacheLines: never[];
  findings: never[];
  /** Why a view is empty, and what would fill it. */
  missing: { view: string; reason: string; remedies: { label: string; command: string }[] }[];
  warnings: string[];
}

export function reportOf(run: Run, name: string, range: Range | null, warnings: string[]): RunReport {
  const figures = figuresOf(run, range);
  const { pauses, queues } = figures;
  const { maxMs, p50Ms, p99Ms, stoppedShare, kinds, causes, phases, cpu, gross } = pauses;
  const { evidence, jobs, idleShare, imbalance, terminationAttempts } = queues;
  const {
    runtime = null,
    version = null,
    collector = null,
    cpus = null,
    gcWorkers = null,
    maxHeapBytes = null,
    flags = [],
  } = run.facts;
  const [count, totalMs] = pauses.missing ? [null, null] : [pauses.count, pauses.totalMs];

  return {
    name,
    sources: run.sources.map(({ name, formats, files, lines, unreadLines }) => ({
      name,
      format: formats[0] ?? null,
      formats,
      files: files.map((file) => file.name),
      lines,
      unreadLines,
    })),
    vm: { runtime, version, collector, cpus, gcWorkers, maxHeapBytes, flags },
    time: timeOf(run, range),
    pauses: { count, totalMs, maxMs, p50Ms, p99Ms, stoppedShare, kinds, causes, phases, cpu, gross },
    concurrent: pauses.concurrent,
    safepoints: pauses.safepoints,
    threadPauses: pauses.threadPauses,
    heap: pauses.heap,
    references: pauses.references,
    locks: lockRanking(run, run.slices('lockSamples', range), false).map(
      ({ name, id, tries, collisions, waitMs, evidence }) => ({ name, id, tries, collisions, waitMs, evidence }),
    ),
    queues: queues.tables,
    workers: queues.missing
      ? null
      : { evidence, jobs, idleShare, imbalance, terminationAttempts, each: queues.workers },
    functions: [],
    cacheLines: [],
    findings: [],
    missing: (['locks', 'pauses', 'queues'] as const).flatMap((view) =>
      figures[view].missing ? { view, ...figures[view].missing } : [],
    ),
    warnings,
  };
}

function timeOf(run: Run, range: Range | null): RunReport['time'] {
  const axis = axisOf(run);
  if (!axis) return null;
  const { clock, span, zoneMinutes, gaps, lives } = axis;
  const restarts = lives.filter((life) => life.restart).map((life) => life.from);
  return { clock, ...(range ?? span), zoneMinutes, restarts, gaps };
}
