import { formatDuration } from '../../format';
import { rangeOf } from '../episode';
import { gcRule, usesCollector } from '../jvm/gc-rule';
import { Jvm } from '../jvm/jvm';
import { kindOf, mainPhaseOf, phaseSentence } from '../jvm/pause';
import { clear, sentences } from '../rule';
import { longPauses } from '../stops/long-pause';

export const longRemark = gcRule({
  name: 'long-remark',
  subject: 'Long remarks',
  isSymptom: true,
  appliesTo: usesCollector('G1', 'CMS'),
  check(gc) {
    const { run, figures } = gc;
    const long = longPauses(gc, 'remark');
    const { worst } = long;
    if (!worst || kindOf(run, worst) !== 'Remark') {
      const remarks = figures.kinds.find(({ name }) => name === 'Remark');
      return clear(
        'No long remark',
        remarks ? `The longest took ${formatDuration(remarks.maxMs)}.` : 'There was none.',
      );
    }
    const phase = mainPhaseOf(run, worst);
    const evidence = sentences(`Marking ended with ${long.describe('long remark')}.`, phaseSentence(phase));
    const advice = adviceFor(Jvm.of(run, worst), phase?.name);
    return { ...long.found(`A remark of ${formatDuration(long.worstMs)}`, evidence, advice), range: rangeOf(worst) };
  },
});

function adviceFor(jvm: Jvm, phase: string | undefined): string {
  if (!phase) return `To see its phases: ${jvm.toLog('-XX:+PrintGCDetails -XX:+PrintReferenceGC')}`;
  if (/ref/i.test(phase)) return 'Use fewer weak references and finalizers.';
  if (/unloading|scrub/i.test(phase))
    return 'The time went on classes, symbols or interned strings. Generate fewer classes, and intern less.';
  if (jvm.collector !== 'CMS')
    return 'Marking was far from done when it came to finish. Give it more threads with `-XX:ConcGCThreads`.';
  return jvm.isOn('CMSScavengeBeforeRemark')
    ? 'It scans what changed during marking. A higher `-XX:ParallelGCThreads` or a smaller young generation shorten that.'
    : 'It scans the whole young generation: `-XX:+CMSScavengeBeforeRemark` empties that first.';
}
