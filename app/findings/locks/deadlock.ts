import { formatCountOf } from '../../format';
import type { Slice } from '../../model/run';
import type { Found } from '../../queries/find-events';
import { threadDumpFigures } from '../../queries/thread-dumps';
import type { Rule } from '../rule';

export const deadlock: Rule = {
  name: 'deadlock',
  check(run, range) {
    if (!run.has('threadDumps')) return null;
    const { dumps, deadlocks, chains } = threadDumpFigures(run, run.slices('threadDumps', range));
    if (dumps === 0) return null;
    if (deadlocks.length === 0) {
      // A monitor without an owner is only being handed over.
      const unowned = chains.find(({ owner, lock }) => owner === null && lock.startsWith('java.util.concurrent'));
      if (unowned) {
        return {
          status: 'unchecked',
          title: 'A deadlock cannot be ruled out',
          evidence: `Threads wait for ${unowned.lock}, and the dump does not say who holds it.`,
          advice:
            '`jcmd PID Thread.print -l` names the owners, except those of read locks. Threads that wait in the same place in several dumps are stuck.',
          range: null,
        };
      }
      const evidence = `No cycle of waiting threads in ${formatCountOf(dumps, 'thread dump')}, among the locks whose owner a dump names.`;
      return { status: 'clear', title: 'No deadlock seen', evidence, advice: '', range: null };
    }
    const [{ threads }] = deadlocks;
    const waits = threads.map(({ thread, lock, site }) => `${thread} waits for ${lock}${site ? ` at ${site}` : ''}`);
    return {
      status: 'found',
      title: deadlocks.length > 1 ? `${deadlocks.length} deadlocks` : `${threads.length} threads are deadlocked`,
      evidence: `${waits.join(', and ')}. Each of those locks is held by the next of them.`,
      advice:
        'Unless one of the waits is timed, only a restart frees them. Then make the code take these locks in one order everywhere.',
      isSevere: true,
      worst: firstDeadlocked(run.slices('threadDumps', range)),
      range: null,
    };
  },
};

function firstDeadlocked(dumps: readonly Slice[]): Found | undefined {
  for (const { placement, tables, from, to } of dumps) {
    const { firstDetail, detailCount } = tables.threadDumps.columns;
    for (let row = from; row < to; row++) {
      const cycles = tables.blockedThreads.columns.deadlock.subarray(
        firstDetail[row],
        firstDetail[row] + detailCount[row],
      );
      if (cycles.some(Boolean)) return { placement, table: 'threadDumps', row };
    }
  }
  return undefined;
}
