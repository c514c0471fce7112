import { FULL_LOGGING } from '../../logging-flags';
import { groupBy } from '../../maps';
import type { Placement } from '../../model/alignment';
import { combinedFacts, isJvm, majorVersion, type VmFacts } from '../../model/dataset';
import type { Run } from '../../model/run';
import type { Found } from '../../queries/find-events';

/** Pauses from here on are long: Jifa's limit, and a higher one than its 30 ms for collectors that promise short pauses. */
const LONG_PAUSE_MS = 400;
const LONG_FOR_LOW_PAUSE_MS = 50;

/** One JVM of a run, as far as advice depends on it. */
export class Jvm {
  readonly facts: VmFacts;
  /** The JDK's feature release. A unified log that does not name it is of 9 to 14, or has lost its head. */
  readonly major: number | undefined;
  readonly isOpenJ9: boolean;
  /** JDK 8 or older. */
  readonly isLegacy: boolean;

  private constructor(placements: readonly Placement[]) {
    this.facts = combinedFacts(placements.map(({ dataset }) => dataset.facts));
    this.major = majorVersion(this.facts.version) || undefined;
    this.isOpenJ9 = this.facts.runtime === 'OpenJ9';
    this.isLegacy = this.major
      ? this.major <= 8
      : placements.some(({ dataset }) => dataset.format === 'hotspot-legacy');
  }

  /** Every JVM of the run, oldest first. */
  static all(run: Run): Map<number, Jvm> {
    return run.memo('JVMs', () => {
      const ofJvms = run.alignment.placements.filter(({ dataset }) => isJvm(dataset.facts));
      const byVm = groupBy(ofJvms, ({ vm }) => vm);
      return new Map([...byVm].map(([vm, placements]) => [vm, new Jvm(placements)]));
    });
  }

  /** The JVM that an event happened in or, without one, the latest that logs its pauses. */
  static of(run: Run, event?: Pick<Found, 'placement'> | null): Jvm {
    const own = event && Jvm.all(run).get(event.placement.vm);
    if (own) return own;
    return run.memo('latest JVM', () => {
      const jvms = [...Jvm.all(run).values()];
      return jvms.findLast(({ facts }) => facts.collector) ?? jvms.at(-1) ?? new Jvm([]);
    });
  }

  get collector(): string {
    return this.facts.collector ?? '';
  }

  get isLowPause(): boolean {
    return this.collector === 'ZGC' || this.collector === 'Shenandoah';
  }

  /** With a target of the user's own, G1 is held to twice that, since it only aims at it. */
  get longPauseMs(): number {
    if (this.isLowPause) return LONG_FOR_LOW_PAUSE_MS;
    return this.pauseTargetMs ? Math.max(LONG_FOR_LOW_PAUSE_MS, 2 * this.pauseTargetMs) : LONG_PAUSE_MS;
  }

  get pauseTargetMs(): number | undefined {
    return this.collector === 'G1' ? this.number('MaxGCPauseMillis') : undefined;
  }

  /** Undefined where the flag is not given, or the evidence lists no flags. */
  isOn(name: string): boolean | undefined {
    const flag = this.facts.flags?.findLast((each) => each === `-XX:+${name}` || each === `-XX:-${name}`);
    return flag === undefined ? undefined : flag.includes('+');
  }

  number(name: string): number | undefined {
    const flag = this.facts.flags?.findLast((each) => each.startsWith(`-XX:${name}=`));
    const [, digits, unit] = /=(\d+)([kmgt]?)$/i.exec(flag ?? '') ?? [];
    return digits ? Number(digits) * 1024 ** (unit ? 'kmgt'.indexOf(unit.toLowerCase()) + 1 : 0) : undefined;
  }

  /** How to log what a rule needs. From JDK 9, one flag serves them all. */
  toLog(legacyFlags: string): string {
    if (this.isOpenJ9) return 'OpenJ9’s `-Xverbosegclog` does not tell.';
    return `Add \`${this.isLegacy ? legacyFlags : FULL_LOGGING}\` to the JVM’s flags.`;
  }
}
