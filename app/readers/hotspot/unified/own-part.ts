import { NUMBER } from '../../text/sample';

/** The VM operations of JDK 9 to 12, whose names end a line. Only a list tells them from a word that touches them. */
export const OPERATION = [
  'no vm operation|None|Dummy|Cleanup|Halt|Exit|Verify|ZombieAll|UnlinkSymbols|RotateGCLog|WhiteBoxOperation',
  'Thread(?:Stop|Dump|Suspend|sSuspendJVMTI)|CTWThreshold|ICBufferFull|ScavengeMonitors|ForceAsyncSafepoint|ForceSafepoint',
  'Print(?:Threads|JNI|Metadata|CompileQueue|ClassHierarchy|CodeList|CodeCache)|FindDeadlocks|ClearICs|MarkActiveNMethods',
  'Deoptimize(?:Frame|All|TheWorld|Marked)?|HeapDumper|GC_HeapInspection|CollectForMetadataAllocation',
  'GenCollect(?:FullConcurrent|Full|ForAllocation)|ParallelGC(?:FailedAllocation|SystemGC)|CGC_Operation',
  'CMS_(?:Initial_Mark|Final_Remark)|G1(?:CollectFull|CollectForAllocation|IncCollectionPause|Concurrent)',
  'Z(?:Operation|MarkStart|MarkEnd|RelocateStart|Verify)|Handshake(?:OneThread|AllThreads|Fallback)',
  'Shenandoah(?:FullGC|InitMark|FinalMarkStartEvac|FinalEvac|(?:Init|Final)(?:UpdateRefs|TraversalGC)|DegeneratedGC)',
  'EnableBiasedLocking|(?:Bulk)?RevokeBias|PopulateDumpSharedSpace|JNIFunctionTableCopier|RedefineClasses',
  'Get(?:OwnedMonitorInfo|ObjectMonitorUsage|CurrentContendedMonitor|(?:Multiple|All|ThreadList)StackTraces|StackTrace)',
  'Get(?:FrameCount|FrameLocation|OrSetLocal|CurrentLocation)|UpdateForPopTopFrame|SetFramePop|EnterInterpOnlyMode',
  'Change(?:Breakpoints|SingleStep)|Heap(?:Walk|Iterate)Operation|ReportJavaOutOfMemory|JFR(?:Checkpoint|OldObject)',
  'LinuxDllLoad|ClassLoader(?:Stats|Hierarchy)Operation|Dump(?:Hashtable|TouchedMethods)',
].join('|');

/** What a task-queue table is called. */
export const QUEUE_LABEL = String.raw`(?:\w+ ){0,2}?(?:Queue|Stacks?)`;

const SIZE = `(?:${NUMBER.source})[BKMGT]`;
const SHARE = String.raw`\((?:${NUMBER.source})%\)`;
const CHANGE = String.raw`${SIZE}(?:\(${SIZE}\))?->${SIZE}\(${SIZE}\)`;

/** The messages whose rules leave their end open, each up to where it is sure to be the JVM's. */
const OWN_PART = new RegExp(
  [
    String.raw`Using \d+(?: of \d+)? [Ww]orkers(?: of \d+)?(?= for )`,
    `[A-Za-z]{3}: ${CHANGE}(?: (?:Eden|From|NonClass|Class): ${CHANGE})*`,
    `Metaspace: ${SIZE} used, ${SIZE}`,
    String.raw`(?:Allocated|Reclaimed): +-(?: +(?:-|${SIZE} ${SHARE})){3}`,
    String.raw`Eden(?: +${SIZE} ${SHARE}){2}`,
    String.raw`Reference Discovered: \d+, [A-Za-z]+: \d+`,
    String.raw`Reaching safepoint: .*? Total: \d+ ns`,
    `Entering safepoint region:(?: (?:${OPERATION}))?`,
    String.raw`gc\+task\+stats\. Did you mean`,
    `GC Task Stats(?: ${QUEUE_LABEL})?`,
    String.raw`thr +q?push .*?(?:omax|ovflw-max)`,
    String.raw`--strong roots--|thr +ms +ms +% +ms +% +attempts`,
    String.raw`Pause (?:Remark|Cleanup|Initial Mark|(?:Init|Final) (?:Mark|Update Refs|Roots)|(?:Mark|Relocate) (?:Start|End))(?=[A-Za-z ]+$)`,
  ].join('|'),
);

/** A line that a rule has read, without any words that a service may have put after it. It reads to the same rows. */
export function ownPartOf(text: string): string {
  const found = OWN_PART.exec(text);
  return found ? text.slice(0, found.index + found[0].length) : text;
}
