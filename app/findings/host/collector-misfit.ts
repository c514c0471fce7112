import { formatBytes, formatCountOf } from '../../format';
import { hasOnlyConcurrentWorkers } from '../../model/dataset';
import { rangeOf } from '../episode';
import { gcRule } from '../jvm/gc-rule';
import { Jvm } from '../jvm/jvm';
import type { Trait } from '../jvm/survey';
import { worstWindow } from '../jvm/worst-window';
import { clear, type Ruling } from '../rule';
import { longPauses } from '../stops/long-pause';

type Misfit = Pick<Ruling, 'title' | 'evidence' | 'advice'>;

export const collectorMisfit = gcRule({
  name: 'collector-misfit',
  subject: 'A collector or sizes that do not fit the machine',
  leadsTo: ['long-pause', 'stopped-time', 'gc-starved'],
  appliesTo: ({ isOpenJ9 }) => !isOpenJ9,
  check(gc, cannotTell) {
    const window = worstWindow(gc);
    const { worst } = longPauses(gc, 'slow');
    // An odd choice is no fault while the pauses are fine.
    if (!worst && !window?.isNotable)
      return clear(
        'The choice of collector and sizes did no harm',
        'Pauses were neither long nor took much of the time.',
      );
    const jvm = Jvm.of(gc.run, worst ?? window?.slice);
    const has = (...traits: Trait[]): boolean =>
      worst !== null && gc.hasAny(...traits)(worst.placement.dataset.tables, worst.row);
    const misfit = jvm.isOpenJ9 ? null : misfitOf(jvm, has('full') && !has('explicit', 'tool', 'metaspace'));
    if (misfit)
      return {
        status: 'found',
        ...misfit,
        range: worst ? rangeOf(worst) : (window?.range ?? null),
        worst: worst ?? undefined,
      };
    if (jvm.facts.cpus)
      return clear(
        'The collector fits the machine',
        `${jvm.collector || 'It'} runs on ${formatCountOf(jvm.facts.cpus, 'CPU')}, with no more threads than that.`,
      );
    return cannotTell(
      'The log does not say how many CPUs the JVM has.',
      jvm.isLegacy
        ? 'Logs of this JDK never do. Compare `-XX:ParallelGCThreads` with the CPUs that the service may use.'
        : 'From JDK 17, the first lines of a log made with `-Xlog:gc*` do.',
    );
  },
});

function misfitOf(jvm: Jvm, isFullLongest: boolean): Misfit | null {
  const { cpus = NaN, gcWorkers = NaN, maxHeapBytes = NaN } = jvm.facts;
  if (jvm.collector === 'Serial' && cpus >= 2) {
    return {
      title: `The Serial collector uses one of ${cpus} CPUs`,
      evidence: 'The JVM picks it by itself on a machine with under 2 GB, or it was asked for.',
      advice: 'Choose one on purpose: `-XX:+UseG1GC` for short pauses, or `-XX:+UseParallelGC` for throughput.',
    };
  }
  if (gcWorkers > cpus) {
    const [flag, harm] = hasOnlyConcurrentWorkers(jvm.facts)
      ? [`ConcGCThreads=${Math.ceil(cpus / 4)}`, 'the service and its pauses wait for a CPU while they collect']
      : [`ParallelGCThreads=${cpus}`, 'each pause waits for threads that are not running'];
    return {
      title: 'There are more GC threads than CPUs',
      evidence: `${gcWorkers} threads share ${formatCountOf(cpus, 'CPU')}, so ${harm}.`,
      advice: `Set \`-XX:${flag}\`, or leave it to the JVM.`,
    };
  }
  const youngBytes = jvm.number('NewSize') ?? NaN;
  if (isFullLongest && youngBytes >= maxHeapBytes / 2) {
    return {
      title: 'The young generation is as large as the old one',
      evidence: `It has ${formatBytes(youngBytes)} of ${formatBytes(maxHeapBytes)}, so the old one may lack room for its survivors, which forces a full collection.`,
      advice: 'Lower `-Xmn` to about a third of the heap.',
    };
  }
  return null;
}
