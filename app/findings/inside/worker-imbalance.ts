import { formatCount, formatCountOf, formatDuration, formatShare } from '../../format';
import { instanceOf } from '../../model/instances';
import type { Run, Slice } from '../../model/run';
import { inBlocks } from '../../model/table';
import type { Tables } from '../../model/tables';
import type { Range } from '../../model/time';
import { workFigures } from '../../queries/figures/queues';
import { timeIn } from '../../queries/figures/stopped-share';
import type { Found } from '../../queries/find-events';
import { missingQueues } from '../../queries/missing';
import { byTasks } from '../../queries/work';
import { MINUTE_MS } from '../../time/units';
import { Episode, type Rows } from '../episode';
import { starvedMs } from '../host/cpu-times';
import { gcRule } from '../jvm/gc-rule';
import { Jvm } from '../jvm/jvm';
import { clear, sentences } from '../rule';

/** In a smaller job, the time that workers take to wake is most of what differs. */
const MIN_JOB_MS = 10;
const MIN_TASKS = 50_000;
/** From 0, where all workers do the same, to 1, where one does everything. */
const LOPSIDED = 0.75;
/** A worker that the OS did not run makes one job lopsided, so it takes many of the large jobs of a minute. */
const MIN_JOBS = 3;
const NOTABLE_SHARE = 0.4;
const NOTABLE_MS = 20;
/** A smaller loss must also be a fair share of the minute's time in pauses. */
const AMPLE_MS = 150;
const NOTABLE_SHARE_OF_PAUSES = 0.15;

export const workerImbalance = gcRule({
  name: 'worker-imbalance',
  subject: 'Uneven work among GC workers',
  appliesTo: ({ collector, isOpenJ9 }) => collector !== 'Serial' && collector !== 'ZGC' && !isOpenJ9,
  check({ run, range }, cannotTell) {
    const table = run.slices('jobs', null).some(hasIdleTimes) || !run.has('queueTables') ? 'jobs' : 'queueTables';
    if (!run.has(table)) {
      const { reason, remedies } = missingQueues(run) ?? { reason: 'This run has no GC worker times.', remedies: [] };
      const jvm = Jvm.of(run);
      const advice =
        jvm.collector === 'G1' || remedies.length === 0
          ? jvm.toLog('-XX:+PrintGCDetails')
          : `${remedies[0].label}: \`${remedies[0].command}\``;
      return cannotTell(reason, advice);
    }
    const large = largeJobs(run, table, range);
    const lopsided = new Episode(table, large, table === 'jobs' ? lossByTimes : lossByTasks);
    const { worst, minute } = lopsided;
    const largeCount = countIn(large, table, minute.range);
    // Without stamps there are no minutes.
    const judged =
      worst?.placement.dataset.clock === 'order'
        ? { count: lopsided.count, ms: lopsided.totalMs, of: countIn(large, table, null) }
        : { ...minute, of: largeCount };
    const isFrequent = judged.count >= MIN_JOBS && judged.count >= judged.of * NOTABLE_SHARE;
    const matters = ({ placement }: Found): boolean =>
      judged.ms >= AMPLE_MS ||
      judged.ms >=
        Math.max(NOTABLE_MS, pausedAround(instanceOf(run, placement), minute.range, range) * NOTABLE_SHARE_OF_PAUSES);
    if (!worst || !isFrequent || !matters(worst)) {
      const all = countIn(large, table, null);
      return clear(
        'Uneven work cost the GC workers little',
        all > 0
          ? `One worker did nearly everything in ${formatCount(lopsided.count)} of ${formatCountOf(all, 'large job')}.`
          : 'No job was large enough to share out.',
      );
    }

    const within = minute.range ?? range;
    const { idleShare, steals } = workFigures(run, run.slices('jobs', within), run.slices('queueTables', within));
    const jvm = Jvm.of(run, worst);
    const { cpus, gcWorkers } = jvm.facts;
    return lopsided.found(
      'One GC worker does most of the work while the others wait',
      sentences(
        `In ${formatCount(judged.count)} of ${formatCountOf(judged.of, 'large job')}, the work could not be shared out.`,
        idleShare !== null && `Workers were idle for ${formatShare(idleShare)} of their time.`,
        !!steals?.rounds && `${formatShare(steals.success / steals.rounds)} of their tries to steal work succeeded.`,
        `Even shares would have saved about ${formatDuration(lopsided.totalMs)} of pauses.`,
      ),
      cpus && gcWorkers && gcWorkers > cpus
        ? `There are ${gcWorkers} workers for ${formatCountOf(cpus, 'CPU')}: set \`-XX:ParallelGCThreads=${cpus}\`. If it stays so, look for a long linked list or queue, which only one worker can follow.`
        : 'Look for a long linked list or queue, which only one worker can follow, and hold that data in arrays or a tree. More GC threads will not help.',
    );
  },
});

