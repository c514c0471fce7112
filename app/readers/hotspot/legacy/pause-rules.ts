import { numbers } from '../../text/numbers';
import type { Generation } from './open-record';
import { anyOf, nameFrom } from './outline';
import type { Opening, Pause } from './pause';
import type { Machine, Rule, Step } from './rule';
import { CHANGE, SIZE, sizesOf } from './sizes';

const { raw } = String;

const OPENINGS: Readonly<Record<string, Omit<Opening, 'cause'>>> = {
  'GC pause': { kind: 'Young', collector: 'G1' },
  'GC remark': { kind: 'Remark', collector: 'G1' },
  'GC cleanup': { kind: 'Cleanup', collector: 'G1' },
  'Full GC': { kind: 'Full', collector: '' },
  'Inc GC': { kind: 'Young', collector: '' },
  GC: { kind: 'Young', collector: '' },
};

const CMS_KINDS: Readonly<Record<string, string>> = {
  'CMS Initial Mark': 'Initial Mark',
  'CMS Final Remark': 'Remark',
  'initial-mark': 'Initial Mark',
  remark: 'Remark',
};

/** A young generation's name only suggests the collector: CMS and Serial can use each other's. */
const GENERATIONS: Readonly<Record<string, [Generation, collector: string]>> = {
  DefNew: ['young', 'Serial'],
  ParNew: ['young', 'CMS'],
  ASParNew: ['young', 'CMS'],
  PSYoungGen: ['young', 'Parallel'],
  Tenured: ['old', 'Serial'],
  Train: ['old', 'Serial'],
  CMS: ['old', 'CMS'],
  ASCMS: ['old', 'CMS'],
  PSOldGen: ['old', 'Parallel'],
  ParOldGen: ['old', 'Parallel'],
};
const GENERATION = anyOf(...Object.keys(GENERATIONS));

const PHASE = anyOf(
  // CMS
  /Rescan \((?:non-)?parallel\)|grey object rescan|root rescan|visit unhandled CLDs|dirty klass scan/,
  /weak refs processing|class unloading|scrub (?:symbol & string tables|symbol table|string table)/,
  /Rescan|dirty card (?:accumulation|rescan)|remaining root rescan/,
  // G1
  /Finalize Marking|GC ref-proc|GC aggregate-data|(?:System Dictionary |Parallel )?Unloading|Deallocate Metadata/,
  /String Deduplication Unlink/,
  // Parallel
  /(?:pre|post|par) compact|(?:marking|summary|compaction) phase|par mark|reference processing|adjust roots/,
  /(?:drain|dense prefix|steal) task setup|deferred updates|compact perm gen/,
  /(?:Class Histogram|Heap Dump)(?: \((?:before|after) full gc\))?/,
);

/** The VM's other output can follow `[GC` without a blank; any other letter makes it another word. */
const NO_OPENING =
  /^(?!(?:PS)?Adaptive|Before|TLAB|Desired|GC |Java |OpenJDK )[A-Za-z]|^-[a-z]|^ (?:con|ref|rem|cle|pau|Wor)/;

/** Stands for a bracket whose name we do not know, in a shared line too. */
export const UNNAMED_PART = '[unnamed part';

export const unnamedPartRule: Rule = {
  pattern: `\\${UNNAMED_PART}`,
  evidence: 'none',
  compile:
    (_, { records }) =>
    () =>
      records.open?.openPart('phase', null),
};

function nameCollector(pause: Pause, [generation, collector]: [Generation, string]): void {
  if (generation === 'old') pause.collector = collector;
  else pause.likelyCollector = collector;
}

function onPause({ records }: Machine, change: (pause: Pause) => void): Step {
  return () => {
    if (records.open) change(records.open.pause);
  };
}

