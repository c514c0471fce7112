import type { Durations, NamedDurations, PauseFigures } from '../../api/figures';
import { instancesOf, type Instance } from '../../model/instances';
import type { Run, Slice } from '../../model/run';
import { NO_STRING } from '../../model/strings';
import { inBlocks } from '../../model/table';
import type { Tables } from '../../model/tables';
import type { Range } from '../../model/time';
import { blindSpotsOf, knowsOnlyProcessPauses, missingPauses } from '../missing';
import { known, larger, plus } from '../numbers';
import { pausePercentiles } from '../percentiles';
import { heapFigures } from './heap';
import { referenceRows } from './references';
import { stoppedShare } from './stopped-share';
import { hasUntimed, Tally, tallyByKind } from './tally';

const MAX_PAUSED_THREADS = 100;

export function pauseFigures(run: Run, range: Range | null): PauseFigures {
  return run.memoForRange('pause figures', range, () => sumPauses(run, range));
}

function sumPauses(run: Run, range: Range | null): PauseFigures {
  const slices = run.slices('pauses', range);
  const threadPauses = run.slices('threadPauses', range);
  const kinds = tallyByKind(run, 'pauses', slices).ranking();
  const [p50Ms, p99Ms] = pausePercentiles(slices, [50, 99]).map(known);
  const details = pauseDetails(run, slices);
  // A collector's totals at exit speak of the whole run, and add nothing to figures for each pause.
  const atExit = range === null && details.gross === null ? lifeTotals(run) : null;
  return {
    missing: missingPauses(run),
    untimed: hasUntimed([...slices, ...threadPauses]),
    blindSpots: blindSpotsOf(run, 'pauses'),
    scope: knowsOnlyProcessPauses(run) ? 'process' : 'vm',
    ...sumOf(kinds),
    p50Ms,
    p99Ms,
    stoppedShare: stoppedShare(run, slices, range),
    kinds,
    vms: instancesOf(run)
      .map((instance) => ownPauses(instance, range))
      .sort((a, b) => b.totalMs - a.totalMs),
    ...details,
    ...atExit,
    concurrent: tallyByKind(run, 'concurrent', run.slices('concurrent', range)).ranking(),
    safepoints: run.has('safepoints') ? safepointFigures(run, run.slices('safepoints', range)) : null,
    threadPauses: tallyByKind(run, 'threadPauses', threadPauses).ranking(),
    pausedThreads: pausedThreads(run, threadPauses),
    threadPauseThresholdMs: run.facts.processPauseThresholdMs ?? null,
    references: referenceRows(run, run.slices('references', range)),
    heap: heapFigures(run, run.slices('heap', range)),
  };
}

function ownPauses(instance: Instance, range: Range | null): PauseFigures['vms'][number] {
  const slices = instance.slices('pauses', range);
  const kinds = tallyByKind(instance, 'pauses', slices).ranking();
  return { name: instance.name, ...sumOf(kinds), stoppedShare: stoppedShare(instance, slices, range) };
}

function pausedThreads(run: Run, slices: readonly Slice[]): NamedDurations[] {
  const tally = new Tally(run.strings);
  for (const { tables, from, to } of slices) {
    const { thread, duration } = tables.threadPauses.columns;
    for (let row = from; row < to; row++) tally.add(thread[row], duration[row]);
  }
  return tally.ranking().slice(0, MAX_PAUSED_THREADS);
}

function sumOf(rows: readonly NamedDurations[]): Durations {
  return {
    count: rows.reduce((count, row) => count + row.count, 0),
    totalMs: rows.reduce((ms, row) => ms + row.totalMs, 0),
    maxMs: known(Math.max(...rows.map((row) => row.maxMs ?? 0))),
  };
}

function pauseDetails(run: Run, slices: readonly Slice[]): Pick<PauseFigures, 'causes' | 'phases' | 'cpu' | 'gross'> {
  const causes = new Tally(run.strings);
  const phases = new Tally(run.strings);
  const cpu = { count: 0, userMs: 0, sysMs: 0, realMs: 0 };
  const gross = { count: 0, grossMs: 0, netMs: 0 };
  for (const slice of slices) {
    const { tables } = slice;
    const { cause, duration } = tables.pauses.columns;
    inBlocks(slice, (from, to) => {
      causes.addRows(cause, duration, from, to);
      addCpuTimes(cpu, gross, tables, from, to);
      if (tables.phases.length > 0) addPhases(phases, tables, from, to);
    });
  }
  const { count: withCpuTimes, ...cpuTimes } = cpu;
  return {
    causes: causes.ranking(),
    phases: phases.ranking(),
    cpu: withCpuTimes > 0 ? cpuTimes : null,
    gross: gross.count > 0 ? gross : null,
  };
}

function addPhases(phases: Tally, tables: Tables, from: number, to: number): void {
  const { firstDetail, detailCount } = tables.pauses.columns;
  const { name, depth, ms } = tables.phases.columns;
  for (let row = from; row < to; row++) {
    for (let phase = firstDetail[row], last = phase + detailCount[row]; phase < last; phase++)
      if (depth[phase] === 0) phases.add(name[phase], ms[phase]);
  }
}

function addCpuTimes(
  cpu: NonNullable<PauseFigures['cpu']> & { count: number },
  gross: NonNullable<PauseFigures['gross']>,
  tables: Tables,
  from: number,
  to: number,
): void {
  const { userMs, sysMs, realMs, grossMs, netMs } = tables.pauses.columns;
  for (let row = from; row < to; row++) {
    if (realMs[row] >= 0) {
      cpu.count++;
      cpu.userMs += userMs[row];
      cpu.sysMs += sysMs[row];
      cpu.realMs += realMs[row];
    }
    if (grossMs[row] + netMs[row] >= 0) {
      gross.count++;
      gross.grossMs += grossMs[row];
      gross.netMs += netMs[row];
    }
  }
}

function lifeTotals(run: Run): Pick<PauseFigures, 'phases' | 'gross'> | null {
  const phases = new Tally(run.strings);
  const gross = { count: 0, grossMs: 0, netMs: 0 };
  for (const { tables } of run.sources.flatMap((source) => source.datasets)) {
    const { phase, count, grossMs, netMs, maxMs } = tables.lifeTotals.columns;
    for (let row = 0; row < tables.lifeTotals.length; row++) {
      if (phase[row] !== NO_STRING) phases.addSum(phase[row], count[row], netMs[row], maxMs[row]);
      else if (grossMs[row] + netMs[row] >= 0) {
        gross.count += count[row];
        gross.grossMs += grossMs[row];
        gross.netMs += netMs[row];
      }
    }
  }
  return gross.count > 0 ? { phases: phases.ranking(), gross } : null;
}

function safepointFigures(run: Run, slices: readonly Slice[]): PauseFigures['safepoints'] {
  let reachMs = NaN;
  let maxReachMs = NaN;
  for (const { tables, from, to } of slices) {
    const reach = tables.safepoints.columns.reachMs;
    for (let row = from; row < to; row++) {
      reachMs = plus(reachMs, reach[row]);
      maxReachMs = larger(maxReachMs, reach[row]);
    }
  }
  const operations = tallyByKind(run, 'safepoints', slices).ranking('Not named');
  return { ...sumOf(operations), reachMs: known(reachMs), maxReachMs: known(maxReachMs), operations };
}
