import { formatDuration } from '../../format';
import { noCauses } from '../jvm/advice';
import { gcRule } from '../jvm/gc-rule';
import { Jvm } from '../jvm/jvm';
import { causeOf } from '../jvm/pause';
import { clear, sentences } from '../rule';
import { isHabit, periodOf } from './requests';

const TOOLS: readonly [cause: RegExp, what: string, advice: string][] = [
  [/^Heap Dump|^rasdump/, 'A heap dump', 'Take heap dumps from a node that serves no traffic.'],
  [
    /^Heap Inspection/,
    'A class histogram',
    'Stop the job that runs `jmap -histo:live` or `jcmd PID GC.class_histogram`, or a recording with heap statistics.',
  ],
  [
    /^Jvmti/,
    'An agent',
    'A profiler or another JVMTI agent asks for these: remove it, or switch off its memory sampling.',
  ],
  [/^/, 'A diagnostic command', 'Stop the job that runs `jcmd PID GC.run`.'],
];

export const toolPause = gcRule({
  name: 'tool-pause',
  subject: 'Pauses caused by tools',
  leadsTo: ['long-vm-operation'],
  check(gc, cannotTell) {
    const pauses = gc.episode('tool');
    const { worst } = pauses;
    const jvm = Jvm.of(gc.run, worst);
    if (!worst || !isHabit(pauses, jvm)) {
      if (worst) return clear('Tools cost little', `They caused ${pauses.describe('pause')}.`);
      return gc.hasFullWithoutCause
        ? cannotTell(...noCauses(jvm))
        : clear('No pause caused by a tool', 'No heap dump, histogram, agent or jcmd asked for a collection.');
    }
    const cause = causeOf(gc.run, worst);
    const [, what, advice] = TOOLS.find(([pattern]) => pattern.test(cause)) ?? TOOLS[0];
    const periodMs = periodOf(gc, 'tool');
    return pauses.found(
      `${what} stopped the service`,
      sentences(
        `Tools caused ${pauses.describe('pause')} (${cause}).`,
        periodMs !== null && `They come every ${formatDuration(periodMs)}.`,
      ),
      advice,
    );
  },
});
