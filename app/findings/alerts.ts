import type { Range } from '../model/time';
import { incidentsOf, type Incident } from './incidents';
import type { Finding } from './rule';

/** How far back a live run is judged, and how long a rule must have been calm to be news again. */
const MEMORY_MS = 30 * 60_000;

/** Decides which findings of one live run are worth interrupting the user for. */
export class Alerts {
  /** When each rule was last part of a severe incident, by the caller's clock. */
  private readonly lastSevere = new Map<string, number>();

  /** `caughtUpAt` is where the run's axis ended when it went live, and `before` is what was found up to then. */
  constructor(
    private readonly caughtUpAt: number,
    before: readonly Finding[],
    now: number,
  ) {
    // Evidence without time is in every range, so what it showed then would pass for new.
    for (const { rule, severity, range } of before) if (severity === 'severe' && !range) this.lastSevere.set(rule, now);
  }

  /** What to judge when the run has grown to `end`. Null while nothing is new. */
  rangeUpTo(end: number): Range | null {
    const from = Math.max(this.caughtUpAt + 1, end - MEMORY_MS);
    return end >= from ? { from, to: end } : null;
  }

  /** The worst severe incident that has nothing in common with a recent one. */
  newsIn<Member extends Finding>(findings: readonly Member[], now: number): Incident<Member> | null {
    const severe = incidentsOf(findings).filter(({ severity }) => severity === 'severe');
    const isRecent = ({ rule }: Finding): boolean => now - (this.lastSevere.get(rule) ?? -Infinity) < MEMORY_MS;
    const news = severe.find(({ cause, others }) => ![cause, ...others].some(isRecent));
    for (const { rule } of severe.flatMap(({ cause, others }) => [cause, ...others])) this.lastSevere.set(rule, now);
    return news ?? null;
  }
}
