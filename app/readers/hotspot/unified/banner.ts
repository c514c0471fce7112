import type { VmFacts } from '../../../model/dataset';
import { rule, skip, type LogState, type Rule } from './log-state';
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
  const { numbers } = log;
  const describe = (facts: VmFacts): void => log.recorder.timeline.describe(facts);
  return [
    rule(BANNER, (match) => {
      const collector = COLLECTORS[match.text('collector')];
      return () => {
        log.beginVm();
        log.collectorIs(collector);
        // The banner has the tag `gc`, as pauses do, except ZGC's.
        if (collector !== 'ZGC') describe({ logsPauses: true });
      };
    }),
    rule(String.raw`Version: (?<version>\d[\w.+-]*) \((?:release|fastdebug|slowdebug)\)`, (match) => {
      const version = match.text('version');
      return () => describe({ version });
    }),
    rule('CPUs: # total, (?<available>#) available', (match) => {
      const slot = match.slot('available');
      return () => describe({ cpus: numbers[slot] });
    }),
    rule('(?:Parallel )?Workers: (?<workers>#)(?: parallel, # concurrent)?', (match) => {
      const slot = match.slot('workers');
      return () => describe({ gcWorkers: numbers[slot] });
    }),
    rule(`(?:Heap )?Max Capacity: ${size('max')}`, (match) => {
      const read = sizeReader(match, 'max', numbers);
      return () => describe({ maxHeapBytes: read() });
    }),
    rule(
      String.raw`No tag set matches selection: gc\+task\+stats\. [\w ?+*]*`,
      () => () => describe({ runtime: 'HotSpot' }),
    ),
    rule(`(?:${CHATTER.join('|')})`, () => skip),
  ];
}

/**
 * GC logging that has no `GC(n)` and tells us nothing. Only a log without the tags decorator needs
 * this list, to tell such lines from the service's own. So each pattern must be narrow.
 */
const CHATTER = [
  // Start-up
  String.raw`(?:CardTable entry size|Memory|Large Page Support|NUMA Support|NUMA Nodes|Compressed Oops|Alignments|Pre-touch|Periodic GC(?: Interval)?|(?:Heap |Soft Max |Min |Initial )+Capacity|(?:Concurrent|Concurrent Refinement|Runtime|GC) Workers(?: for \w+ Generation| Max)?|Uncommit(?: Delay)?|Medium Page Size|Address Space (?:Type|Size)|Heap Backing File(?:system)?|Available space on backing filesystem|Mode|Heuristics|Heap Region Count|TLAB Size Max|Humongous Object Threshold|Safepointing mechanism): (?:Enabled|Disabled|N/A|Space|Contiguous|Discontiguous|Adaptive|Static|Compact|Aggressive|Passive|Snapshot-At-The-Beginning|Generational|global-page|thread-local|tmpfs|/memfd:java_heap|\d)[\w ()/,.-]*`,
  String.raw`(?:CDS archive\(s\)|Compressed class space|Narrow klass|Encoding Range:|Klass (?:ID )?Range:|UseCompressedClassPointers|No protection zone|Protection zone:|Heap address:|Probing address space)[\w :,.()[\]-]*`,
  String.raw`Initializing The Z Garbage Collector|Using (?:legacy|deprecated) [a-z -]+ mode|Initialize Shenandoah heap: [\w ,]+|Heuristics ergonomically sets -XX:[+-]\w+|Min heap equals to max heap, disabling ShenandoahUncommit|Consider -XX:[\w +:.,-]+`,
  // The heap at exit
  String.raw`Heap| +(?:garbage-first heap|region size|PSYoungGen|ParOldGen|def new generation|tenured generation|DefNew|Tenured|par new generation|concurrent mark-sweep generation|ZHeap|Metaspace|class space|(?:eden|from|to|object|the) +space) +[\w ,%()[\]]+`,
  // Safepoints in JDK 11
  'Application time: # seconds|Leaving safepoint region',
  // Shenandoah between cycles
  String.raw`Trigger(?: \(\w+\))?: [\w ().,%/=+-]+|(?:Free|Free headroom|Pacer for [A-Za-z ]+|Failed to allocate|Cancelling GC|Uncommitted|Soft Max Heap Size)[:. ][\w ().,%/:;>=-]+`,
  String.raw`All times are wall-clock times, except per-root-class counters, that are sum over|all workers\. Dividing the <total> over the root stage time estimates parallelism\.| +# of +# ms \( *#%\): <[a-z ]+>`,
  // ZGC's statistics
  String.raw`={3} Garbage Collection Statistics =+|={40,}| +(?:Last #[smh] +){3}Total| +(?:Avg / Max *){4}| *(?:(?:Young|Old|Minor|Major) )?(?:Collector|Collection|Contention|Critical|Generation|Memory|Pause|Phase|Subphase|System): [A-Za-z][\w ()/-]*?(?: +# / #){4} +[\w/%]+`,
];
