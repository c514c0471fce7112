import type { MailboxRow, MicrostateRow, SchedulerFigures, SchedulerRow } from '../../api/schedulers';
import { entryOf } from '../../maps';
import { rowCount, type Run, type Slice } from '../../model/run';
import { microstates, threadTypes, type Microstate } from '../../model/schedulers';
import type { StringId } from '../../model/strings';
import { BLOCK_ROWS } from '../../model/table';
import type { Tables } from '../../model/tables';
import type { Range } from '../../model/time';
import { Average } from '../average';
import { known } from '../numbers';
import { SCHEDULER_NAMES, schedulerTotals } from '../scheduler-totals';
import { hasUntimed } from './tally';

const LONGEST_MAILBOXES = 10;
/** How far utilisation while microstates were measured may be from that of the whole range. */
const TYPICAL = { points: 0.002, fraction: 0.2 };

/** One thread over the samples. */
class ThreadAverages {
  readonly utilisation = new Average();
  readonly queueLength = new Average();
  readonly accountedShare = new Average();
  readonly accountedUtilisation = new Average();
  readonly states = microstates.map(() => new Average());
}

const newThread = (): ThreadAverages => new ThreadAverages();
const newWorkers = (): Map<number, ThreadAverages> => new Map();

/** Every thread over the samples. */
class Threads {
  readonly byType = new Map<StringId, Map<number, ThreadAverages>>();

  addSamples({ schedulerSamples, schedulers }: Tables, from: number, to: number): this {
    const { duration, firstDetail, detailCount } = schedulerSamples.columns;
    const { type, worker, utilisation, queueLength, unaccounted } = schedulers.columns;
    const states = microstates.map((state) => schedulers.columns[state]);
    for (let sample = from; sample < to; sample++) {
      const weight = weightOf(duration[sample]);
      for (let row = firstDetail[sample]; row < firstDetail[sample] + detailCount[sample]; row++) {
        const thread = this.threadOf(type[row], worker[row]);
        thread.utilisation.add(utilisation[row], weight);
        thread.queueLength.add(queueLength[row], weight);
        thread.accountedShare.add(1 - unaccounted[row], weight);
        if (unaccounted[row]) continue;
        thread.accountedUtilisation.add(utilisation[row], weight);
        for (let state = 0; state < states.length; state++) thread.states[state].add(states[state][row], weight);
      }
    }
    return this;
  }

  merge(other: Threads): void {
    for (const [type, workers] of other.byType) {
      for (const [worker, { utilisation, queueLength, accountedShare, accountedUtilisation, states }] of workers) {
        const thread = this.threadOf(type, worker);
        thread.utilisation.merge(utilisation);
        thread.queueLength.merge(queueLength);
        thread.accountedShare.merge(accountedShare);
        thread.accountedUtilisation.merge(accountedUtilisation);
        states.forEach((state, index) => thread.states[index].merge(state));
      }
    }
  }

  private threadOf(type: StringId, worker: number): ThreadAverages {
    const workers = entryOf(this.byType, type, newWorkers);
    return entryOf(workers, worker, newThread);
  }
}

/** Printed tables do not always say how long they cover. */
function weightOf(durationMs: number): number {
  return durationMs || 1;
}

/** A day has millions of rows, so whole blocks of samples are summed once and serve every range. */
function threadsIn(run: Run, slices: readonly Slice[]): Threads {
  const summed = run.memo('blocks of scheduler samples', () => new Map<Tables, Threads[]>());
  const threads = new Threads();
  for (const { tables, from, to } of slices) {
    const blocks = entryOf(summed, tables, () => []);
    for (let block = Math.floor(from / BLOCK_ROWS); block * BLOCK_ROWS < to; block++) {
      const [start, end] = [block * BLOCK_ROWS, (block + 1) * BLOCK_ROWS];
      if (start < from || end > to) threads.addSamples(tables, Math.max(start, from), Math.min(end, to));
      else threads.merge((blocks[block] ??= new Threads().addSamples(tables, start, end)));
    }
  }
  return threads;
}

