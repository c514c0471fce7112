import type { Run } from '../../model/run';
import { firstAtLeast } from '../../model/table';
import { referenceTypes, type ReferenceType, type Tables } from '../../model/tables';

const WHOLE_PHASE = /^(?:(?:Phase 1: )?Reference Processing|Ref Proc|GC ref-proc|weak refs processing)$/;
const PART_PHASE = /^(?:Reconsider Soft|Notify )/;
const [OTHER, WHOLE, PART] = [1, 2, 3];
/** A log that times references at all does so within this many phases. */
const PHASES_TO_TRY = 2000;

export function countsIn(
  { references, pauses }: Tables,
  pause: number,
): { type: ReferenceType; count: number; ms: number }[] {
  const { end, type, count, ms, pause: owner } = references.columns;
  const counts = [];
  let row = firstAtLeast(end, references.length, pauses.columns.end[pause] - pauses.columns.duration[pause]);
  for (; row < references.length && owner[row] <= pause; row++) {
    if (owner[row] === pause) counts.push({ type: referenceTypes[type[row]], count: count[row], ms: ms[row] });
    else if (end[row] > pauses.columns.end[pause]) break;
  }
  return counts;
}

/** Each JDK and collector times references under other names. */
export class ReferenceTimer {
  private readonly roles: Uint8Array;

  constructor(private readonly run: Run) {
    this.roles = new Uint8Array(run.strings.size);
  }

  /** NaN where the log does not say. */
  msIn(tables: Tables, pause: number): number {
    const { firstDetail, detailCount } = tables.pauses.columns;
    const { name, ms } = tables.phases.columns;
    let [wholeMs, partsMs] = [NaN, NaN];
    for (let row = firstDetail[pause]; row < firstDetail[pause] + detailCount[pause]; row++) {
      const role = this.roleOf(name[row]);
      if (role === WHOLE) wholeMs = (wholeMs || 0) + ms[row];
      else if (role === PART) partsMs = (partsMs || 0) + ms[row];
    }
    if (wholeMs >= 0) return wholeMs;
    if (partsMs >= 0 || tables.references.length === 0) return partsMs;
    const counts = countsIn(tables, pause);
    return counts.length > 0 ? counts.reduce((sum, each) => sum + each.ms, 0) : NaN;
  }

  /** Some kinds of pause process none, and a debug log leaves out a phase that took no time. */
  couldBeMany(tables: Tables, pause: number): boolean {
    if (/^(?:Cleanup|Initial Mark)/.test(this.run.strings.textOf(tables.pauses.columns.kind[pause]))) return false;
    const counts = countsIn(tables, pause);
    return counts.length === 0 || counts.some(({ count }) => count > 10_000);
  }

  seesAny(): boolean {
    const { run } = this;
    return (
      run.has('references') ||
      run
        .slices('pauses', null)
        .some(({ tables: { phases } }) =>
          phases.columns.name
            .subarray(0, Math.min(phases.length, PHASES_TO_TRY))
            .some((name) => this.roleOf(name) !== OTHER),
        )
    );
  }

  private roleOf(name: number): number {
    if (this.roles[name] === 0) {
      const text = this.run.strings.textOf(name);
      this.roles[name] = WHOLE_PHASE.test(text) ? WHOLE : PART_PHASE.test(text) ? PART : OTHER;
    }
    return this.roles[name];
  }
}
