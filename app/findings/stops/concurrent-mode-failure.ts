import { Episode } from '../episode';
import { howToKeepUp } from '../jvm/advice';
import { gcRule, usesCollector } from '../jvm/gc-rule';
import { Jvm } from '../jvm/jvm';
import { causeOf, heapRowOf, heapSentence } from '../jvm/pause';
import { clear, sentences } from '../rule';

/** A promotion that fails in a heap less full than this found no piece large enough. */
const ROOMY_SHARE = 0.75;

export const concurrentModeFailure = gcRule({
  name: 'concurrent-mode-failure',
  subject: 'Concurrent mode and promotion failures',
  leadsTo: ['fallback-full-gc'],
  appliesTo: usesCollector('CMS'),
  check(gc, cannotTell) {
    const { run } = gc;
    // Serial and Parallel fail promotions too, as their usual way into a full collection.
    const ofCms = gc.rows('cmsFailure').filter(({ slice }) => Jvm.of(run, slice).collector === 'CMS');
    const hasOtherCause = gc.hasAny('explicit', 'tool', 'metaspace');
    const failures = new Episode('pauses', ofCms, (tables, row) =>
      hasOtherCause(tables, row) ? 0 : tables.pauses.columns.duration[row],
    );
    const { worst } = failures;
    if (!worst) {
      const jvm = Jvm.of(run);
      const unexplained = gc.episode('full', (tables, row) => Number(!hasOtherCause(tables, row)));
      // The CPU times come with the details that name a failure.
      if (unexplained.count > 0 && !(jvm.isLegacy && gc.figures.cpu))
        return cannotTell(
          'The log has full collections, and does not say what failed before them.',
          `Add \`${jvm.isLegacy ? '-XX:+PrintGCDetails' : '-Xlog:gc*,gc=debug,gc+promotion:file=gc.log'}\` to the JVM’s flags.`,
        );
      return clear('No concurrent mode or promotion failure', 'The log names none.');
    }

    const { tables } = worst.placement.dataset;
    const { before, capacity } = tables.heap.columns;
    const heap = heapRowOf(tables, worst.row);
    const cause = causeOf(run, worst);
    const isFragmented = /promotion failed/i.test(cause) && before[heap] < capacity[heap] * ROOMY_SHARE;
    return failures.found(
      isFragmented
        ? 'CMS could not promote into a fragmented old generation'
        : 'CMS ran out of room in the old generation',
      sentences(`It failed in ${failures.describe('pause')} (${cause}).`, heapSentence(failures)),
      sentences(
        isFragmented
          ? 'There was room, but in pieces too small, and CMS never compacts. A larger old generation puts that off.'
          : howToKeepUp(Jvm.of(run, worst)),
        'G1, with `-XX:+UseG1GC`, compacts as it goes, and CMS is gone from JDK 14.',
      ),
    );
  },
});
