import type { Missing } from '../api/figures';
import { FULL_LOGGING } from '../logging-flags';
import type { Run } from '../model/run';

// Why a view is empty, and the exact flag or command that fills it.

type Remedy = Missing['remedies'][number];

const LCNT_LOOP =
  'lcnt:rt_mask([db, scheduler]), {ok, Log} = file:open("lcnt.log", [append]), ' +
  'spawn(fun Loop() -> group_leader(Log, self()), lcnt:clear(), timer:sleep(1000), lcnt:collect(), ' +
  'io:format("~s~n", [calendar:system_time_to_rfc3339(os:system_time(millisecond), [{unit, millisecond}])]), ' +
  'lcnt:conflicts([{combine, false}]), Loop() end).';

function hasJvm(run: Run): boolean {
  return run.facts.runtime === 'HotSpot' || run.facts.runtime === 'OpenJ9';
}

/** The flag for this run's JVM: `unified` from JDK 9, `legacy` before. */
function jvmFlag(run: Run, unified: string, legacy: string): Remedy[] {
  if (run.facts.runtime === 'OpenJ9') return [];
  const isLegacy = run.sources.some((source) => source.formats.includes('hotspot-legacy'));
  return [{ label: 'Add to the JVM’s flags', command: isLegacy ? legacy : unified }];
}

export function missingLocks(run: Run): Missing | null {
  if (run.has('lockSamples')) return null;
  return {
    reason: `${hasJvm(run) ? 'A GC log says nothing about locks. ' : ''}This view reads lcnt tables from a lock-counting Erlang VM.`,
    remedies: [
      { label: 'Start the node with lock counting', command: 'erl -emu_type lcnt' },
      { label: 'In its shell, log a table each second, then add lcnt.log to this run', command: LCNT_LOOP },
    ],
  };
}

export function missingPauses(run: Run): Missing | null {
  if (run.sources.some((source) => source.datasets.some((dataset) => dataset.facts.logsPauses))) return null;
  if (run.facts.collector === 'ZGC') {
    return {
      reason: 'ZGC paused, but this log does not say for how long: -Xlog:gc alone has no pause lines.',
      remedies: jvmFlag(run, '-Xlog:gc*:file=gc.log:time,uptime,level,tags', ''),
    };
  }
  return {
    reason: hasJvm(run) ? 'This log has no pause lines.' : 'This run has no GC log.',
    remedies: [
      { label: 'JDK 9 and later', command: FULL_LOGGING },
      { label: 'JDK 8', command: '-Xloggc:gc.log -XX:+PrintGCDetails -XX:+PrintGCDateStamps' },
    ],
  };
}

export function missingQueues(run: Run): Missing | null {
  if (run.has('jobs') || run.has('queueTables')) return null;
  const { collector, runtime } = run.facts;
  if (collector === 'Shenandoah') {
    return {
      reason: 'This log has no worker times. Shenandoah prints them with its statistics.',
      remedies: jvmFlag(run, '-Xlog:gc,gc+stats:file=gc.log', '-XX:+PrintGCDetails'),
    };
  }
  if (collector === undefined || collector === 'G1') {
    return {
      reason: `This ${hasJvm(run) ? 'log' : 'run'} has no GC worker times. G1 prints them on request.`,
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
    reason: 'Rates need two collections with heap sizes and, for ZGC, its heap tables.',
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
