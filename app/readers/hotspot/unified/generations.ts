import { numbers } from '../../text/numbers';
import { looseRule, rule, type LogState, type Rule } from './log-state';
import { size, sizeReader } from './sizes';

const CHANGE = String.raw`${size('before')}(?:\(#[BKMGT]\))?->${size('after')}\(#[BKMGT]\)(?: [\w ():>-]+)?`;
const COLLECTORS: Readonly<Record<string, string>> = { PSYoungGen: 'Parallel', ParNew: 'CMS' };

/** Young and old generations and metaspace around a pause. G1 counts them in regions. */
export function generationRules(log: LogState): Rule[] {
  let statedRegionSize = NaN;
  const regions = { youngBefore: 0, youngAfter: 0, oldBefore: 0, oldAfter: 0, seen: false };
  const forget = (): void => {
    regions.youngBefore = regions.youngAfter = regions.oldBefore = regions.oldAfter = 0;
    regions.seen = false;
  };

  log.onNewCollection.push(forget);
  log.beforePause.push(({ heap }) => {
    if (!regions.seen) return;
    // A rotated log lacks the banner. The size is a power of two, and regions in use are over half full.
    const regionSize =
      statedRegionSize || 2 ** Math.ceil(Math.log2(heap.before / (regions.youngBefore + regions.oldBefore)));
    heap.youngBefore = regions.youngBefore * regionSize;
    heap.youngAfter = regions.youngAfter * regionSize;
    heap.oldBefore = regions.oldBefore * regionSize;
    heap.oldAfter = regions.oldAfter * regionSize;
    forget();
  });

  return [
    rule(
      String.raw`(?<space>Eden|Survivor|Old|Archive|Humongous) regions: (?<before>#)->#(?:\(#\))?(?:, [\d:>(), -]+)?`,
      (match) => {
        const slot = match.slot('before');
        const isYoung = /Eden|Survivor/.test(match.text('space'));
        return () => {
          if (!log.collection()) return;
          regions.seen = true;
          if (isYoung) {
            regions.youngBefore += numbers[slot];
            regions.youngAfter += numbers[slot + 1];
          } else {
            regions.oldBefore += numbers[slot];
            regions.oldAfter += numbers[slot + 1];
          }
        };
      },
    ),
    // Shenandoah says it after a cycle's last heap line, and without a GC id before JDK 25.
    looseRule(`Metaspace: ${CHANGE}`, (match) => {
      const after = sizeReader(match, 'after');
      return () => {
        if (log.collector === 'Shenandoah') return log.recorder.lateMetaspace(after());
        const heap = log.gcId >= 0 ? log.collection()?.heap : null;
        if (heap) heap.metaspace = after();
      };
    }),
    rule(`(?<space>PSYoungGen|DefNew|ParNew|ParOldGen|PSOldGen|Tenured|CMS|Old): ${CHANGE}`, (match) => {
      const space = match.text('space');
      const isYoung = /Young|New/.test(space);
      const [before, after] = ['before', 'after'].map((group) => sizeReader(match, group));
      const collector: string | undefined = COLLECTORS[space];
      return () => {
        const heap = log.collection()?.heap;
        if (!heap) return;
        if (collector) log.collectorIs(collector);
        if (isYoung) [heap.youngBefore, heap.youngAfter] = [before(), after()];
        else [heap.oldBefore, heap.oldAfter] = [before(), after()];
      };
    }),
    looseRule(`Heap [Rr]egion [Ss]ize: ${size('region')}`, (match) => {
      const read = sizeReader(match, 'region');
      return () => void (statedRegionSize = read());
    }),
  ];
}
