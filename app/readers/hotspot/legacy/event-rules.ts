import { nameOf } from '../unified/pause-names';
import { anyOf } from './outline';
import type { Rule } from './rule';
import { SIZE } from './sizes';

const { raw } = String;

/** `abortable-preclean` becomes "Concurrent Abortable Preclean". */
function concurrentKind(name: string): string {
  return `Concurrent ${name.replace(/-/g, ' ').replace(/\b[a-z]/g, (letter) => letter.toUpperCase())}`;
}

const G1_PHASE = anyOf('root-region-scan', 'mark', 'cleanup', 'count');
const CMS_PHASE = anyOf('mark', 'preclean', 'abortable-preclean', 'sweep', 'reset');
const SHENANDOAH_PAUSE = anyOf(/(?:Init|Final) (?:Mark|Update Refs|Evac|Traversal|Partial)|Degenerated GC|Full/);
const SHENANDOAH_PHASE = anyOf(
  /reset(?: bitmaps)?|marking|precleaning|cleanup|evacuation|update references|uncommit|traversal|partial/,
);

/** What happens beside or between pauses, and Shenandoah's records. */
export const eventRules: readonly Rule[] = [
  {
    // The second time is wall time; the first leaves out the yields to pauses.
    pattern: raw`\[(?:AS)?CMS-concurrent-(${CMS_PHASE}): #/# secs\]`,
    evidence: 'sure',
    dated: true,
    compile({ groups, slot }, { records, events, numbers }) {
      const kind = concurrentKind(groups[1]);
      return () => {
        records.resolveDoubt();
        records.cmsPhaseEnded(numbers[slot + 1] * 1000);
        events.concurrent(kind, numbers[slot + 1] * 1000, 'CMS');
      };
    },
  },
  {
    pattern: raw`\[GC concurrent-(${G1_PHASE})-end, #(?: secs?)?\]`,
    evidence: 'sure',
    dated: true,
    compile({ groups, slot }, { records, events, numbers }) {
      const kind = concurrentKind(groups[1]);
      return () => {
        records.resolveDoubt();
        events.concurrent(kind, numbers[slot] * 1000, 'G1');
      };
    },
  },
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
      ({ groups: [, hasReach], slot }, { records, events, numbers }) =>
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
      ({ slot }, { records, numbers }) =>
      () =>
        records.closeShenandoah(numbers[slot]),
  },
];
