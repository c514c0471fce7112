import type { Figures } from '../api/figures';
import { findingsOf } from '../findings/findings';
import type { Run } from '../model/run';
import type { Range } from '../model/time';
import { lockFigures } from './figures/locks';
import { pauseFigures } from './figures/pauses';
import { queueFigures } from './figures/queues';
import { stalledTime } from './figures/stalled';

/** A null range is the whole run. */
export function figuresOf(run: Run, range: Range | null): Figures {
  const compute = (): Figures => ({
    locks: lockFigures(run, range),
    pauses: pauseFigures(run, range),
    queues: queueFigures(run, range),
    stalled: stalledTime(run, range),
    findings: findingsOf(run, range),
  });
  return range ? compute() : run.memo('figures', compute);
}
