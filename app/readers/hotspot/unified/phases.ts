import type { StringId } from '../../../model/strings';
import { isWorthARow, type PhaseList } from '../../gc/phase-list';
import { numbers } from '../../text/numbers';
import { rule, skip, type LogState, type Rule } from './log-state';

/** The steps of a full GC. Whatever was timed since the step before is part of one. */
const FULL_GC_STEP =
  /^(?:Phase \d: (?:Mark live objects|Prepare (?:for )?compaction|Compute new object addresses|Adjust pointers|Compact heap|Move objects|Reset Metadata)|(?:Marking|Summary|Compaction) Phase|(?:Pre|Post) Compact|Adjust (?:Roots|Pointers)|Forward)$/;

/** Parts of class unloading, which are logged as if they stood beside it. */
const PART_OF_CLASS_UNLOADING =
  /^(?:ClassLoaderData|Dictionary|ProtectionDomainCacheTable|ResolvedMethodTable|Trigger cleanups|G1 Complete Cleaning|Purge Unlinked NMethods|Unregister NMethods|Free Code Blobs|Purge Class Loader Data)$/;

/**
 * Builds a pause's phases into a tree. HotSpot has two styles: `  Name: 1.2ms` comes before its
 * parts and is indented, while `Name 1.234ms` comes after its parts and is not.
 */
export class PhaseTree {
  /** The indentation of each open level. */
  private readonly indents: number[] = [];
  private openLevels = 0;
  private sinceStep = 0;
  private sinceTrailing = 0;

  constructor(private readonly log: LogState) {}

  rules(): Rule[] {
    const { strings } = this.log;
    return [
      rule(String.raw`(?<indent> *)(?<name>[A-Z][\w /-]*?): +(?<ms>#) ?ms`, (match) => {
        const [indent, name, slot] = [match.text('indent').length, strings.idOf(match.text('name')), match.slot('ms')];
        // The serial form of a row of worker times: a share of its phase, by reference type.
        if (/^(?:Soft|Weak|Final|Phantom)Ref$/.test(match.text('name'))) return skip;
        return () => this.addLeading(name, indent, numbers[slot]);
      }),
      rule(String.raw`(?<name>(?:Phase \d: )?[A-Z][\w /-]*?) (?<ms>#) ?ms`, (match) => {
        const text = match.text('name');
        if (PART_OF_CLASS_UNLOADING.test(text)) return skip;
        const [name, slot] = [strings.idOf(text), match.slot('ms')];
        const encloses = FULL_GC_STEP.test(text)
          ? 'step'
          : /(?:Reference|Weak) Processing$/.test(text)
            ? 'leading'
            : 'nothing';
        return () => this.addTrailing(name, encloses, numbers[slot]);
      }),
    ];
  }

  addLeading(name: StringId, indent: number, ms: number): void {
    const phases = this.phases();
    if (!phases) return;
    while (this.openLevels > 0 && this.indents[this.openLevels - 1] >= indent) this.openLevels--;
    const depth = this.openLevels;
    this.indents[this.openLevels++] = indent;
    if (isWorthARow(depth, ms)) phases.add(name, depth, ms, this.log.line.number);
  }

  private addTrailing(name: StringId, encloses: 'step' | 'leading' | 'nothing', ms: number): void {
    const phases = this.phases();
    if (!phases) return;
    const from = { step: this.sinceStep, leading: this.sinceTrailing, nothing: phases.length }[encloses];
    const { strings } = this.log;
    const repeatsTotal =
      from < phases.length &&
      encloses === 'leading' &&
      strings.textOf(name).endsWith(strings.textOf(phases.nameOf(from)));
    if (repeatsTotal) phases.dissolve(from);
    phases.add(name, 0, ms, this.log.line.number);
    if (from < phases.length - 1) phases.encloseFrom(from);
    this.openLevels = 0;
    this.sinceTrailing = phases.length;
    if (encloses === 'step') this.sinceStep = phases.length;
  }

  private phases(): PhaseList | null {
    const phases = this.log.collection()?.phases;
    if (phases?.length === 0) this.openLevels = this.sinceStep = this.sinceTrailing = 0;
    return phases ?? null;
  }
}
