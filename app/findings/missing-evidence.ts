import { formatCountOf, formatDuration } from '../format';
import { rowCount } from '../model/run';
import { timeIn } from '../queries/figures/stopped-share';
import { unchecked, type Rule } from './rule';

/** What the other rules clear, they clear only of the time that they saw. */
export const missingEvidence: Rule = {
  name: 'missing-evidence',
  check(run, range) {
    const gaps = run.slices('gaps', range);
    if (gaps.length === 0) return null;
    const reason =
      run.strings.textOf(gaps[0].tables.gaps.columns.kind[gaps[0].from]) || 'the log was cut before it was read';
    return unchecked(
      'What happened in the gaps',
      `The evidence has ${formatCountOf(rowCount(gaps), 'gap')}, of ${formatDuration(timeIn('gaps', gaps, range))} in all: ${reason}.`,
      reason.includes('asynchronous') ? 'Raise `-XX:AsyncLogBufferSize`, or log less.' : 'No rule speaks of that time.',
    );
  },
};
