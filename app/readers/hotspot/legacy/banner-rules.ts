import type { VmFacts } from '../../../model/dataset';
import { isTuningFlag } from '../../gc/tuning-flags';
import { utf8 } from '../../text/utf8-view';
import type { Rule } from './rule';

const { raw } = String;

const FLAGS_TITLE = 'CommandLine flags:';
const COLLECTOR_FLAGS = [
  ['-XX:+UseG1GC', 'G1'],
  ['-XX:+UseShenandoahGC', 'Shenandoah'],
  ['-XX:+UseConcMarkSweepGC', 'CMS'],
  ['-XX:+UseParallelGC', 'Parallel'],
  ['-XX:+UseParallelOldGC', 'Parallel'],
  ['-XX:+UseSerialGC', 'Serial'],
];

const bannerRule: Rule = {
  pattern: raw`(?:OpenJDK|Java HotSpot\(TM\))[\w #-]* VM \([^)]*\) for [\w#-]+ JRE \(.*`,
  evidence: 'sure',
  shareable: (text) => text.replace(/, built on .*/, ''),
  compile:
    (_, { events, records }) =>
    () => {
      const version = /\((1\.\d[^)]*)\)/.exec(utf8.text)?.[1];
      if (!events.expectsBanner) records.finish();
      events.banner({ runtime: 'HotSpot', version });
    },
};

/** The lines that head a log file, and those that rotation adds. */
export const bannerRules: readonly Rule[] = [
  bannerRule,
  {
    pattern: `${FLAGS_TITLE}(?: -XX:.*|$)`,
    evidence: 'sure',
    shareable: (text) => [FLAGS_TITLE, ...flagsIn(text)].join(' '),
    compile:
      (_, { events }) =>
      () =>
        events.recorder.timeline.describe(factsOf(flagsIn(utf8.text))),
  },
  {
    pattern: '#-#-# #:#:# GC log file created.*',
    evidence: 'sure',
    shareable: (text) => text.replace(/(?<=created).*/, ''),
    compile:
      (_, { events }) =>
      () => {
        events.expectsBanner = true;
      },
  },
  {
    pattern: raw`#-#-# #:#:# GC log (?:file has reached the maximum size|rotation request has been received)\..*`,
    evidence: 'sure',
    shareable: (text) => text.replace(/(?<=\.).*/, ''),
  },
  {
    pattern: raw`Memory: #k page, physical #k\(#k free\)(?:, swap #k\(#k free\))?$|/proc/meminfo:$`,
    evidence: 'generic',
  },
];

function flagsIn(text: string): string[] {
  return text.split(' ').filter(isTuningFlag);
}

function factsOf(flags: string[]): VmFacts {
  const facts: VmFacts = { flags };
  const numberOf = (name: string): number =>
    Number(flags.findLast((flag) => flag.startsWith(`-XX:${name}=`))?.split('=')[1]);
  const collector = COLLECTOR_FLAGS.find(([flag]) => flags.includes(flag))?.[1];
  if (collector) facts.collector = collector;
  if (numberOf('MaxHeapSize') > 0) facts.maxHeapBytes = numberOf('MaxHeapSize');
  if (numberOf('ParallelGCThreads') > 0) facts.gcWorkers = numberOf('ParallelGCThreads');
  if (flags.includes('-XX:+PrintGC') || flags.includes('-XX:+PrintGCDetails')) facts.logsPauses = true;
  return facts;
}
