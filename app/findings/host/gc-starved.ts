import { formatCount, formatCountOf, formatDuration } from '../../format';
import { gcRule } from '../jvm/gc-rule';
import { Jvm } from '../jvm/jvm';
import { clear, sentences } from '../rule';
import { cpuSentence, lacksCpuTimes, starvedMs } from './cpu-times';

export const gcStarved = gcRule({
  name: 'gc-starved',
  subject: 'A collector starved of CPU',
  appliesTo: ({ isLowPause }) => !isLowPause,
  check(gc, cannotTell) {
    const starved = gc.episode('slow', starvedMs);
    const { worst } = starved;
    const jvm = Jvm.of(gc.run, worst);
    if (!worst || !starved.isCostly) {
      return lacksCpuTimes(gc)
        ? cannotTell('The log has no CPU times for its pauses.', jvm.toLog('-XX:+PrintGCDetails'))
        : clear('The collector got its CPU time', 'No long pause went mostly on waiting to run.');
    }
    const { cpus, gcWorkers } = jvm.facts;
    const canLogAsync = (jvm.major ?? 0) >= 17 && !jvm.isOpenJ9;
    return starved.found(
      'The collector was not running for most of a pause',
      sentences(
        cpuSentence(worst),
        starved.count > 1 && `${formatCount(starved.count)} such pauses lost ${formatDuration(starved.totalMs)}.`,
        !!cpus &&
          !!gcWorkers &&
          `The JVM has ${formatCountOf(gcWorkers, 'GC thread')} and sees ${formatCountOf(cpus, 'CPU')}.`,
      ),
      `The cause is outside the JVM. Check the container’s CPU quota (throttling in \`cpu.stat\`), other load on the host, swapping, and the disk that this log is written to${canLogAsync ? ', which `-Xlog:async` takes out of the pause' : ''}.`,
    );
  },
});
