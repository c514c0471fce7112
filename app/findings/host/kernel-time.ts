import { formatCount, formatDuration } from '../../format';
import { gcRule } from '../jvm/gc-rule';
import { Jvm } from '../jvm/jvm';
import { clear, sentences } from '../rule';
import { cpuSentence, lacksCpuTimes, MIN_TIMED_MS } from './cpu-times';

export const kernelTime = gcRule({
  name: 'kernel-time',
  subject: 'Pauses spent in the kernel',
  appliesTo: ({ isLowPause }) => !isLowPause,
  check(gc, cannotTell) {
    const inKernel = gc.episode('slow', ({ pauses }, row) => {
      const { userMs, sysMs, duration } = pauses.columns;
      const isMost = duration[row] >= MIN_TIMED_MS && sysMs[row] > userMs[row] && sysMs[row] >= duration[row] / 2;
      return isMost ? (duration[row] * sysMs[row]) / (sysMs[row] + userMs[row]) : 0;
    });
    const { worst } = inKernel;
    const jvm = Jvm.of(gc.run, worst);
    if (!worst || !inKernel.isCostly) {
      return lacksCpuTimes(gc)
        ? cannotTell('The log has no CPU times for its pauses.', jvm.toLog('-XX:+PrintGCDetails'))
        : clear('Pauses spent little time in the kernel', 'No long pause went mostly on system time.');
    }
    const pretouches = jvm.isOn('AlwaysPreTouch') || jvm.isOpenJ9;
    return inKernel.found(
      'A pause went mostly on the kernel',
      sentences(
        cpuSentence(worst),
        inKernel.count > 1 &&
          `${formatCount(inKernel.count)} such pauses lost about ${formatDuration(inKernel.totalMs)} to it.`,
      ),
      sentences(
        !pretouches &&
          'If the heap was being touched for the first time, set `-Xms` to `-Xmx` and add `-XX:+AlwaysPreTouch`.',
        'Check the host for swapping, and for transparent huge pages that are compacted on demand.',
      ),
    );
  },
});
