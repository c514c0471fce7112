import { numbers } from '../../text/numbers';
import { nameOf } from '../unified/pause-names';
import { anyOf, countOf } from './outline';
import type { Rule } from './rule';
import { SIZE } from './sizes';

const { raw } = String;

/** `abortable-preclean` becomes "Concurrent Abortable Preclean". */
function concurrentKind(name: string): string {
  return `Concurrent ${name.replace(/-/g, ' ').replace(/\b[a-z]/g, (letter) => letter.toUpperCase())}`;
}

/** `pattern` captures the phase's name, and its last number is the phase's length in seconds. */
function concurrentEnd(pattern: string, collector: 'CMS' | 'G1'): Rule {
  return {
    pattern,
    evidence: 'sure',
    dated: true,
    compile({ groups: [outline, name], slot }, { records, events }) {
      const kind = concurrentKind(name);
      const secondsSlot = slot + countOf('#', outline) - 1;
      return () => {
        const ms = numbers[secondsSlot] * 1000;
        records.resolveDoubt();
        if (collector === 'CMS') records.cmsPhaseEnded(ms);
        events.concurrent(kind, ms, collector);
      };
    },
  };
}

const G1_PHASE = anyOf('root-region-scan', 'mark', 'cleanup', 'count');
const CMS_PHASE = anyOf('mark', 'preclean', 'abortable-preclean', 'sweep', 'reset');
const SHENANDOAH_PAUSE = anyOf(/(?:Init|Final) (?:Mark|Update Refs|Evac|Traversal|Partial)|Degenerated GC|Full/);
const SHENANDOAH_PHASE = anyOf(
  /reset(?: bitmaps)?|marking|precleaning|cleanup|evacuation|update references|uncommit|traversal|partial/,
);

/** What happens beside or between pauses, and Shenandoah's records. */
export const eventRules: readonly Rule[] = [
  // CMS's second time is wall time; the first leaves out the yields to pauses.
  concurrentEnd(raw`\[(?:AS)?CMS-concurrent-(${CMS_PHASE}): #/# secs\]`, 'CMS'),
  concurrentEnd(raw`\[GC concurrent-(${G1_PHASE})-end, #(?: secs?)?\]`, 'G1'),
  {
    // Nothing to record, but the stamp is theirs and not the next event's.
    pattern: anyOf(
      raw`\[(?:AS)?CMS-concurrent-${CMS_PHASE}-start\]`,
      raw`\[GC concurrent-(?:${G1_PHASE}-start|mark-abort|mark-(?:reset|restart)-for-overflow)\]`,
      raw`\[GC concurrent-string-deduplication, (?:${SIZE}->${SIZE}\(${SIZE}\), avg #%|deleted # entries), # secs\]`,
      'Application time: # seconds',
    ),
    evidence: 'sure',
    dated: true,
    compile:
      (_, { clock, records }) =>
      () => {
        records.resolveDoubt();
        clock.fresh = false;
      },
  },
  {
    pattern: raw`\[Preclean (?:Soft|Weak|Final|Phantom)References`,
    evidence: 'sure',
    compile:
      (_, { records }) =>
      () =>
        records.openConcurrentBracket(),
  },
  {
    pattern: 'Total time for which application threads were stopped: # seconds(, Stopping threads took: # seconds)?',
    evidence: 'sure',
    dated: true,
    compile:
      ({ groups: [, hasReach], slot }, { records, events }) =>
      () => {
        records.resolveDoubt();
        events.safepoint(numbers[slot] * 1000, hasReach ? numbers[slot + 1] * 1000 : NaN);
      },
  },
  {
    pattern: raw`\[(?:Pause (${SHENANDOAH_PAUSE})|Concurrent (${SHENANDOAH_PHASE}))((?: \([A-Za-z <>]{1,30}\))*)`,
    notBefore: /^[a-z]/,
    evidence: 'sure',
    dated: true,
    compile({ groups: [, pause, phase, notes] }, { records }) {
      const name = nameOf(pause ?? `Concurrent ${phase}`, '', notes);
      const opening = { ...name, collector: 'Shenandoah', isConcurrent: !pause };
      return () => records.begin(opening);
    },
  },
  {
    pattern: raw`, start\]`,
    evidence: 'fragment',
    compile:
      (_, { records }) =>
      () =>
        records.open?.announce(),
  },
  {
    pattern: raw`, # ms\]`,
    evidence: 'fragment',
    compile:
      ({ slot }, { records }) =>
      () =>
        records.closeShenandoah(numbers[slot]),
  },
];
