import { howToKeepUp } from '../jvm/advice';
import { gcRule, usesCollector } from '../jvm/gc-rule';
import { Jvm } from '../jvm/jvm';
import { heapSentence } from '../jvm/pause';
import { clear, sentences } from '../rule';

export const evacuationFailure = gcRule({
  name: 'evacuation-failure',
  subject: 'Evacuation failures',
  leadsTo: ['fallback-full-gc', 'full-gc-spiral'],
  appliesTo: usesCollector('G1'),
  check(gc) {
    const failures = gc.episode('evacuationFailure');
    const { worst } = failures;
    if (!worst) return clear('No evacuation failure', 'G1 always had room to copy the survivors to.');
    return failures.found(
      'G1 had no room to copy survivors to',
      sentences(`Evacuation failed in ${failures.describe('pause')}.`, heapSentence(failures)),
      howToKeepUp(Jvm.of(gc.run, worst)),
    );
  },
});
