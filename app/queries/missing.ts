import type { Missing } from '../api/figures';
import { FULL_LOGGING } from '../logging-flags';
import { isJvm } from '../model/dataset';
import type { Run } from '../model/run';
import type { ViewName } from '../session/manifest';
import { FINE_LOCK_THRESHOLD_MS, lockThresholds, unrecordedWaits } from './lock-thresholds';
import { recordedSpans } from './waits';

// Why a view is empty, and the exact flag or command that fills it.

type Remedy = Missing['remedies'][number];

/** The flag for this run's JVM: `unified` from JDK 9, `legacy` before. */
function jvmFlag(run: Run, unified: string, legacy: string): Remedy[] {
  if (run.facts.runtime === 'OpenJ9') return [];
  const isLegacy = run.sources.some((source) => source.formats.includes('hotspot-legacy'));
  return [{ label: 'Add to the JVM’s flags', command: isLegacy ? legacy : unified }];
}

function isBeam(run: Run): boolean {
  return run.facts.runtime === 'BEAM';
}

const attachToNode: Remedy = {
  label: 'Attach to the node from the start page, or on its host',
  command: 'stallsight watch --beam NODE --cookie-file ~/.erlang.cookie',
};

const jvmLockRemedies: Remedy[] = [
  { label: 'For a running JVM, attach from the start page, or on its host', command: 'stallsight watch --jvm PID' },
  { label: 'Or add a thread dump to this run', command: 'jcmd PID Thread.print -l > threads.txt' },
];

const beamLockRemedies: Remedy[] = [
  { label: 'For an Erlang node, start it with lock counting', command: 'erl -emu_type lcnt' },
  attachToNode,
];

export function missingLocks(run: Run): Missing | null {
  if (run.has('lockSamples') || run.has('waits') || run.has('threadDumps') || recordedSpans(run).length > 0)
    return null;
  if (isJvm(run.facts))
    return { reason: 'Nothing in this run recorded the JVM’s lock waits.', remedies: jvmLockRemedies };
  if (isBeam(run)) return { reason: 'Nothing in this run counted the node’s locks.', remedies: beamLockRemedies };
  return { reason: 'Nothing in this run recorded lock waits.', remedies: [jvmLockRemedies[0], ...beamLockRemedies] };
}

/** What the evidence in a view cannot show. */
export function blindSpotsOf(run: Run, view: ViewName): string[] {
  return run.memo(`blind spots of ${view}`, () => findBlindSpots(run, view));
}

function findBlindSpots(run: Run, view: ViewName): string[] {
  const facts = run.sources.flatMap((source) => source.datasets.map((dataset) => dataset.facts));
  const spots = facts.flatMap(({ blindSpots }) => blindSpots?.[view] ?? []);
  const { unseenWaits } = run.facts;
  const thresholds = lockThresholds(run);
  if (view === 'locks' && thresholds && thresholds.mostMs > FINE_LOCK_THRESHOLD_MS)
    spots.push(`${unrecordedWaits(thresholds)}, and they can be nearly all of a busy lock’s.`);
  if (view === 'locks' && unseenWaits && unseenWaits !== 'ordered_set')
    spots.push(`The recording had jdk.${unseenWaits} switched off, so those waits are missing.`);
  if (view === 'locks' && facts.some(({ virtualThreads }) => virtualThreads))
    spots.push('The waits of virtual threads are mostly not recorded, unless they are pinned.');
  if (view === 'locks' && run.has('threadDumps'))
    spots.push('Thread dumps are samples: they show who waited at one moment, and not for how long.');
  return [...new Set(spots)];
}

export function knowsPauses(run: Run): boolean {
  return run.sources.some((source) => source.datasets.some((dataset) => dataset.facts.logsPauses));
}

/** An Erlang node never stops as a whole, so its pauses are those of single processes. */
export function knowsOnlyProcessPauses(run: Run): boolean {
  return (
    !knowsPauses(run) && isBeam(run) && (run.has('threadPauses') || run.facts.processPauseThresholdMs !== undefined)
  );
}

