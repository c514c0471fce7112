import { formatCountOf, formatDuration, formatShare } from '../../format';
import { instanceOf } from '../../model/instances';
import { stoppedTime as splitOf } from '../../queries/figures/stalled';
import { stoppedShare, timeIn } from '../../queries/figures/stopped-share';
import { tallyByKind } from '../../queries/figures/tally';
import { gcRule } from '../jvm/gc-rule';
import { Jvm } from '../jvm/jvm';
import { longestIn, tooShortToTell, worstWindow } from '../jvm/worst-window';
import { clear, sentences } from '../rule';

const SEVERE_SHARE = 0.25;
const SEVERE_MS = 5000;

export const stoppedTime = gcRule({
  name: 'stopped-time',
  subject: 'Share of time stopped',
  isSymptom: true,
  check(gc, cannotTell) {
    const { run, figures } = gc;
    const window = worstWindow(gc);
    if (!window) {
      if (figures.count === 0) return clear('The VM was not stopped for GC', 'There was no pause.');
      return cannotTell('It needs two pauses with time stamps.', Jvm.of(run).toLog('-XX:+PrintGCDateStamps'));
    }
    if (window.isTooShort) return cannotTell(...tooShortToTell(window));
    const { table, slice, range, lengthMs, stoppedMs } = window;
    const share = stoppedMs / lengthMs;
    const atWorst = `At its worst the VM was stopped for ${formatDuration(stoppedMs)} of ${formatDuration(lengthMs)}`;
    if (!window.isNotable) {
      const title = run.has('safepoints') ? 'The VM was stopped' : 'GC stopped the VM';
      return clear(`${title} for little of the time`, `${atWorst} (${formatShare(share)}).`);
    }

    const [main] = tallyByKind(run, table, [slice]).ranking('safepoint');
    const own = instanceOf(run, slice.placement);
    const overall = own === run ? figures.stoppedShare : stoppedShare(own, own.slices('pauses', gc.range), gc.range);
    const gcMs = table === 'safepoints' && range ? splitOf(own, range).gcMs : null;
    return {
      status: 'found',
      title: `Stopped for ${formatShare(share)} of ${formatDuration(lengthMs)}`,
      evidence: sentences(
        `${atWorst}, in ${formatCountOf(slice.to - slice.from, table === 'pauses' ? 'pause' : 'safepoint')}.`,
        gcMs !== null && `GC pauses were ${formatDuration(gcMs)} of that.`,
        main.name !== 'safepoint' &&
          slice.to - slice.from > 1 &&
          `${main.name} ${table} took most, with ${formatDuration(main.totalMs)}.`,
        // A window that spans the run, from the VM's start, would read as milder than the run.
        overall !== null && overall < share && `Overall, GC pauses took ${formatShare(overall)} of the time.`,
      ),
      advice:
        gcMs !== null && gcMs < stoppedMs / 2
          ? 'Most of it is not GC, so tuning the collector will not help. Look at the safepoints of this stretch, by operation.'
          : 'Look at the pauses of this stretch by kind and cause. Many short ones call for more heap or less allocation, and a few long ones for a look at their phases.',
      range,
      isSevere: share >= SEVERE_SHARE && stoppedMs >= SEVERE_MS,
      lostMs: stoppedMs,
      worst: longestIn(window),
      lostIn: (within) => timeIn(table, own.timedSlices(table, within), within),
    };
  },
});
