import { microstates } from '../../../../app/model/schedulers';
import type { ThreadReading } from '../../../../app/readers/beam/samples/tick';

/** Wall times and microstates are read one after the other, so they differ a little. */
const UNSEEN_WORK = 0.01;

/** A dirty scheduler that is at work when accounting goes on counts as asleep until that job ends. */
export class FalseSleep {
  /** The threads that are known to be past any such job. */
  private readonly settled = new Set<string>();

  /** Call when accounting has been off. */
  reset(): void {
    this.settled.clear();
  }

  /** The reading, without its microstates if they may miss work. */
  removeFrom(thread: ThreadReading): ThreadReading {
    const [type, id, utilisation, queueLength, states] = thread;
    if (!states || type === 'normal' || utilisation === null || this.settled.has(`${type} ${id}`)) return thread;
    // `other` is the time between jobs. On a busy host it is long spinning, which would make up for the unseen work.
    const [other, sleep] = [states[microstates.indexOf('other')], states[microstates.indexOf('sleep')]];
    const missesWork = utilisation - (1 - other - sleep) > UNSEEN_WORK;
    if (!missesWork || other > 0) this.settled.add(`${type} ${id}`);
    return missesWork ? [type, id, utilisation, queueLength, null] : thread;
  }
}
