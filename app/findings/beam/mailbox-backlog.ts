import { formatCount, formatCountOf, formatDuration } from '../../format';
import type { Slice } from '../../model/run';
import { clear, unchecked, type Rule } from '../rule';
import { ATTACH, hasNode } from './node';

const LONG = 1000;
const SEVERE = 100_000;
/** A burst that the process works off is no backlog. */
const MIN_READINGS = 3;
const MIN_MS = 2000;
/** A mailbox that was not among the longest for this long has been emptied. */
const FORGOTTEN_MS = 35_000;

/** Rows of `mailboxes`, over which one process's stayed long and did not shrink. */
interface Backlog {
  slice: Slice;
  first: number;
  last: number;
  readings: number;
}

export const mailboxBacklog: Rule = {
  name: 'mailbox-backlog',
  check(run, range) {
    if (!hasNode(run)) return null;
    // Empty mailboxes leave no rows, but only an attached node has these samples.
    const isAttached = run
      .slices('schedulerSamples', range)
      .some(({ placement }) => placement.dataset.format === 'beam-samples');
    const slices = run.slices('mailboxes', range);
    const sizeOf = ({ slice, last }: Backlog): number => slice.tables.mailboxes.columns.messages[last];
    const worst = slices
      .flatMap(backlogsIn)
      .sort((a, b) => sizeOf(b) - sizeOf(a))
      .at(0);
    if (!worst) {
      return isAttached || slices.length > 0
        ? clear('No mailbox is backed up', `None was seen to stay at ${formatCount(LONG)} messages or more.`)
        : unchecked('Mailbox backlogs', 'Nothing read the node’s mailboxes in this time.', ATTACH);
    }
    const { slice, first, last, readings } = worst;
    const { end, kind, messages } = slice.tables.mailboxes.columns;
    const { shift } = slice.placement;
    const change = messages[last] > messages[first] ? `grew from ${formatCount(messages[first])} to` : 'stayed at';
    return {
      status: 'found',
      title: `Messages pile up for ${run.strings.textOf(kind[last])}`,
      evidence: `Over ${formatCountOf(readings, 'reading')} in ${formatDuration(end[last] - end[first])}, its mailbox ${change} ${formatCount(messages[last])} messages.`,
      advice:
        'It gets more than it handles, or is stuck: `process_info(Pid, current_stacktrace)` shows which. Make the senders wait (a call in place of a cast), spread the work over more processes, and avoid a selective receive, which scans the whole mailbox.',
      range: shift === null ? null : { from: end[first] + shift, to: end[last] + shift },
      isSevere: messages[last] >= SEVERE,
    };
  },
};

function backlogsIn(slice: Slice): Backlog[] {
  const { end, kind, messages } = slice.tables.mailboxes.columns;
  const open = new Map<number, Backlog>();
  const worst = new Map<number, Backlog>();
  for (let row = slice.from; row < slice.to; row++) {
    let backlog = open.get(kind[row]);
    if (messages[row] < LONG) {
      open.delete(kind[row]);
      continue;
    }
    if (!backlog || messages[row] < messages[backlog.first] || end[row] - end[backlog.last] > FORGOTTEN_MS)
      open.set(kind[row], (backlog = { slice, first: row, last: row, readings: 0 }));
    backlog.last = row;
    backlog.readings++;
    const lasted = backlog.readings >= MIN_READINGS && end[row] - end[backlog.first] >= MIN_MS;
    if (lasted && messages[row] >= (messages[worst.get(kind[row])?.last ?? -1] ?? 0))
      worst.set(kind[row], { ...backlog });
  }
  return [...worst.values()];
}
