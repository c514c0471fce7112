import type {
  CacheLine,
  CounterFigures,
  Finding,
  FunctionRow,
  LockFigures,
  LockRow,
  PauseFigures,
  QueueFigures,
  QueueTableRow,
  ReferenceRow,
  StalledTime,
  ThreadDumpFigures,
} from '../api';
import type { Axis } from '../api/state';
import { isJvm, type VmFacts } from '../model/dataset';
import type { Run } from '../model/run';
import type { Range } from '../model/time';
import { vmsOf } from '../model/vms';
import { cacheLines } from './cache-lines';
import { counterFigures } from './counters';
import { axisOf } from './describe';
import { figuresOf } from './figures';
import { lockRanking, lockSlices } from './figures/lock-ranking';
import { functionRows } from './functions';
import { knowsPauses } from './missing';
import { regionFigures, type RegionFigures } from './regions';
import { threadDumpFigures } from './thread-dumps';
import { viewNames } from '../view-names';

export const REPORT_SCHEMA = 1;

type ReportedFact = 'runtime' | 'version' | 'collector' | 'cpus' | 'gcWorkers' | 'maxHeapBytes' | 'flags';
type ReportedVm = { [Fact in ReportedFact]: Required<VmFacts>[Fact] | null };

/** One run as `report --json` prints it. Scripts rely on these names: add to them, and rename none. */
export interface RunReport extends Pick<
  PauseFigures,
  'concurrent' | 'safepoints' | 'threadPauses' | 'pausedThreads' | 'heap'
> {
  name: string;
  sources: {
    name: string;
    format: string | null;
    formats: string[];
    files: string[];
    lines: number;
    unreadLines: number;
  }[];
  /** Of several, the last, and a JVM before an Erlang node. */
  vm: ReportedVm;
  /** Empty unless there are several. */
  vms: (ReportedVm & { name: string })[];
  time: (Range & Pick<Axis, 'clock' | 'zoneMinutes' | 'gaps'> & { restarts: number[] }) | null;
  pauses: Pick<
    PauseFigures,
    'maxMs' | 'p50Ms' | 'p99Ms' | 'stoppedShare' | 'kinds' | 'causes' | 'phases' | 'cpu' | 'gross' | 'vms'
  > & { count: number | null; totalMs: number | null };
  references: ReferenceRow[];
  /** By class and table. */
  locks: Omit<LockRow, 'site'>[];
  /** The same by call site, for the locks that have one. */
  lockSites: LockRow[];
  waiting: Pick<
    LockFigures,
    'evidence' | 'waitMs' | 'pausedMs' | 'waitingThreads' | 'thresholdMs' | 'leastThresholdMs' | 'pinned'
  > | null;
  threadDumps: ThreadDumpFigures | null;
  queues: QueueTableRow[];
  workers:
    | (Pick<QueueFigures, 'evidence' | 'jobs' | 'idleShare' | 'imbalance' | 'terminationAttempts'> & {
        each: QueueFigures['workers'];
      })
    | null;
  schedulers: QueueFigures['schedulers'];
  regions: RegionFigures | null;
  counters: CounterFigures | null;
  functions: FunctionRow[];
  cacheLines: CacheLine[];
  stalled: StalledTime;
  findings: Finding[];
  /** Why a view is empty, and what would fill it. */
  missing: { view: string; reason: string; remedies: { label: string; command: string }[] }[];
  blindSpots: { view: string; text: string }[];
  warnings: string[];
}

export function reportOf(run: Run, name: string, range: Range | null, warnings: string[]): RunReport {
  const figures = figuresOf(run, range);
  const { locks, pauses, queues, stalled, findings } = figures;
  const vms = vmsOf(run);
  const [count, totalMs] = knowsPauses(run) ? [pauses.count, pauses.totalMs] : [null, null];
  const hasWorkers = run.has('jobs') || run.has('queueTables');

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
    vm: reportedVm((vms.findLast(({ facts }) => isJvm(facts)) ?? vms.at(-1))?.facts ?? {}),
    vms: vms.length > 1 ? vms.map(({ name, facts }) => ({ name, ...reportedVm(facts) })) : [],
    time: timeOf(run, range),
    pauses: {
      count,
      totalMs,
      ...pick(pauses, 'maxMs', 'p50Ms', 'p99Ms', 'stoppedShare', 'kinds', 'causes', 'phases', 'cpu', 'gross', 'vms'),
    },
    ...pick(pauses, 'concurrent', 'safepoints', 'threadPauses', 'pausedThreads', 'heap', 'references'),
    locks: lockRanking(run, lockSlices(run, range), false).map((lock) =>
      pick(lock, 'name', 'id', 'tries', 'collisions', 'waitMs', 'evidence', 'pausedMs', 'samples', 'owner', 'about'),
    ),
    lockSites: locks.ranking.filter(({ site }) => site !== null),
    waiting: locks.missing
      ? null
      : pick(locks, 'evidence', 'waitMs', 'pausedMs', 'waitingThreads', 'thresholdMs', 'leastThresholdMs', 'pinned'),
    threadDumps: run.has('threadDumps') ? threadDumpFigures(run, run.slices('threadDumps', range)) : null,
    queues: queues.tables,
    workers: hasWorkers
      ? { ...pick(queues, 'evidence', 'jobs', 'idleShare', 'imbalance', 'terminationAttempts'), each: queues.workers }
      : null,
    schedulers: queues.schedulers,
    regions: run.has('regions') ? regionFigures(run, range) : null,
    counters: run.has('gauges') ? counterFigures(run, range) : null,
    functions: functionRows(run),
    cacheLines: cacheLines(run),
    stalled,
    findings: findings.map((finding) =>
      pick(
        finding,
        'rule',
        'status',
        'title',
        'evidence',
        'advice',
        'range',
        'severity',
        'lostMs',
        'incident',
        'place',
      ),
    ),
    missing: viewNames.flatMap((view) => (figures[view].missing ? { view, ...figures[view].missing } : [])),
    blindSpots: viewNames.flatMap((view) => figures[view].blindSpots.map((text) => ({ view, text }))),
    warnings,
  };
}

function reportedVm(facts: VmFacts): ReportedVm {
  const { runtime = null, version = null, collector = null, flags = [] } = facts;
  const { cpus = null, gcWorkers = null, maxHeapBytes = null } = facts;
  return { runtime, version, collector, cpus, gcWorkers, maxHeapBytes, flags };
}

function pick<Whole, Key extends keyof Whole>(whole: Whole, ...keys: Key[]): Pick<Whole, Key> {
  return Object.fromEntries(keys.map((key) => [key, whole[key]])) as Pick<Whole, Key>;
}

function timeOf(run: Run, range: Range | null): RunReport['time'] {
  const axis = axisOf(run);
  if (!axis) return null;
  const { clock, span, zoneMinutes, gaps, lives } = axis;
  const restarts = lives.filter((life) => life.begins === 'restart').map((life) => life.from);
  return { clock, ...(range ?? span), zoneMinutes, restarts, gaps };
}
