import type { NamedDurations, PauseFigures } from '../../api/figures';
import type { Run, Slice } from '../../model/run';
import { NO_STRING } from '../../model/strings';
import { inBlocks } from '../../model/table';
import type { Range } from '../../model/time';
import { pauseFigures } from '../../queries/figures/pauses';
import { Episode, type Loss, type Rows } from '../episode';

/** What a pause's kind says of it. */
const KINDS = {
  full: /^Full/,
  degenerated: /^Degenerated/,
  /** The marking of the old generation ended. */
  remark: /^(?:Remark|Mark End \(Old|Final Mark \((?:Old|Global))/,
};

/** What its cause says. */
const CAUSES = {
  explicit: /^System\b/,
  tool: /^(?:Heap Dump|Heap Inspection|Jvmti|Diagnostic Command|WhiteBox|rasdump)/,
  metaspace: /^(?:Metadata GC|Last ditch|Permanent Generation Full)/,
  // From JDK 22, a region that JNI has pinned stays in place, which is no lack of room.
  evacuationFailure: /to-space (?:exhausted|overflow)|Evacuation Failure(?!: Pinned)/i,
  cmsFailure: /concurrent mode failure|promotion failed/i,
  humongous: /Humongous/,
  gcLocker: /^GCLocker/,
};

/** No rule looks inside a shorter pause. */
export const SLOW_PAUSE_MS = 50;

const PATTERNS = { ...KINDS, ...CAUSES };
export type Trait = keyof typeof PATTERNS | 'slow';
const TRAITS = ['slow', ...Object.keys(PATTERNS)] as Trait[];
const bitOf = (trait: Trait): number => 1 << TRAITS.indexOf(trait);
const maskOf = (traits: readonly Trait[]): number => traits.reduce((mask, trait) => mask | bitOf(trait), 0);

/** The pauses of a range, sorted in one pass into the few that any rule is about. */
export class Survey {
  readonly figures: PauseFigures;
  /** Before JDK 8, a log names causes only on request. */
  readonly hasFullWithoutCause: boolean;
  private readonly bits: Uint16Array;
  /** For each trait, its rows in the slices that have any. */
  private readonly sorted = TRAITS.map((): Rows[] => []);

  private constructor(
    readonly run: Run,
    readonly range: Range | null,
  ) {
    this.figures = pauseFigures(run, range);
    this.bits = new Uint16Array(run.strings.size);
    this.markNames(this.figures.kinds, KINDS);
    this.markNames(this.figures.causes, CAUSES);
    const byTrait = TRAITS.map((): number[] => []);
    for (const slice of run.slices('pauses', range)) {
      inBlocks(slice, (from, to) => sortRows(slice, from, to, this.bits, byTrait));
      byTrait.forEach((rows, trait) => {
        if (rows.length === 0) return;
        this.sorted[trait].push({ slice, rows });
        byTrait[trait] = [];
      });
    }
    this.hasFullWithoutCause = this.rows('full').some(({ slice, rows }) =>
      rows.some((row) => slice.tables.pauses.columns.cause[row] === NO_STRING),
    );
  }

  static of(run: Run, range: Range | null): Survey {
    return run.memoForRange('survey', range, () => new Survey(run, range));
  }

  rows(trait: Trait): readonly Rows[] {
    return this.sorted[TRAITS.indexOf(trait)];
  }

  /** By default a pause loses all of its time. */
  episode(trait: Trait, lossOf?: Loss): Episode {
    return new Episode('pauses', this.rows(trait), lossOf);
  }

  /** A test of whether a pause has any of these traits. */
  hasAny(...traits: Trait[]): (tables: Slice['tables'], row: number) => boolean {
    const wanted = maskOf(traits);
    return ({ pauses: { columns } }, row) =>
      ((this.bits[columns.kind[row]] | this.bits[columns.cause[row]]) & wanted) !== 0;
  }

  /** By string id, whether a kind or a cause has any of these traits. */
  namesWith(...traits: Trait[]): Uint16Array {
    const wanted = maskOf(traits);
    return this.bits.map((bits) => bits & wanted);
  }

  private markNames(names: readonly NamedDurations[], patterns: Partial<typeof PATTERNS>): void {
    for (const [trait, pattern] of Object.entries(patterns)) {
      for (const { name } of names)
        if (pattern.test(name)) this.bits[this.run.strings.idOf(name)] |= bitOf(trait as Trait);
    }
  }
}

function sortRows({ tables }: Slice, from: number, to: number, bits: Uint16Array, byTrait: number[][]): void {
  const { kind, cause, duration } = tables.pauses.columns;
  for (let row = from; row < to; row++) {
    let traits = bits[kind[row]] | bits[cause[row]] | (duration[row] >= SLOW_PAUSE_MS ? 1 : 0);
    for (; traits !== 0; traits &= traits - 1) byTrait[31 - Math.clz32(traits & -traits)].push(row);
  }
}
