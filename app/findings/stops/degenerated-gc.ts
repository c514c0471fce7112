import { howToKeepUp } from '../jvm/advice';
import { gcRule, usesCollector } from '../jvm/gc-rule';
import { Jvm } from '../jvm/jvm';
import { heapSentence } from '../jvm/pause';
import { clear, sentences } from '../rule';

export const degeneratedGc = gcRule({
  name: 'degenerated-gc',
  subject: 'Degenerated cycles',
  leadsTo: ['fallback-full-gc'],
  appliesTo: usesCollector('Shenandoah'),
  check(gc) {
    const cycles = gc.episode('degenerated');
    const { worst } = cycles;
    if (!worst) return clear('No degenerated cycle', 'Shenandoah finished every cycle beside the application.');
    const jvm = Jvm.of(gc.run, worst);
    if (jvm.facts.flags?.includes('-XX:ShenandoahGCMode=passive')) return null;
    return cycles.found(
      'Shenandoah fell behind the application',
      sentences(`Memory ran out, so it finished its work in ${cycles.describe('pause')}.`, heapSentence(cycles)),
      howToKeepUp(jvm),
    );
  },
});
