import { formatCompact, formatCount, formatDuration, formatShare } from '../../format';
import type { ReferenceType } from '../../model/tables';
import { referencesPerSecond } from '../../queries/figures/references';
import { gcRule, stopsToCollect } from '../jvm/gc-rule';
import { Jvm } from '../jvm/jvm';
import { kindOf } from '../jvm/pause';
import { SLOW_PAUSE_MS } from '../jvm/survey';
import { clear, sentences } from '../rule';
import { countsIn, ReferenceTimer } from './reference-times';

/** Of a pause. */
const NOTABLE_SHARE = 0.3;
const NOTABLE_MS = 100;

export const slowReferenceProcessing = gcRule({
  name: 'slow-reference-processing',
  subject: 'Slow reference processing',
  appliesTo: (jvm) => stopsToCollect(jvm) && !jvm.isOpenJ9,
  check(gc, cannotTell) {
    const { run } = gc;
    const timer = new ReferenceTimer(run);
    let [mostMs, untimed] = [0, 0];
    const slow = gc.episode('slow', (tables, row) => {
      const [ms, pauseMs] = [timer.msIn(tables, row), tables.pauses.columns.duration[row]];
      if (Number.isNaN(ms) && pauseMs >= NOTABLE_MS && timer.couldBeMany(tables, row)) untimed++;
      if (ms > mostMs) mostMs = ms;
      return ms >= pauseMs * NOTABLE_SHARE && ms >= SLOW_PAUSE_MS / 2 ? ms : 0;
    });
    const { worst } = slow;
    const jvm = Jvm.of(run, worst);
    if (!worst || (slow.worstMs < NOTABLE_MS && !slow.isCostly)) {
      if (untimed > 0 || !timer.seesAny())
        return cannotTell(
          'The log does not time the references of every pause.',
          jvm.isLegacy
            ? jvm.toLog('-XX:+PrintGCDetails -XX:+PrintReferenceGC')
            : 'Add `-Xlog:gc*,gc+phases=debug,gc+phases+ref=debug:file=gc.log:time,uptime,level,tags` to the JVM’s flags.',
        );
      const evidence =
        mostMs > 0 ? `They took at most ${formatDuration(mostMs)} of a long pause.` : 'They made no pause long.';
      return clear('References took little time', evidence);
    }

    const { tables } = worst.placement.dataset;
    const kind = kindOf(run, worst);
    const pauseMs = tables.pauses.columns.duration[worst.row];
    const main = countsIn(tables, worst.row)
      .sort((a, b) => b.ms - a.ms || b.count - a.count)
      .at(0);
    const rate = main && referencesPerSecond(main.count, main.ms);
    const faster = gc.figures.references.find(
      ({ type, perSecond, ms }) => type === main?.type && rate && (ms ?? 0) >= 10 && (perSecond ?? 0) > 3 * rate,
    );
    const subject = main?.count ? `${main.type[0].toUpperCase()}${main.type.slice(1)} references` : 'References';
    return slow.found(
      `${subject} make ${kind} pauses long`,
      sentences(
        `References took ${formatDuration(slow.worstMs)} of a pause of ${formatDuration(pauseMs)} (${formatShare(Math.min(1, slow.worstMs / pauseMs))}).`,
        !!main?.count &&
          `It had ${formatCount(main.count)} ${main.type} references${rate ? `, which took ${formatDuration(main.ms)}: ${formatCompact(rate)} a second` : ''}.`,
        faster && `${faster.pauseKind} pauses did ${formatCompact(faster.perSecond)} a second.`,
        slow.count > 1 && `Over ${formatCount(slow.count)} such pauses they took ${formatDuration(slow.totalMs)}.`,
      ),
      sentences(...flagAdvice(jvm, kind), main?.count ? FEWER[main.type] : 'Use fewer weak references and finalizers.'),
    );
  },
});

const FEWER: Readonly<Record<ReferenceType, string>> = {
  soft: 'The cure is fewer soft references: bound the cache by its size instead.',
  weak: 'The cure is fewer weak references: look at WeakHashMaps, weak caches and ThreadLocals.',
  final: 'The cure is fewer objects with a finalize method: close them explicitly, and drop the finalizer.',
  phantom: 'The cure is fewer phantom references: reuse direct buffers, connections and whatever else has a Cleaner.',
};

function flagAdvice(jvm: Jvm, kind: string): (string | false)[] {
  const isG1Remark = kind === 'Remark' && jvm.collector !== 'CMS';
  const drainsOften = isG1Remark && jvm.isLegacy && (jvm.number('G1RefProcDrainInterval') ?? 10) < 1000;
  // On by default for G1 from JDK 11, and for Parallel from 17. Logs of JDK 11 do not name their release.
  const isParallelByDefault =
    !jvm.isLegacy && (jvm.collector === 'G1' || (jvm.collector === 'Parallel' && (jvm.major ?? 0) >= 17));
  const isParallel = jvm.isOn('ParallelRefProcEnabled') ?? isParallelByDefault;
  return [
    drainsOften &&
      'Add `-XX:G1RefProcDrainInterval=1000` (the default from JDK 11). With the old value of 10, a remark restarts its marking after every ten references, and is about ten times slower.',
    !isParallel &&
      jvm.collector !== 'Serial' &&
      (drainsOften
        ? '`-XX:+ParallelRefProcEnabled` helps less, and only with CPUs to spare.'
        : 'Add `-XX:+ParallelRefProcEnabled` to share this work among the GC threads, if there are CPUs to spare.'),
  ];
}
