import { formatShare } from '../../format';
import { rowCount } from '../../model/run';
import { noCauses } from '../jvm/advice';
import { gcRule } from '../jvm/gc-rule';
import { Jvm } from '../jvm/jvm';
import { clear, sentences } from '../rule';

/** Of the pauses. This is Mission Control's limit. */
const NOTABLE_SHARE = 0.1;
const MIN_PAUSES = 10;
/** In a minute. The threads' waiting is not logged, so the pauses stand for it. */
const NOTABLE_MINUTE_MS = 100;

export const gcLocker = gcRule({
  name: 'gc-locker',
  subject: 'Collections held up by JNI',
  leadsTo: ['evacuation-failure', 'allocation-churn'],
  appliesTo: (jvm) => !jvm.isLowPause && !jvm.isOpenJ9 && !(jvm.collector === 'G1' && (jvm.major ?? 0) >= 22),
  check(gc, cannotTell) {
    const { run, figures } = gc;
    const pauses = gc.episode('gcLocker');
    const jvm = Jvm.of(run, pauses.worst);
    if (figures.count > 0 && figures.causes.length === 0) return cannotTell(...noCauses(jvm));
    const { minute } = pauses;
    const beside = minute.range && rowCount(run.timedSlices('pauses', minute.range));
    const share = minute.count / (beside ?? figures.count);
    if (minute.count < MIN_PAUSES || minute.ms < NOTABLE_MINUTE_MS || share < NOTABLE_SHARE) {
      const evidence =
        pauses.count > 0 ? `It held up ${pauses.describe('collection')}.` : 'No collection had the cause GCLocker.';
      return clear('JNI seldom held up a collection', evidence);
    }
    return pauses.found(
      'JNI critical sections hold up collections',
      `The GCLocker put off ${pauses.describe('collection')}: ${formatShare(share)} of the pauses at its worst. Threads that needed memory waited before each, which the log does not time.`,
      sentences(
        'Give native code, most often compression, smaller arrays or direct buffers.',
        jvm.collector === 'G1'
          ? 'From JDK 22, G1 pins the region and does not wait.'
          : 'Shenandoah, and G1 from JDK 22, pin the region and do not wait.',
      ),
    );
  },
});
