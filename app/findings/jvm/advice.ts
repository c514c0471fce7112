import type { Jvm } from './jvm';

// Advice that several rules share.

export const LOOK_AT_MORE = 'Look at a longer stretch of time, with the log’s rotated files.';

/** The evidence and the advice for a log that names no causes. */
export function noCauses(jvm: Jvm): [string, string] {
  return ['The log does not say what caused its collections.', jvm.toLog('-XX:+PrintGCDetails -XX:+PrintGCCause')];
}

export function heapDumpCommand({ isOpenJ9 }: Jvm): string {
  return isOpenJ9 ? '`jcmd PID Dump.heap`' : '`jcmd PID GC.heap_dump FILE`';
}

/** For a collector that works beside the application, and did not finish in time. */
export function howToKeepUp(jvm: Jvm): string {
  const more = 'Give it more heap with `-Xmx`';
  const threads = 'more threads with `-XX:ConcGCThreads`, if there are CPUs to spare';
  switch (jvm.collector) {
    case 'ZGC': {
      const generations =
        (jvm.major === 21 || jvm.major === 22) && !jvm.isOn('ZGenerational')
          ? ' If it is not on, `-XX:+ZGenerational` lets it keep up with far more allocation.'
          : '';
      return `${more} or ${threads}. For bursts, a higher \`-XX:ZAllocationSpikeTolerance\` starts cycles earlier.${generations}`;
    }
    case 'Shenandoah':
      return `${more} or ${threads}, or allocate less.`;
    case 'CMS': {
      const fraction = jvm.number('CMSInitiatingOccupancyFraction');
      const earlier = fraction
        ? `lower \`-XX:CMSInitiatingOccupancyFraction\` from ${fraction}`
        : 'set `-XX:CMSInitiatingOccupancyFraction=60 -XX:+UseCMSInitiatingOccupancyOnly`';
      return `${more}, or ${earlier} so that cycles start earlier.`;
    }
    default: {
      const occupancy = jvm.number('InitiatingHeapOccupancyPercent') ?? 45;
      // From JDK 9 the threshold adapts, and keeps the reserve free.
      const earlier = jvm.isLegacy
        ? `lower \`-XX:InitiatingHeapOccupancyPercent\` from ${occupancy}`
        : `raise \`-XX:G1ReservePercent\` from ${jvm.number('G1ReservePercent') ?? 10}`;
      return `${more}, ${earlier} so that marking starts earlier, or give marking ${threads}.`;
    }
  }
}

export function howToGrowYoung(jvm: Jvm): string {
  if (jvm.collector !== 'G1') return 'Enlarge the young generation with `-Xmn`, and the heap with it';
  if (jvm.number('MaxNewSize') && jvm.number('MaxNewSize') === jvm.number('NewSize'))
    return 'Remove the fixed young size, `-Xmn`, which keeps G1 from enlarging it';
  return 'Let G1 enlarge the young generation, with more heap or a higher `-XX:MaxGCPauseMillis`';
}

export function allocationProfile({ isOpenJ9, isLegacy }: Jvm): string {
  if (isOpenJ9 || isLegacy) return 'An allocation profile shows what allocates most.';
  return '`jcmd PID JFR.start settings=profile duration=60s filename=FILE` records what allocates most.';
}
