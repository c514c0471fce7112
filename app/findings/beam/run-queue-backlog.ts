import { formatCompact, formatCount, formatCountOf, formatDuration, formatShare } from '../../format';
import type { Slice } from '../../model/run';
import { schedulerTotals } from '../../queries/scheduler-totals';
import { rangeOf } from '../episode';
import { clear, unchecked, type Rule } from '../rule';
import { ATTACH, hasNode } from './node';

/** Ready processes for each scheduler. A node that is merely busy has a few. */
const LONG = 10;
const SEVERE = 100;
const MIN_SAMPLES = 3;

/** Consecutive samples with long queues. */
interface Backlog {
  slice: Slice;
  first: number;
  samples: number;
  schedulers: number;
  ms: number;
  /** Summed over the samples. */
  queued: number;
  utilisation: number;
}

export const runQueueBacklog: Rule = {
  name: 'run-queue-backlog',
  leadsTo: ['mailbox-backlog'],
  check(run, range) {
    if (!hasNode(run)) return null;
    const backlogs: Backlog[] = [];
    let [readings, longest] = [0, 0];
    for (const slice of run.slices('schedulerSamples', range)) {
      const normal = schedulerTotals(run, slice.tables);
      let open: Backlog | null = null;
      for (let row = slice.from; row < slice.to; row++) {
        const queueLength = normal.queueLength[row];
        const threads = normal.threads[row];
        if (Number.isNaN(queueLength)) continue;
        readings++;
        longest = Math.max(longest, queueLength);
        if (queueLength < LONG * threads) {
          open = null;
          continue;
        }
        open ??= { slice, first: row, samples: 0, schedulers: threads, ms: 0, queued: 0, utilisation: 0 };
        open.ms += slice.tables.schedulerSamples.columns.duration[row];
        open.queued += queueLength;
        open.utilisation += normal.utilisation[row];
        if (++open.samples === MIN_SAMPLES) backlogs.push(open);
      }
    }
    const worst = backlogs.sort((a, b) => b.queued - a.queued).at(0);
    if (!worst) {
      return readings >= MIN_SAMPLES
        ? clear('The run queues did not stay long', `Together they held at most ${formatCount(longest)}.`)
        : unchecked('Run-queue backlogs', `It takes ${MIN_SAMPLES} readings of the run queues.`, ATTACH);
    }
    const { slice, first, samples, schedulers, ms, queued, utilisation } = worst;
    const start = { placement: slice.placement, table: 'schedulerSamples', row: first } as const;
    return {
      status: 'found',
      title: 'Processes queue up for the schedulers',
      evidence: `For ${formatDuration(ms)}, ${formatCompact(queued / samples)} processes on average were ready to run on ${formatCountOf(schedulers, 'scheduler')}${utilisation >= 0 ? `, which were ${formatShare(utilisation / samples)} busy` : ''}.`,
      advice:
        'The node has more work than CPU. Find the processes that use the most reductions, limit how many run at once, or add cores.',
      range: rangeOf(start, first + samples - 1),
      isSevere: queued / samples >= SEVERE * schedulers,
      lostMs: backlogs.reduce((sum, backlog) => sum + backlog.ms, 0),
      worst: start,
    };
  },
};
