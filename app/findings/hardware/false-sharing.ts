import { formatCount } from '../../format';
import { cacheLines } from '../../queries/cache-lines';
import type { Rule } from '../rule';

export const falseSharing: Rule = {
  name: 'false-sharing',
  check(run) {
    const reports = run.sources.filter((source) => source.formats.includes('perf-c2c'));
    if (reports.length === 0) return null;
    const lines = cacheLines(run);
    const shared = lines.find(({ sharing }) => sharing === 'false' || sharing === 'mixed');
    if (shared) {
      return {
        status: 'found',
        title: `The cache line at ${shared.address} is ${shared.sharing === 'mixed' ? 'in part ' : ''}falsely shared`,
        evidence: `It has ${formatCount(shared.contendedLoads)} contended loads. ${shared.reason}`,
        advice:
          'Move the written data to a cache line of its own, by padding or alignment. In Java, `@Contended` does that.',
        range: null,
      };
    }
    // The first line is the most contended, so a report that cannot judge it cannot clear the run.
    if (lines[0]?.sharing === 'undetermined' || reports.some((source) => source.problems.size > 0)) {
      return {
        status: 'unchecked',
        title: 'False sharing could not be judged',
        evidence: lines[0]?.reason ?? 'The report is incomplete.',
        advice: 'Record for longer, and print the whole report: `perf c2c report --stdio --coalesce tid,iaddr`.',
        range: null,
      };
    }
    const evidence = lines[0]?.reason ?? 'The report lists no shared cache line.';
    return { status: 'clear', title: 'No false sharing seen', evidence, advice: '', range: null };
  },
};
