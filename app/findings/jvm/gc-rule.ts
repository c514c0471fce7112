import type { Run } from '../../model/run';
import type { Range } from '../../model/time';
import { unchecked, type Rule, type Ruling } from '../rule';
import { isWatched } from '../watched';
import { Jvm } from './jvm';
import { Survey } from './survey';

interface GcRule extends Omit<Rule, 'check'> {
  /** What it looks for, which is its title when it cannot. */
  subject: string;
  /** A fault that is found is reported whatever this says, since a log need not name its collector. */
  appliesTo?: (jvm: Jvm) => boolean;
  /** Whether it can do without pause lines, which ZGC prints only on request. */
  needsNoPauses?: boolean;
  /** `cannotTell` gives the unchecked answer. */
  check: (gc: Survey, cannotTell: (evidence: string, advice: string) => Ruling) => Ruling | null;
}

/** A rule about a JVM's collector. */
export function gcRule({ subject, appliesTo = (): boolean => true, needsNoPauses, check, ...rule }: GcRule): Rule {
  return {
    ...rule,
    check(run, range): Ruling | null {
      const jvms = run.memo('judged JVMs', () => judgedJvms(run));
      if (jvms.length === 0) return null;
      const cannotTell = (evidence: string, advice: string): Ruling => unchecked(subject, evidence, advice);
      const ruling = sees(run, range, needsNoPauses)
        ? check(Survey.of(run, range), cannotTell)
        : cannotTell(`Nothing logged the JVM’s pauses${range ? ' in this time' : ''}.`, Jvm.of(run).toLog(GC_LOG));
      return ruling?.status === 'found' || run.memo(`${rule.name} applies`, () => jvms.some(appliesTo)) ? ruling : null;
    },
  };
}

/** A thread dump beside a GC log names no collector, and is no second JVM. */
function judgedJvms(run: Run): Jvm[] {
  const jvms = [...Jvm.all(run).values()];
  const named = jvms.filter(({ collector }) => collector);
  return named.length > 0 ? named : jvms;
}

function sees(run: Run, range: Range | null, needsNoPauses = false): boolean {
  return isWatched(
    run,
    range,
    ({ facts, tables }) => facts.logsPauses === true || (needsNoPauses && tables.heap.length > 0),
  );
}

const GC_LOG = '-Xloggc:gc.log -XX:+PrintGCDetails -XX:+PrintGCDateStamps';

export function usesCollector(...collectors: string[]): (jvm: Jvm) => boolean {
  return ({ collector }) => collectors.includes(collector);
}

/** The collectors that do their work in pauses, and have a young generation to size. */
export function stopsToCollect({ isLowPause }: Jvm): boolean {
  return !isLowPause;
}