/** The tokens of a pause record, up to its `[Times`. */
export const pauseRules: readonly Rule[] = [
  {
    pattern: raw`\[(${PHASE}):?`,
    notBefore: /^ class |^[a-z]/,
    evidence: 'sure',
    compile({ groups }, { records, events }) {
      const name = events.strings.idOf(groups[1]);
      return () => records.open?.openPart('phase', name);
    },
  },
  {
    pattern: raw`\[(${anyOf(...Object.keys(OPENINGS))})(?: ?\(([A-Z_][\w #.-]{1,50}(?:\(\))?)\))?`,
    notBefore: NO_OPENING,
    evidence: 'sure',
    dated: true,
    compile({ groups: [, title, cause = ''] }, { records }) {
      const opening = { ...OPENINGS[title], cause: nameFrom(cause) };
      if (Object.hasOwn(CMS_KINDS, cause)) Object.assign(opening, { kind: CMS_KINDS[cause], collector: 'CMS' });
      return () => records.begin(opening);
    },
  },
  {
    // Without details, JDK 1.4 and 5 give ParNew's name to the whole record.
    pattern: raw`\[ParNew ${CHANGE}`,
    evidence: 'sure',
    dated: true,
    compile(token, { records }) {
      const size = sizesOf(token);
      return () => {
        records.begin({ kind: 'Young', cause: '', collector: '' });
        records.open?.heapSizes(size(0), size(1), size(2));
      };
    },
  },
  {
    pattern: raw`\((young|mixed|partial|initial-mark)\)`,
    evidence: 'fragment',
    compile: ({ groups: [, tag] }, machine) =>
      onPause(machine, (pause) => {
        if (tag !== 'young') pause.kind = tag === 'initial-mark' ? 'Young (Concurrent Start)' : 'Young (Mixed)';
      }),
  },
  {
    pattern: raw`\((to-space (?:exhausted|overflow)|promotion failed|concurrent mode (?:failure|interrupted))\)`,
    evidence: 'fragment',
    compile: ({ groups: [, event] }, machine) => onPause(machine, (pause) => pause.suffered(event)),
  },
  {
    pattern: '--',
    notBefore: /^-/,
    evidence: 'none',
    compile: (_, machine) =>
      onPause(machine, (pause) => pause.suffered(pause.collector === 'G1' ? 'to-space exhausted' : 'promotion failed')),
  },
  {
    pattern: raw`(?:, )?\[(?:Metaspace|PSPermGen|(?:CMS )?Perm ?): ${CHANGE}\]`,
    evidence: 'sure',
    compile(token, { records }) {
      const size = sizesOf(token);
      return () => {
        const pause = records.open?.pause ?? records.closed;
        if (pause) pause.heap.metaspace = size(1);
        if (records.closed) records.heapChanged = true;
      };
    },
  },
  {
    pattern: raw`\[(${GENERATION}): ${CHANGE}\]`,
    evidence: 'sure',
    compile(token, { records }) {
      const size = sizesOf(token);
      const named = GENERATIONS[token.groups[1]];
      return () => {
        if (!records.open) return;
        records.open.generation(named[0], size(0), size(1));
        nameCollector(records.open.pause, named);
      };
    },
  },
  {
    pattern: raw`\[(${GENERATION})(?: MSC)?`,
    notBefore: /^-[a-z]|^ Perm|^\]/,
    checksStamp: true,
    evidence: 'sure',
    compile({ groups }, { records, events }) {
      const name = events.strings.idOf(groups[1]);
      const named = GENERATIONS[groups[1]];
      return () => {
        if (!records.open) return;
        records.open.openPart(named[0], name);
        nameCollector(records.open.pause, named);
      };
    },
  },
  {
    pattern: raw`\[# (?:AS)?CMS-(initial-mark|remark): ${SIZE}\(${SIZE}\)\]`,
    evidence: 'sure',
    compile(token, machine) {
      const size = sizesOf(token);
      const kind = CMS_KINDS[token.groups[1]];
      return onPause(machine, (pause) => {
        pause.kind = kind;
        pause.heap.oldAfter = size(1);
        if (Number.isNaN(pause.heap.youngBefore)) pause.heap.oldBefore = size(1);
      });
    },
  },
  {
    pattern: raw`\[YG occupancy: # ?K \(# ?K\)\]`,
    evidence: 'sure',
    compile: (_, machine) =>
      onPause(machine, (pause) => {
        pause.collector = 'CMS';
        if (pause.kind === 'Young') pause.kind = 'Remark';
      }),
  },
  {
    pattern: `: ${CHANGE}`,
    evidence: 'fragment',
    compile(token, { records }) {
      const size = sizesOf(token);
      return () => records.open?.sizesOfOpenGeneration(size(0), size(1));
    },
  },
  {
    pattern: CHANGE,
    evidence: 'fragment',
    compile(token, { records }) {
      const size = sizesOf(token);
      return () => records.open?.heapSizes(size(0), size(1), size(2));
    },
  },
  {
    pattern: raw`#K\(#K\)`,
    evidence: 'none',
    compile(token, { records }) {
      const size = sizesOf(token);
      return () => records.open?.heapOccupancy(size(0), size(1));
    },
  },
  {
    pattern: raw`, # secs\]`,
    evidence: 'fragment',
    compile:
      ({ slot }, { records }) =>
      () =>
        records.closeBracket(numbers[slot] * 1000),
  },
  {
    pattern: raw`\[Times: user=#,? sys=#, real=# secs\]`,
    evidence: 'sure',
    compile:
      ({ slot }, { records }) =>
      () =>
        records.times(numbers[slot] * 1000, numbers[slot + 1] * 1000, numbers[slot + 2] * 1000),
  },
  unnamedPartRule,
];