/** Null where the run has no samples of schedulers or mailboxes at all. */
export function schedulerFigures(run: Run, range: Range | null): SchedulerFigures | null {
  if (!run.has('schedulerSamples') && !run.has('mailboxes')) return null;
  const slices = run.slices('schedulerSamples', range);
  const [utilisation, queueLength, blockedShare] = [new Average(), new Average(), new Average()];
  for (const { tables, from, to } of slices) {
    const samples = tables.schedulerSamples.columns;
    const normal = schedulerTotals(run, tables);
    for (let sample = from; sample < to; sample++) {
      const weight = weightOf(samples.duration[sample]);
      utilisation.add(normal.utilisation[sample], weight);
      queueLength.add(normal.queueLength[sample], weight);
      blockedShare.add(samples.blockedShare[sample], weight);
    }
  }

  const { byType } = threadsIn(run, slices);
  const inOrder = threadTypes.map((type) => ({
    type,
    workers: [...(byType.get(run.strings.idOf(type)) ?? [])].sort(([a], [b]) => a - b),
  }));
  return {
    untimed: hasUntimed(slices),
    samples: rowCount(slices),
    utilisation: known(utilisation.mean),
    meanQueueLength: known(queueLength.mean),
    maxQueueLength: known(queueLength.max),
    blockedShare: known(blockedShare.mean),
    schedulers: inOrder
      .filter(({ type }) => type in SCHEDULER_NAMES)
      .flatMap(({ type, workers }) => workers.map(([worker, thread]) => schedulerRow(type, worker, thread))),
    microstates: inOrder.flatMap(
      ({ type, workers }) =>
        microstateRow(
          type,
          workers.map(([, thread]) => thread),
        ) ?? [],
    ),
    mailboxes: longestMailboxes(run, run.slices('mailboxes', range)),
  };
}

function schedulerRow(type: string, worker: number, { utilisation, queueLength }: ThreadAverages): SchedulerRow {
  return {
    type,
    worker,
    utilisation: known(utilisation.mean),
    meanQueueLength: known(queueLength.mean),
    maxQueueLength: known(queueLength.max),
  };
}

function microstateRow(type: string, threads: ThreadAverages[]): MicrostateRow | null {
  const accounted = threads.filter(({ states }) => states.some(({ mean }) => !Number.isNaN(mean)));
  if (accounted.length === 0) return null;
  const meanOver = (some: ThreadAverages[], pick: (thread: ThreadAverages) => Average): number =>
    some.reduce((sum, thread) => sum + (pick(thread).mean || 0), 0) / some.length;
  const measuredShare = meanOver(threads, ({ accountedShare }) => accountedShare);
  // Work that fell between the measurements would show as sleep.
  const busy = meanOver(threads, ({ utilisation }) => utilisation);
  const busyWhileMeasured = meanOver(accounted, ({ accountedUtilisation }) => accountedUtilisation);
  if (measuredShare < 1 && Math.abs(busyWhileMeasured - busy) > TYPICAL.points + TYPICAL.fraction * busy) return null;

  const shares = microstates.map((state, index) => [state, meanOver(accounted, ({ states }) => states[index])]);
  return {
    type,
    threads: accounted.length,
    measuredShare,
    shares: Object.fromEntries(shares) as Record<Microstate, number>,
  };
}

function longestMailboxes(run: Run, slices: readonly Slice[]): MailboxRow[] {
  const rows = new Map<StringId, MailboxRow>();
  for (const { tables, from, to } of slices) {
    const { kind, messages } = tables.mailboxes.columns;
    for (let row = from; row < to; row++) {
      const process = run.strings.textOf(kind[row]);
      const mailbox = entryOf(rows, kind[row], () => ({ process, maxMessages: 0, lastMessages: 0 }));
      mailbox.maxMessages = Math.max(mailbox.maxMessages, messages[row]);
      mailbox.lastMessages = messages[row];
    }
  }
  return [...rows.values()].sort((a, b) => b.maxMessages - a.maxMessages).slice(0, LONGEST_MAILBOXES);
}