/** The time in pauses in the minute about a stretch, within the range that is judged. */
function pausedAround(run: Run, stretch: Range | null, range: Range | null): number {
  const reach = stretch ? Math.max(0, MINUTE_MS - (stretch.to - stretch.from)) / 2 : 0;
  const minute = stretch && {
    from: Math.max(stretch.from - reach, range?.from ?? -Infinity),
    to: Math.min(stretch.to + reach, range?.to ?? Infinity),
  };
  return timeIn('pauses', run.slices('pauses', minute), minute);
}

function hasIdleTimes({ tables, from }: Slice): boolean {
  return tables.jobs.columns.idleMs[from] >= 0;
}

/** Only those in pauses, since concurrent work stalls nobody, and only where the host let the workers run. */
function largeJobs(run: Run, table: 'jobs' | 'queueTables', range: Range | null): Rows[] {
  return run.slices(table, range).map((slice) => {
    const { tables } = slice;
    const rows: number[] = [];
    inBlocks(slice, (from, to) => {
      const { pause, duration } = tables[table].columns;
      const { workers, busyMs } = tables.jobs.columns;
      for (let row = from; row < to; row++) {
        if (pause[row] < 0 || duration[row] < MIN_JOB_MS || starvedMs(tables, pause[row]) > 0) continue;
        if (table === 'jobs' ? workers[row] > 1 && busyMs[row] >= MIN_JOB_MS : spreadOf(tables, row).total >= MIN_TASKS)
          rows.push(row);
      }
    });
    return { slice, rows };
  });
}

function countIn(jobs: readonly Rows[], table: 'jobs' | 'queueTables', range: Range | null): number {
  return jobs.reduce((count, { slice, rows }) => {
    const { end } = slice.tables[table].columns;
    const shift = slice.placement.shift ?? 0;
    return (
      count +
      (range ? rows.filter((row) => end[row] + shift >= range.from && end[row] + shift <= range.to) : rows).length
    );
  }, 0);
}

/** Idle time says more than the spread, because a chain can pass from one worker to the next. */
function lossByTimes({ jobs: { columns } }: Tables, row: number): number {
  const { workers, busyMs, idleMs, meanMs, mostMs } = columns;
  const wasted = idleMs[row] >= 0 ? idleMs[row] / (idleMs[row] + busyMs[row]) : 1 - meanMs[row] / mostMs[row];
  if (wasted < LOPSIDED * (1 - 1 / workers[row])) return 0;
  return idleMs[row] >= 0 ? idleMs[row] / workers[row] : mostMs[row] - meanMs[row];
}

function lossByTasks(tables: Tables, row: number): number {
  const { most, total, workers } = spreadOf(tables, row);
  const even = 1 / workers;
  const isLopsided = workers > 1 && most / total - even >= LOPSIDED * (1 - even);
  return isLopsided ? tables.queueTables.columns.duration[row] * (1 - total / workers / most) : 0;
}

function spreadOf(tables: Tables, row: number): { most: number; total: number; workers: number } {
  const spread = { most: 0, total: 0, workers: 0 };
  byTasks.visit(tables, row, (_worker, tasks) => {
    spread.most = Math.max(spread.most, tasks);
    spread.total += tasks;
    spread.workers++;
  });
  return spread;
}
