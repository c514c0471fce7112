import { NO_STRING } from '../../../model/strings';
import type { WorkerTimes } from '../../gc/collection';
import { NO_SLOT } from '../../text/numbers';
import { Detail, type WorkerSlots } from './detail';
import { anyOf, countOf } from './outline';
import type { Rule, Token } from './rule';
import { CHANGE, SIZE, sizesOf } from './sizes';

const { raw } = String;

/** Indentation does not survive mail and journals, so a phase's depth comes from its name. */
const PHASES_BY_DEPTH = [
  anyOf(
    /Parallel Time|Root Region Scan Waiting|SATB Drain Time|Code Root (?:Fixup|Migration|Purge)|Clear CT|Other/,
    /String Dedup Fixup|Expand Heap|Complete CSet Marking/,
  ),
  anyOf(
    /Ext Root Scanning|Mark Stack Scanning|Update RS|Scan RS|Scan-Only Scanning|Code Root (?:Scanning|Marking)/,
    /Object Copy(?:ing)?|Termination|GC Worker Other|Parallel Other|Queue Fixup|Table Fixup|Evacuation Failure/,
    /Choose CSet|Ref Proc|Ref Enq|Redirty Cards|Humongous (?:Register|Reclaim)|Free CSet|Verify (?:Before|After)/,
    /Mark Closure|SATB Filtering/,
  ),
  anyOf(
    /(?:Thread|StringTable|Universe|JNI Handles|ObjectSynchronizer|FlatProfiler|Management|SystemDictionary) Roots/,
    /(?:CLDG|JVMTI|CodeCache|CM RefProcessor|Weak CLD) Roots|Wait For Strong CLD|Parallel Redirty/,
    /(?:Non-)?Young Free CSet|Recalculate Used|Remove Self Forwards|Restore RemSet/,
  ),
].map((pattern) => new RegExp(`^${pattern}$`));
const PHASE = anyOf(...PHASES_BY_DEPTH.map(({ source }) => source.slice(1, -1)));
const NOT_A_PHASE = anyOf(
  /GC Worker(?: (?:Start|End)(?: Time)?| Total| Times)?|Processed Buffers|Termination Attempts|Redirtied Cards/,
  /Scan-Only Regions/,
);

const WORKER_FIGURES: Readonly<Record<string, keyof WorkerTimes>> = {
  'Object Copy': 'work',
  Termination: 'idle',
  'Termination Attempts': 'terminationAttempts',
  'GC Worker Total': 'total',
  'GC Worker Times': 'total',
  'GC Worker': 'total',
};

const STATISTIC = '(?:Min|Avg|Max|Diff|Sum): +-?#';

function depthOf(name: string): number {
  return PHASES_BY_DEPTH.findIndex((names) => names.test(name));
}

function workerSlotsOf({ groups, slot }: Token, role: keyof WorkerTimes): WorkerSlots {
  const [min, max, sum] = ['Min', 'Max', 'Sum'].map((name) => statisticSlot(groups, slot, name));
  return { role, firstValue: slot, valueCount: countOf('#', groups[2]), min, max, sum };
}

function statisticSlot([outline]: readonly string[], slot: number, name: string): number {
  const at = outline.indexOf(`${name}:`);
  return at < 0 ? NO_SLOT : slot + countOf('#', outline.slice(0, at));
}

/** What G1 prints after a pause's duration. */
export const g1Rules: readonly Rule[] = [
  {
    pattern: raw`\[(${PHASE}): +-?# ms(, GC Workers: #)?\]`,
    evidence: 'sure',
    compile: ({ groups: [, title, hasWorkers], slot }, { events }) =>
      new Detail({
        name: events.strings.idOf(title),
        depth: depthOf(title),
        msSlot: slot,
        mayBeInner: title === 'Other',
        workerCountSlot: hasWorkers && title === 'Parallel Time' ? slot + 1 : NO_SLOT,
      }),
  },
  {
    // Where there are values, the statistics are on the next line, which is read as a wrapped one.
    pattern: raw`\[(${NOT_A_PHASE}|${PHASE})(?: \(ms\))? ?:((?: +-?#)*)(?: +${STATISTIC}(?:, ${STATISTIC})*)?\]`,
    evidence: 'sure',
    compile(token, { events }) {
      const [outline, title] = token.groups;
      const depth = depthOf(title);
      const name = events.strings.idOf(title);
      // A single worker gets no statistics.
      const mean = countOf('#', outline) === 1 ? token.slot : statisticSlot(token.groups, token.slot, 'Avg');
      const role = WORKER_FIGURES[title] as keyof WorkerTimes | undefined;
      // Clocks of different CPUs can yield negative times, and a number's sign is not kept.
      const isUsable = mean >= 0 && !outline.includes('-#');
      if (!isUsable || (depth < 0 && !role)) return null;
      return new Detail({
        name: depth < 0 ? NO_STRING : name,
        depth,
        msSlot: mean,
        workerSlots: role && workerSlotsOf(token, role),
      });
    },
  },
  {
    pattern: raw`\[Eden: ${SIZE}\(${SIZE}\)->${SIZE}\(${SIZE}\) Survivors: ${SIZE}->${SIZE} Heap: ${SIZE}\(${SIZE}\)->${SIZE}\(${SIZE}\)\]`,
    evidence: 'sure',
    compile(token, { records, events }) {
      const size = sizesOf(token);
      return () => {
        if (!records.closed) return;
        const { heap } = records.closed;
        heap.youngBefore = size(0) + size(4);
        heap.youngAfter = size(2) + size(5);
        heap.oldBefore = heap.oldAfter = NaN;
        heap.before = size(6);
        heap.after = size(8);
        heap.capacity = size(9);
        events.recorder.timeline.dataset.facts.collector ??= 'G1';
        records.heapChanged = true;
      };
    },
  },
  {
    pattern: raw`\[ ${CHANGE}\]`,
    evidence: 'sure',
    compile(token, { records }) {
      const size = sizesOf(token);
      return () => {
        if (!records.closed) return;
        Object.assign(records.closed.heap, { before: size(0), after: size(1), capacity: size(2) });
        records.heapChanged = true;
      };
    },
  },
  { pattern: raw`\[Humongous (?:Total|Candidate|Reclaimed): #\]`, evidence: 'sure' },
];
