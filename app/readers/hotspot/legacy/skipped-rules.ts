import { anyOf } from './outline';
import { unshared, type Rule } from './rule';

const DASHES = /^-+$/;
const NUMBERS = /^[ #]+$/;

function sure(...patterns: RegExp[]): Rule {
  return { pattern: anyOf(...patterns), evidence: 'sure' };
}

function generic(...patterns: RegExp[]): Rule {
  return { pattern: anyOf(...patterns), evidence: 'generic' };
}

/** Skipped, but looked for after the service's own output, as they open a line of the VM's. */
export const skippedOpeners: readonly Rule[] = [
  sure(/\{Heap before (?:GC|gc) invocations=#(?: \(full #\))?:/),
  sure(/Desired survivor size # bytes, new threshold # \(max #\)/),
];

/** What `Print…` flags add inside and between records, and no table has a place for. */
export const skippedRules: readonly Rule[] = [
  // PrintTenuringDistribution
  sure(/- age +#: +# bytes, +# total/),
  // PrintHeapAtGC, and the heap at exit
  {
    ...sure(
      /Heap after (?:GC|gc) invocations=#(?: \(full #\))?:/,
      /(?:(?:def|par) new|tenured|concurrent mark-sweep|train) generation +total #K, used #K[ [#,)]*$/,
      /(?:PS(?:Young|Old|Perm)Gen|ParOldGen|garbage-first heap|[a-z -]+ perm gen) +total #K, used #K[ [#,)]*$/,
      /(?:eden|from|to|the|object|ro|rw|lgrp #) +(?:space #K, +#% used )?\[#[ #,x\da-f]*\)$/,
      /region size #K, # young \(#K\), # survivors \(#K\)$/,
      /(?:Metaspace|class space|data space) +(?:used|total) #K(?:, (?:used|capacity|committed|reserved) #K)+$/,
      /No shared spaces configured\.$/,
    ),
    then: /^ *\}$/,
  },
  generic(/Heap$/),
  { pattern: '\\}', evidence: 'none' },
  // PrintAdaptiveSizePolicy
  {
    ...sure(/\[G#Ergonomics \([A-Za-z ]+\)[^\]]*(?:\]|$)/),
    // Without its bracket, it may end in the service's words.
    shareable: (text) => text.replace(/(?<=\))[^\]]*$/, ''),
  },
  unshared(
    sure(
      /(?:PS|CMS|ASPS)?AdaptiveSizePolicy::[^[]*/,
      /AdaptiveSize(?:Start: #|Stop:) collection: #/,
      /avg_survived_padded_avg: [\w #:]*$/,
      /(?:PSScavenge: +|PSMarkSweep: +)?GC (?:time )?(?:overhead|is exceeding|would exceed) [A-Za-z #%]*(?:limit|Limit)[\w #%]*/,
      /UseAdaptiveSizePolicy actions to meet [a-z* ]*$/,
    ),
  ),
  generic(
    /GC overhead \(%\)$/,
    /(?:Young|Tenured) generation: +#\s+\((?:attempted to (?:grow|shrink)|no change)\)$/,
    /Tenuring threshold: +\([a-z ]+\) = #$/,
    /(?:Eden|Old|Survivor), (?:from|to)\b[a-z ,]*:$/,
  ),
  // PrintTLAB, PrintPLAB, PrintOldPLAB, PrintPromotionFailure
  unshared(
    sure(
      /TLAB(?:: (?:gc|fill|slow) thread| totals): [\w #:%[\]]*$/,
      /\(plab_sz = # +desired_plab_sz = #\)/,
      /\(#: promotion failure size = #\)/,
    ),
  ),
  generic(/#\[#\]: #\/#\/#$|\[#\]: #$/),
  // PrintFLSStatistics, PrintFLSCensus
  { ...sure(/Statistics for (?:BinaryTreeDictionary|IndexedFreeLists):$/), then: DASHES },
  sure(/CMS: Large [Bb]lock:? #(?:; Proximity: # -> #)?/),
  generic(
    /(?:Before|After) GC:$/,
    /(?:Total Free Space|Max +Chunk Size|Number of Blocks|Av\. +Block +Size|Tree +Height): -?#$/,
    /free=# frag=#$/,
  ),
  // CMS, with PrintCMSStatistics and PrintCMSInitiationStatistics
  sure(
    /icms_dc=#|bailing out to foreground collection/,
    /CMS: abort preclean due to (?:time|loops)/,
    /\(CMS-concurrent-[a-z-]+ yielded # times\)/,
    /\(Survivor:#chunks\)/,
    /Finished [A-Za-z ]+ in #th thread: # sec$/,
    /\((?:cardTable|modUnionTable): # cards(?:, re-scanned # cards, # iterations)?\)/,
    /\(re-scanned # dirty cards in [a-z ]+\)/,
    /\[# iterations, # waits, # cards\)\]/,
  ),
  unshared(
    sure(
      /CMSCollector(?: shouldConcurrentCollect: #|: collect [a-zA-Z .]+)$/,
      /Work queue overflow \([a-z_ ]+\)[a-z_ =#,]*/,
    ),
  ),
  generic(
    /(?:time_until_cms_gen_full |metadata initialized |(?:contiguous_available|initiatingOccupancy)=)#$/,
    /(?:promotion_rate|cms_allocation_rate|cms_time_since_(?:begin|end))=#(?:e[+-]#)?$/,
  ),
  // The GC locker; the lines of PrintJNIGCStalls can name a thread.
  sure(/GC locker: Trying a full collection because scavenge failed/),
  {
    ...generic(
      /(?:Allocation failed|Setting _needs_gc|Entering critical section|Thread "[^"]*" is performing GC)\b.* locked\.$/,
    ),
    private: true,
  },
  // Class histograms and unloading
  { ...sure(/num +§instances +§bytes +class name$/), then: DASHES },
  // PrintGCTaskTimeStamps
  generic(/VM-Thread # # #$|GC-Thread # entries: #$|\t?\[ [a-z-]+-task # # \]$/),
  // PrintStringDeduplicationStatistics
  sure(
    /\[(?:Last|Total) Exec: [#/]+ secs, Idle: [#/]+ secs, Blocked: #\/# secs\]/,
    /\[(?:Inspected|Skipped|Hashed|Known|New|Deduplicated|Young|Old): +#[ #()%BKMG]*\]/,
    /\[(?:Memory Usage|Size|Entries|Resize Count|Rehash Count|Age Threshold): #[BKMG]?(?:, (?:Min|Max|Load|Cached|Added|Removed|(?:Shrink|Grow|Rehash) Threshold|Hash Seed): [#()%]+)*\]/,
  ),
  generic(/\[(?:Table|Queue|Dropped: #)\]/),
  // G1SummarizeRSetStats, G1SummarizeConcMark
  { ...sure(/Concurrent (?:RS|sampling) threads times \(s\)$/), then: NUMBERS },
  sure(
    /(?:Before GC|After GC|Cumulative) RS summary$|Recent concurrent refinement statistics$|Current rem set statistics$/,
    /#[BKMG]? \( *#%\) (?:entries |elements )?by (?:# \w+ regions|concurrent RS threads\.|mutator threads\.)$/,
    /Total (?:per region rem sets|heap region code root sets) sizes = #\w*\. +Max = #\w*\.$/,
    /Static structures = #\w*, free_lists = #\w*\.$|# (?:occupied cards|code roots) represented\.$/,
    /Region with largest (?:rem set|amount of code roots) = [\w #:()[\],=]*\.$/,
    /(?:# +(?:init marks|remarks|final marks|weak refs|cleanups):|Final counting|RS scrub) total time = +# s \(avg = +# ms\)\.$/,
    /\[std\. dev = +# ms, max = +# ms\]$|Total (?:stop_world|concurrent) time = +# s(?: \( +# s marking\))?\.$/,
  ),
  generic(/Of # completed buffers:$|Did # coarsenings\.$|Concurrent marking:$/),
  // G1PrintRegionLivenessInfo, G1TraceEagerReclaimHumongousObjects
  sure(
    /§§§ +(?:FREE|EDEN|SURV|HUMS|HUMC|OLD) +#-#(?: +#){6}$|§§§ +type +address-range(?: +[a-z]+(?:-[a-z]+)?){6}$/,
    /§§§ PHASE Post-(?:Marking|Sorting) @ #$|§§§ HEAP +reserved: #-# +region-size: #$/,
    /§§§(?: +\(bytes(?:\/ms)?\)){6}$|§§§ SUMMARY(?: +[a-z-]+: # MB(?: \/ # %)?){6}$/,
    /(?:Live|Dead) humongous region #(?: [a-z ]+ #){8}$/,
  ),
  generic(/^§§§$/),
  // PrintSafepointStatistics
  unshared(
    sure(/vmop +\[threads: total initially_running wait_to_block\] +\[time: spin block sync cleanup vmop\][a-z_ ]*$/),
  ),
  sure(
    /[A-Za-z#_ ]{1,40}\[(?: +#){3} +\] +\[(?: +#){5} +\](?: +#)?$/,
    /Polling page always armed$|# VM operations coalesced during safepoint$/,
    /Maximum (?:sync time|vm operation time \(except for Exit VM operation\)) +# ms$/,
  ),
];

/** Lines that name the service's classes or threads, or could be its own. */
export const privateRules: readonly Rule[] = [
  { ...sure(/\[Unloading class [^\]]*\]/), private: true },
  { ...generic(/#: +# +# +\S+$/, /# of +# ms \( *#%\): .*/), private: true },
  // The VM's, but too plain to be sure of: the ends of histograms and of PrintSafepointStatistics, and more.
  { ...generic(/^[A-Z][A-Za-z#_]+ {3,}#$|^Total +# +#$|Processed # cards$|^(?:free|occupancy)=#$/), private: true },
];
