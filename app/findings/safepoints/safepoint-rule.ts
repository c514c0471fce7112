import type { PauseFigures } from '../../api/figures';
import type { Run } from '../../model/run';
import type { Range } from '../../model/time';
import { pauseFigures } from '../../queries/figures/pauses';
import { Jvm } from '../jvm/jvm';
import { unchecked, type Rule, type Ruling } from '../rule';
import { isWatched } from '../watched';

type Check = (
  run: Run,
  range: Range | null,
  safepoints: NonNullable<PauseFigures['safepoints']>,
  cannotTell: (evidence: string) => Ruling,
) => Ruling;

/** A rule about a JVM's safepoints. `subject` is its title when it cannot tell. */
export function safepointRule(name: string, subject: string, check: Check): Rule {
  return {
    name,
    check(run, range): Ruling | null {
      if (Jvm.all(run).size === 0) return null;
      const cannotTell = (evidence: string): Ruling =>
        unchecked(subject, evidence, Jvm.of(run).toLog('-XX:+PrintGCDetails -XX:+PrintGCApplicationStoppedTime'));
      const { safepoints, count } = pauseFigures(run, range);

      if (
        !safepoints ||
        !isWatched(run, range, ({ tables }) => tables.safepoints.length > 0) ||
        (safepoints.count === 0 && count > 0)
      )
        return cannotTell('Safepoints were not logged.');
      const ruling = check(run, range, safepoints, cannotTell);
      // Every pause is a safepoint, so safepoints that are far fewer were not logged all the time.
      return ruling.status === 'clear' && safepoints.count + 1 < count / 2
        ? cannotTell('Safepoints were logged for only a part of the time.')
        : ruling;
    },
  };
}
