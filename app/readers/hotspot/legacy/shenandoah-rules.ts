import { anyOf } from './outline';
import { unshared, type Rule } from './rule';

/** A phase in the statistics: words that start with a capital, or `<total>`. */
const PHASE = /(?:[A-Z]+: )?(?:<total>|[A-Z][A-Za-z/-]*(?: {1,2}[A-Z(][A-Za-z/()-]*)*)/.source;

/** The sentences that explain the statistics, by how their lines start. */
const EXPLANATION = anyOf(
  /All times are wall-clock times|all workers\. Dividing|"\([GN]\)" \((?:gross|net)\) pauses|and post-safepoint housek/,
  /"a" is average time|"lvls" are quantiles|Pacing delays are measured|observed pacing delays|time in the pacing code/,
  /OS takes longer to unblock|Higher delay would prevent|from the STW pause times|invisible to the usual profiling/,
  /Raise max pacing delay|Under allocation pressure, conc|under stop-the-world pause or|tune GC heuristics, set/,
  /to avoid Degenerated and Full/,
);

/** What Shenandoah's backport to JDK 8 prints around its records. All of it is skipped. */
export const skippedShenandoahRules: readonly Rule[] = [
  {
    evidence: 'generic',
    pattern: anyOf(
      // At start
      /Regions: # x #[BKMG]$|(?:Humongous object threshold|Max TLAB size): #[BKMG]$/,
      /Reference processing: \w+ discovery, \w+ processing$|Soft Max Heap Size: #[BKMG] -> #[BKMG]$/,
      // In a cycle
      /\[Phase #: [A-Za-z ]+, (?:start|# ms)\]/,
      // Statistics
      `${PHASE} {2,}# us(?:, parallelism: +#x)?(?:, workers \\(us\\):[ #,-]*)?$`,
      `${PHASE} += +# s \\(a = +# us\\) \\(n = +#\\) \\(lvls, us =[ #,]*\\)$`,
      /GC STATISTICS:$|Allocation pacing accrued:$/,
      /# (?:successful concurrent GCs|invoked (?:ex|im)plicitly|(?:Degenerated|Full) GCs|caused by allocation failure)$/,
      // The heap
      /Shenandoah Heap$|#[BKMG] (?:max|total),(?: #[BKMG] soft max,)? #[BKMG] committed, #[BKMG] used$/,
      /# x #[BKMG] regions$|Status: (?:[a-z ]+, )*(?:not )?cancelled$|Reserved region:$|Collection set:$/,
      /- \[#, #\)$|- map \((?:vanilla|biased)\): +#$/,
    ),
    then: /^ *\}$/,
  },
  // The lines that end in words
  unshared({
    evidence: 'generic',
    pattern: anyOf(
      /GC threads: # parallel, # concurrent$|Heuristics ergonomically sets -XX:[+-]\w+$/,
      /Shenandoah (?:GC mode|heuristics): [\w ()-]+$|Initialize Shenandoah heap[\w #:,]*$/,
      /Trigger: (?:Learning #|Free \(#|Average GC time|Handle Allocation|(?:Ex|Im)plicit GC|Time since last GC).*/,
      /Trigger: (?:Allocated since|Allocation Failure|Start next cycle|Metadata GC|Guaranteed).*/,
      /Using # of # workers for (?:concurrent|init|final|stw|full|parallel) [a-z -]+$|Pacer for [A-Z][\w -]+\. [\w #:,.-]+$/,
      /Free(?: headroom)?: #[BKMG](?: \(free\)|, Max| \(# regions\))[\w #:,;%()=-]+$|Evacuation Reserve: #[\w #:,()]+$/,
      /(?:Adaptive CSet Selection\.|Collectable Garbage:|Immediate Garbage:) [\w #:,%()]+$/,
      /(?:Good|Bad) progress for (?:free space|used space|(?:in|ex)ternal fragmentation): [\w #,%-]+$/,
      /Failed to allocate (?:TLAB|GCLAB|Shared(?: GC)?|#[BKMG])[\w #,]*$|Uncommitted #[BKMG]\. Heap: [\w #,]+$/,
      /Cancelling GC: (?:Allocation Failure(?: During Evac\w*)?|Stopping VM|Upgrade To Full GC|System\.gc\(\))$/,
      `${EXPLANATION}.*`,
      /# (?:happened at [A-Z<][A-Za-z <>]+|upgraded (?:to Full|from Degenerated) GC)$/,
    ),
  }),
];