export function missingPauses(run: Run): Missing | null {
  if (knowsPauses(run) || knowsOnlyProcessPauses(run)) return null;
  if (isBeam(run))
    return {
      reason: blindSpotsOf(run, 'pauses')[0] ?? 'Nothing in this run watched for long collections.',
      remedies: run.has('schedulerSamples') && run.alignment.clock ? [] : [attachToNode],
    };
  if (run.facts.collector === 'ZGC') {
    return {
      reason: 'ZGC paused, but this log does not say for how long: -Xlog:gc alone has no pause lines.',
      remedies: jvmFlag(run, '-Xlog:gc*:file=gc.log:time,uptime,level,tags', ''),
    };
  }
  return {
    reason: isJvm(run.facts) ? 'Nothing in this run logged the JVM’s pauses.' : 'This run has no GC log.',
    remedies: [
      { label: 'JDK 9 and later', command: FULL_LOGGING },
      { label: 'JDK 8', command: '-Xloggc:gc.log -XX:+PrintGCDetails -XX:+PrintGCDateStamps' },
    ],
  };
}

export function missingQueues(run: Run): Missing | null {
  if (run.has('jobs') || run.has('queueTables') || run.has('schedulerSamples')) return null;
  if (isBeam(run)) return { reason: 'Nothing in this run sampled the node’s run queues.', remedies: [attachToNode] };
  const { collector, runtime } = run.facts;
  if (collector === 'Shenandoah') {
    return {
      reason: 'This log has no worker times. Shenandoah prints them with its statistics.',
      remedies: jvmFlag(run, '-Xlog:gc,gc+stats:file=gc.log', '-XX:+PrintGCDetails'),
    };
  }
  if (collector === undefined || collector === 'G1') {
    return {
      reason: `This ${isJvm(run.facts) ? 'log' : 'run'} has no GC worker times. G1 prints them on request.`,
      remedies: jvmFlag(
        run,
        FULL_LOGGING,
        '-XX:+PrintGCDetails -XX:+UnlockExperimentalVMOptions -XX:G1LogLevel=finest',
      ),
    };
  }
  if (collector === 'Serial')
    return { reason: 'The Serial collector has one thread, and no task queues.', remedies: [] };
  if (runtime === 'OpenJ9' || collector === 'ZGC')
    return {
      reason: `${runtime === 'OpenJ9' ? runtime : collector} logs nothing about its workers’ queues.`,
      remedies: [],
    };
  return {
    reason: `A release JVM logs nothing about the workers of the ${collector} collector.`,
    remedies: [statisticsBuild],
  };
}

const statisticsBuild: Remedy = {
  label: 'On a debug JVM, or one built with TASKQUEUE_STATS=1',
  command: '-Xlog:gc,gc+task+stats=trace:file=gc.log',
};

/** What a task-queue view with some data could still gain. */
export function moreOnQueues(run: Run, hasPerWorker: boolean): Missing | null {
  if (run.has('queueTables') || !run.has('jobs')) return null;
  if (hasPerWorker)
    return {
      reason: 'A release JVM does not count steals, so worker times stand in for them.',
      remedies: [statisticsBuild],
    };
  return {
    reason: 'This log has only summaries over the workers.',
    remedies: jvmFlag(run, FULL_LOGGING, '-XX:+UnlockExperimentalVMOptions -XX:G1LogLevel=finest'),
  };
}

export function missingHeap(run: Run): Missing | null {
  return run.has('heap')
    ? null
    : { reason: 'This log has no heap sizes.', remedies: jvmFlag(run, FULL_LOGGING, '-XX:+PrintGCDetails') };
}

export function missingRates(run: Run): Missing {
  if (run.alignment.clock === 'order')
    return { reason: 'Rates need time stamps.', remedies: jvmFlag(run, FULL_LOGGING, '-XX:+PrintGCDateStamps') };
  if (run.facts.collector === 'Shenandoah')
    return { reason: 'Shenandoah does not log what is allocated while it collects.', remedies: [] };
  return {
    reason: 'Rates need two collections with heap sizes and, for ZGC, its tables of the heap and of ages.',
    remedies: jvmFlag(run, FULL_LOGGING, '-XX:+PrintGCDetails'),
  };
}

export function missingReferences(run: Run): Missing | null {
  if (run.has('references')) return null;
  return {
    reason: 'This log does not count references.',
    remedies: jvmFlag(
      run,
      '-Xlog:gc*,gc+phases+ref=debug:file=gc.log:time,uptime,level,tags',
      '-XX:+PrintGCDetails -XX:+PrintReferenceGC',
    ),
  };
}

export function missingSafepoints(run: Run): Missing | null {
  if (run.has('safepoints')) return null;
  return {
    reason: 'This log has no safepoints.',
    remedies: jvmFlag(run, FULL_LOGGING, '-XX:+PrintGCApplicationStoppedTime'),
  };
}
