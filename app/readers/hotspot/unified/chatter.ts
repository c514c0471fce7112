import escapeRegExp from 'escape-string-regexp';

/** The fixed text around Shenandoah's statistics, as the JVM prints it. */
const SHENANDOAH_PROSE = [
  'GC STATISTICS:',
  '"(G)" (gross) pauses include VM time: time to notify and block threads, do the pre-',
  'and post-safepoint housekeeping. Use -Xlog:safepoint+stats to dissect.',
  '"(N)" (net) pauses are the times spent in the actual GC code.',
  '"a" is average time for each phase, look at levels to see if average makes sense.',
  '"lvls" are quantiles: 0% (minimum), 25%, 50% (median), 75%, 100% (maximum).',
  'All times are wall-clock times, except per-root-class counters, that are sum over',
  'all workers. Dividing the <total> over the root stage time estimates parallelism.',
  'Pacing delays are measured from entering the pacing code till exiting it. Therefore,',
  'observed pacing delays may be higher than the threshold when paced thread spent more',
  'time in the pacing code. It usually happens when thread is de-scheduled while paced,',
  'OS takes longer to unblock the thread, or JVM experiences an STW pause.',
  'Higher delay would prevent application outpacing the GC, but it will hide the GC latencies',
  'from the STW pause times. Pacing affects the individual threads, and so it would also be',
  'invisible to the usual profiling tools, but would add up to end-to-end application latency.',
  'Raise max pacing delay with care.',
  'Under allocation pressure, concurrent cycles may cancel, and either continue cycle',
  'under stop-the-world pause or result in stop-the-world Full GC. Increase heap size,',
  'tune GC heuristics, set more aggressive pacing delay, or lower allocation rate',
  'to avoid Degenerated and Full GC cycles.',
  'to avoid Degenerated and Full GC cycles. Abbreviated cycles are those which found',
  'enough regions with no live objects to skip evacuation.',
];

/**
 * GC logging that has no `GC(n)` and tells us nothing. Only a log without the tags decorator needs
 * this list, so as not to count such lines as unread. They are never shared, as they could be the service's.
 */
const CHATTER = [
  // Start-up
  String.raw`(?:CardTable entry size|Memory|Large Page Support|NUMA Support|NUMA Nodes|Compressed Oops|Alignments|Pre-touch|Periodic GC(?: Interval)?|(?:Heap |Soft Max |Min |Initial )+Capacity|(?:Concurrent|Concurrent Refinement|Runtime|GC) Workers(?: for \w+ Generation| Max)?|Uncommit(?: Delay)?|Medium Page Size|Address Space (?:Type|Size)|Heap Backing File(?:system)?|Available space on backing filesystem|Mode|Heuristics|Heap Region Count|TLAB Size Max|Humongous Object Threshold|Safepointing mechanism): (?:Enabled|Disabled|N/A|Space|Contiguous|Discontiguous|Adaptive|Static|Compact|Aggressive|Passive|Snapshot-At-The-Beginning|Generational|global-page|thread-local|tmpfs|/memfd:java_heap|\d)[\w ()/,.-]*`,
  String.raw`(?:CDS archive\(s\)|Compressed class space|Narrow klass|Encoding Range:|Klass (?:ID )?Range:|UseCompressedClassPointers|No protection zone|Protection zone:|Heap address:|Probing address space)[\w :,.()[\]-]*`,
  String.raw`Using (?:legacy|deprecated) [a-z -]+ mode|Initialize Shenandoah heap: [\w ,]+|Heuristics ergonomically sets -XX:[+-]\w+|Min heap equals to max heap, disabling ShenandoahUncommit|Consider -XX:[\w +:.,-]+`,
  String.raw`(?:Address|Reserved) Space (?:Type|Size): (?:unlimited|[\w/]*ontiguous[\w/]*|#M(?: x # = #M)?)|(?:Young|Old) (?:Generation (?:Soft Size|Max): #[BKMG]|Heuristics: [A-Z][a-z]+)|Heuristics ergonomically sets -XX:\w+=#`,
  'Minimum heap # +Initial heap # +Maximum heap #|(?:Conc|Parallel)GCThreads: #(?: offset #)?',
  // Between collections
  'Card Set container configuration: .*',
  'Attempting (?:full|maximum|maximal full) compaction[a-z ]*|Clearing All SoftReferences|Stopping ZGC| *active_workers_by_JT: # +active_workers_by_heap_size: #',
  // The heap at exit
  String.raw` *(?:Shenandoah Heap|#K max, #K soft max, #K committed, #K used|# x # ?K regions|Status: (?:[a-z -]+, )*(?:not )?cancelled|Reserved region:|Collection set:|- \[0x\w+, 0x\w+\)|- map \((?:vanilla|biased)\): +0x\w+|(?:Cache|size classes) +#[KMG] \(#\)[\dKMG(), ]*)`,
  String.raw`Heap| +(?:garbage-first heap|region size|PSYoungGen|ParOldGen|def new generation|tenured generation|DefNew|Tenured|par new generation|concurrent mark-sweep generation|ZHeap|Metaspace|class space|(?:eden|from|to|object|the) +space) +[\w ,%()[\]]+`,
  // Safepoints in JDK 11
  'Application time: # seconds|Leaving safepoint region',
  // Shenandoah between cycles
  String.raw`Trigger(?: \(\w+\))?: [\w ().,:%/=+-]+|(?:Free|Free headroom|Pacer for [A-Za-z ]+|Failed to allocate|Cancelling GC|Uncommitted|Soft Max Heap Size)[:. ][\w ().,%/:;>=-]+`,
  String.raw`Workers:|Mutators:|Young regions: Age table:| *# of +# ms \( *#%\): .+`,
  String.raw` *# (?:(?:[Ss]uccessful [Cc]oncurrent|Completed(?: Old)?|Degenerated|Full) GCs|invoked (?:ex|im)plicitly|abbreviated|mixed|interruptions|(?:caused by|happened at|upgraded (?:to|from)) [A-Za-z .()]{1,30}?)(?: \(#%\))?`,
  ` *(?:${SHENANDOAH_PROSE.map(escapeRegExp).join('|')})`,
  // ZGC's statistics
  String.raw`={3} Garbage Collection Statistics =+|={40,}| +(?:Last #[smh] +){3}Total| +(?:Avg / Max *){4}| *(?:(?:Young|Old|Minor|Major) )?(?:Collector|Collection|Contention|Critical|Generation|Memory|Pause|Phase|Subphase|System): [A-Za-z][\w ()/-]*?(?: +# / #){4} +[\w/%]+`,
];

export const CHATTER_PATTERN = CHATTER.join('|');
