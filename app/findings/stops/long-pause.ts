import { formatDuration } from '../../format';
import { Episode, rangeOf } from '../episode';
import { starvedMs } from '../host/cpu-times';
import { gcRule } from '../jvm/gc-rule';
import { Jvm } from '../jvm/jvm';
import { causeOf, kindOf, mainPhaseOf, phaseSentence } from '../jvm/pause';
import type { Survey, Trait } from '../jvm/survey';
import { clear, sentences } from '../rule';

export const longPause = gcRule({
  name: 'long-pause',
  subject: 'Long pauses',
  isSymptom: true,
  check(gc) {
    const { run, figures } = gc;
    const long = longPauses(gc, 'slow');
    const { worst } = long;
    const jvm = Jvm.of(run, worst);
    const limit = formatDuration(jvm.longPauseMs);
    if (!worst)
      return clear(
        `No pause of ${limit} or more`,
        figures.count ? `The longest took ${formatDuration(figures.maxMs)}.` : 'There was no pause.',
      );

    const [kind, cause, phase] = [kindOf(run, worst), causeOf(run, worst), mainPhaseOf(run, worst)];
    const evidence = sentences(
      long.count > 1 && `Over the limit of ${limit}: ${long.describe('pause')}.`,
      `${long.count > 1 ? 'The longest' : 'It'} was a ${kind} pause${cause && ` (${cause})`}.`,
      phaseSentence(phase),
      figures.count > 2 && `The median pause took ${formatDuration(figures.p50Ms)}.`,
      !!jvm.pauseTargetMs && `The target is ${formatDuration(jvm.pauseTargetMs)}.`,
    );
    const title = `A pause of ${formatDuration(long.worstMs)}`;
    const advice =
      starvedMs(worst.placement.dataset.tables, worst.row) > 0
        ? 'The collector was not running for most of it, so look at the host before tuning the JVM.'
        : adviceFor(jvm, kind, phase?.name);
    return { ...long.found(title, evidence, advice), range: rangeOf(worst) };
  },
});

/** The pauses of a trait that are long for the collector that made them. */
export function longPauses(gc: Survey, trait: Trait): Episode {
  const long = gc.rows(trait).map(({ slice, rows }) => {
    const { duration } = slice.tables.pauses.columns;
    const limitMs = Jvm.of(gc.run, slice).longPauseMs;
    return { slice, rows: rows.filter((row) => duration[row] >= limitMs) };
  });
  return new Episode('pauses', long);
}

function adviceFor(jvm: Jvm, kind: string, phase = ''): string {
  if (/^(?:Full|Degenerated)/.test(kind)) {
    const isUsual = !/^(?:G1|CMS|Shenandoah|ZGC)$/.test(jvm.collector) && !jvm.isOpenJ9;
    return `A full collection takes time in proportion to what is live. ${
      isUsual
        ? 'If such pauses are too long for the service, use a collector that marks concurrently: `-XX:+UseG1GC`.'
        : 'Remove what brings it on.'
    }`;
  }
  if (/Ref/.test(phase)) return 'Use fewer weak references and finalizers.';
  if (/\bRS\b|Heap Roots|Log Buffers/.test(phase))
    return 'The time went on references from old objects to young ones. Look for large old arrays or maps that are written all the time.';
  if (/Root/.test(phase)) return 'The time went on roots. Look for very many threads, classes or interned strings.';
  if (/^(?:Young|Partial)/.test(kind)) {
    const smaller =
      jvm.collector === 'G1'
        ? 'Lower `-XX:MaxGCPauseMillis`, and set no `-Xmn`, so that G1 can shrink the young generation'
        : 'Try a smaller young generation with `-Xmn`';
    return `A young collection takes time in proportion to what survives it. ${smaller}, or keep less data alive across collections.`;
  }
  return phase ? 'Open the pause to see its phases.' : `To see its phases: ${jvm.toLog('-XX:+PrintGCDetails')}`;
}
