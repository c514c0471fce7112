import { formatCountOf, formatDuration } from '../../format';
import { allRows, Episode } from '../episode';
import { howToKeepUp } from '../jvm/advice';
import { gcRule, usesCollector } from '../jvm/gc-rule';
import { Jvm } from '../jvm/jvm';
import { clear } from '../rule';

/** In a minute, summed over threads. Less is no more than a pause that ZGC is allowed. */
const NOTABLE_MS = 50;

export const allocationStall = gcRule({
  name: 'allocation-stall',
  subject: 'Allocation stalls',
  appliesTo: usesCollector('ZGC'),
  needsNoPauses: true,
  check({ run, range }) {
    const stall = run.strings.idOf('Allocation Stall');
    const threads = new Set<number>();
    const stalls = new Episode('threadPauses', allRows(run.slices('threadPauses', range)), ({ threadPauses }, row) => {
      if (threadPauses.columns.kind[row] !== stall) return 0;
      threads.add(threadPauses.columns.thread[row]);
      return threadPauses.columns.duration[row];
    });
    if (stalls.minute.ms < NOTABLE_MS) {
      return stalls.count > 0
        ? clear('Only brief allocation stalls', `${stalls.describe('stall')}.`)
        : clear('No allocation stall', 'No thread had to wait for ZGC to free memory.');
    }
    return stalls.found(
      `Threads waited ${formatDuration(stalls.totalMs)} for ZGC to free memory`,
      `${formatCountOf(threads.size, 'thread')} had ${stalls.describe('allocation stall')}. These are no pauses, so pause times look healthy meanwhile.`,
      howToKeepUp(Jvm.of(run, stalls.worst)),
    );
  },
});
