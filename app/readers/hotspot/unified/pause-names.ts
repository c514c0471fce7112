/** ZGC's mark of the generation: `Y: ` and `O: ` in a major cycle, `y: ` in a minor one. */
export const GENERATION = '(?:(?<generation>[YyO]): )?';

/** Any number of ` (text)`, where the text may hold a pair of parentheses, as `System.gc()` does. */
export const REMARKS = String.raw`(?<remarks>(?: \((?:[^()]|\([^()]*\))*\))*)`;

/** ZGC logs each worker's share of a phase under the phase's own words, with the thread's name. */
export const WORKER_REMARK = /\((?:[ZX](?:Worker|Driver|Unmapper|Uncommitter)|RuntimeWorker|VM Thread)/;

const KIND_REMARK = /^(?:Normal|Mixed|Prepare Mixed|Concurrent Start|Concurrent End|Young|Old|Global)$/i;
const OPTION_REMARK = /^(?:unload classes|process weakrefs|update refs|Major|[\d., s]+)$/;

export interface PauseName {
  kind: string;
  cause: string;
}

/** Sorts the remarks after a name into those that are part of its kind, and its cause. */
export function nameOf(name: string, generation: string, remarks: string): PauseName {
  const texts = [...remarks.matchAll(/\(((?:[^()]|\([^()]*\))*)\)/g)].map(([, text]) => text);
  const subkinds = texts.filter((text) => KIND_REMARK.test(text));
  if (generation) subkinds.push(generation === 'O' ? 'Old' : 'Young');
  return {
    kind: [name, ...subkinds.map((subkind) => `(${subkind})`)].join(' '),
    cause: texts.filter((text) => !KIND_REMARK.test(text) && !OPTION_REMARK.test(text)).join(', '),
  };
}

/** The collector that a pause's words give away, or ''. */
export function collectorOf({ kind, cause }: PauseName): string {
  if (cause.startsWith('G1 ') || /^Young \(/.test(kind)) return 'G1';
  if (/^(?:Init|Final) (?:Mark|Update)|^Degenerated/.test(kind)) return 'Shenandoah';
  return /^(?:Mark|Relocate) (?:Start|End)/.test(kind) ? 'ZGC' : '';
}
