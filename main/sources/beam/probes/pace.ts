/** Each collection and each context switch costs about 0.1 µs to account for, so this many cost 0.3% of a scheduler. */
const AFFORDABLE_CHANGES_PER_SECOND = 30_000;
/** The second of these sees the end of a dirty scheduler's job that the first one missed. */
const ACCOUNTED_INTERVALS = 2;
/** A prime, so as not to keep in step with the service's timers. */
const CYCLE_INTERVALS = 17;
const FRUITLESS_SEARCH_MS = 2000;

/**
 * Spares a node that collects or switches processes very often. Timing its pauses, which never rests, already takes
 * most of what we may cost it.
 */
export class Pace {
  /** Of one scheduler, as last measured. */
  changesPerSecond = 0;
  private turn = 0;

  /** Whether to account for microstates in the interval that begins now. */
  takeAccountingTurn(): boolean {
    return this.turn++ % CYCLE_INTERVALS < ACCOUNTED_INTERVALS || !this.isSparing;
  }

  /** The least time until a probe that looks for trouble looks again. */
  searchIntervalMs(hasFoundAny: boolean): number {
    return this.isSparing && !hasFoundAny ? FRUITLESS_SEARCH_MS : 0;
  }

  private get isSparing(): boolean {
    return this.changesPerSecond > AFFORDABLE_CHANGES_PER_SECOND;
  }
}
