import { formatBytes, formatDuration, formatShare } from '../../format';

import { howToGrowYoung } from '../jvm/advice';
import { gcRule, stopsToCollect } from '../jvm/gc-rule';
import { Jvm } from '../jvm/jvm';
import { heapDuring, longestIn, tooShortToTell, worstWindow } from '../jvm/worst-window';
import { clear, sentences } from '../rule';

/** Of what is allocated. */
const NOTABLE_SHARE = 0.15;

export const prematurePromotion = gcRule({
  name: 'premature-promotion',
  subject: 'Premature promotion',
  leadsTo: ['stopped-time', 'allocation-churn', 'evacuation-failure', 'fallback-full-gc', 'concurrent-mode-failure'],
  appliesTo: stopsToCollect,
  check(gc, cannotTell) {
    const { run, figures } = gc;
    const window = worstWindow(gc);
    if (figures.count > 0 && (!window?.range || typeof figures.heap?.promotedBytesPerSecond !== 'number'))
      return cannotTell(
        'It needs young collections with time stamps and the sizes of the generations.',
        Jvm.of(run).toLog('-XX:+PrintGCDetails -XX:+PrintGCDateStamps'),
      );
    if (window?.isTooShort) return cannotTell(...tooShortToTell(window));
    const harmless = clear(
      'Promotion cost little',
      'At no time did short-lived data in the old generation keep the VM stopped.',
    );
    if (!window?.range || !window.isNotable) return harmless;

    const { range, lengthMs } = window;
    const heap = heapDuring(gc, range);
    const [promoted, allocated] = [heap?.promotedBytesPerSecond ?? 0, heap?.allocatedBytesPerSecond ?? Infinity];
    const promotedBytes = (promoted * lengthMs) / 1000;
    // More than the heap ever held cannot have stayed alive.
    if (!heap || promoted < allocated * NOTABLE_SHARE || promotedBytes < heap.maxUsedBytes) return harmless;
    const jvm = Jvm.of(run, window.slice);
    const tenuring = jvm.number('MaxTenuringThreshold');
    return {
      status: 'found',
      title: 'Short-lived data is promoted, and dies in the old generation',
      evidence: `In ${formatDuration(lengthMs)}, ${formatShare(Math.min(1, promoted / allocated))} of what was allocated was promoted: ${formatBytes(promotedBytes)}, in a heap that never held more than ${formatBytes(heap.maxUsedBytes)}.`,
      advice: sentences(
        `${howToGrowYoung(jvm)}, so that such data dies young.`,
        tenuring !== undefined && tenuring < 6 && `Raise \`-XX:MaxTenuringThreshold\` from ${tenuring}.`,
        'Look for a cache or a queue whose entries live just long enough to be copied.',
      ),
      range,
      worst: longestIn(window),
    };
  },
});
