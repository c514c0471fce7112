import type { RunReport } from '../../app/queries/report';
import type { OpenRun } from '../engine/open-run';

type Reported = Pick<OpenRun, 'run' | 'report'>;

/** Keeps reports to a share of a core. A quiet run costs no new one, and the last is never out of date. */
export function rationedReports(share: number): (run: Reported, isLast: boolean) => RunReport {
  const latest = new Map<Reported, { revision: number; report: RunReport; costMs: number; nextAt: number }>();
  return (run, isLast) => {
    const { revision } = run.run;
    const known = latest.get(run);
    if (known && (known.revision === revision || (!isLast && performance.now() < known.nextAt))) return known.report;
    const [startedAt, cpuBefore] = [performance.now(), cpuMs()];
    const report = run.report(null);
    // The clock also counts our wait for an overloaded host, and CPU time also counts our other threads.
    const costMs = Math.min(performance.now() - startedAt, cpuMs() - cpuBefore);
    // One costly report says little: its code may have been cold.
    latest.set(run, { revision, report, costMs, nextAt: startedAt + Math.min(costMs, known?.costMs ?? 0) / share });
    return report;
  };
}

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}
