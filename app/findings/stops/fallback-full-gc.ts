import { NO_STRING } from '../../model/strings';
import { Episode } from '../episode';
import { howToKeepUp, noCauses } from '../jvm/advice';
import { gcRule, usesCollector } from '../jvm/gc-rule';
import { Jvm } from '../jvm/jvm';
import { causeOf, heapRowOf, heapSentence } from '../jvm/pause';
import { clear, sentences } from '../rule';

const avoidsFullGc = usesCollector('G1', 'CMS', 'Shenandoah');
/** Without a cause, only a heap this full shows that nobody asked for the collection. */
const FULL_SHARE = 0.8;

export const fallbackFullGc = gcRule({
  name: 'fallback-full-gc',
  subject: 'Falling back to a full collection',
  appliesTo: avoidsFullGc,
  check(gc, cannotTell) {
    const { run } = gc;
    const hasOtherCause = gc.hasAny('explicit', 'tool', 'metaspace');
    const candidates = gc.rows('full').filter(({ slice }) => avoidsFullGc(Jvm.of(run, slice)));
    const fulls = new Episode('pauses', candidates, (tables, row) => {
      if (hasOtherCause(tables, row)) return 0;
      const { cause, duration } = tables.pauses.columns;
      if (cause[row] !== NO_STRING) return duration[row];
      const { before, capacity } = tables.heap.columns;
      const heap = heapRowOf(tables, row);
      return before[heap] >= capacity[heap] * FULL_SHARE ? duration[row] : 0;
    });
    const { worst } = fulls;
    const jvm = Jvm.of(run, worst);
    if (!worst) {
      return gc.hasFullWithoutCause
        ? cannotTell(...noCauses(jvm))
        : clear('No fallback to a full collection', 'The collector never ran out of room so far as to need one.');
    }
    const cause = causeOf(run, worst);
    return fulls.found(
      `${jvm.collector} fell back to a full collection`,
      sentences(`Unasked, it ran ${fulls.describe('full collection')}${cause && ` (${cause})`}.`, heapSentence(fulls)),
      sentences(
        `${jvm.collector} ran out of room before its concurrent work had freed any.`,
        howToKeepUp(jvm),
        jvm.collector === 'G1' && jvm.isLegacy && 'Before JDK 10, G1’s full collection uses only one thread.',
      ),
    );
  },
});
