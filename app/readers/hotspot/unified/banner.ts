import type { VmFacts } from '../../../model/dataset';
import { numbers } from '../../text/numbers';
import { looseRule, type LogState, type Rule } from './log-state';
import { size, sizeReader } from './sizes';

const COLLECTORS: Readonly<Record<string, string>> = {
  G1: 'G1',
  Parallel: 'Parallel',
  Serial: 'Serial',
  Shenandoah: 'Shenandoah',
  Epsilon: 'Epsilon',
  'Concurrent Mark Sweep': 'CMS',
  'The Z Garbage Collector': 'ZGC',
};

/** The line that every VM prints once, as it starts. */
export const BANNER = `Using (?<collector>${Object.keys(COLLECTORS).join('|')})(?: GC)?`;

/** What a VM says about itself as it starts. */
export function bannerRules(log: LogState): Rule[] {
  const describe = (facts: VmFacts): boolean => {
    if (log.isInGcLog) log.recorder.timeline.describe(facts);
    return log.isInGcLog;
  };
  return [
    looseRule(BANNER, (match) => {
      const collector = COLLECTORS[match.text('collector')];
      return () => {
        log.beginVm();
        log.collectorIs(collector);
        // The banner has the tag `gc`, as pauses do, except ZGC's.
        if (collector !== 'ZGC') describe({ logsPauses: true });
      };
    }),
    // ZGC says this before its banner.
    looseRule('Initializing The Z Garbage Collector', () => () => log.collectorIs('ZGC')),
    looseRule(String.raw`Version: (?<version>\d[\w.+-]*) \((?:release|fastdebug|slowdebug)\)`, (match) => {
      const version = match.text('version');
      return () => describe({ version });
    }),
    looseRule('CPUs: # total, (?<available>#) available', (match) => {
      const slot = match.slot('available');
      return () => describe({ cpus: numbers[slot] });
    }),
    // From JDK 17, ZGC's are those that run beside the service. A static count has those of its pauses after a slash.
    looseRule(
      String.raw`(?:Parallel |GC )?Workers(?: Max)?: (?<workers>#)(?: parallel, # concurrent|(?:/#)? \((?:dynamic|static)\))?`,
      (match) => {
        const slot = match.slot('workers');
        return () => describe({ gcWorkers: numbers[slot] });
      },
    ),
    looseRule(`(?:Heap )?Max Capacity: ${size('max')}`, (match) => {
      const read = sizeReader(match, 'max');
      return () => describe({ maxHeapBytes: read() });
    }),
    looseRule(
      String.raw`No tag set matches selection: gc\+task\+stats\. [\w ?+*]*`,
      () => () => log.recorder.timeline.describe({ runtime: 'HotSpot' }),
    ),
  ];
}
