import { entryOf } from '../maps';
import type { Run } from '../model/run';
import type { Tables } from '../model/tables';
import { Average } from './average';
import { plus } from './numbers';

export const SCHEDULER_NAMES = { normal: 'Normal', 'dirty cpu': 'Dirty CPU', 'dirty io': 'Dirty IO' } as const;

/** The threads of one type taken together, for each row of `schedulerSamples`. */
export interface SchedulerTotals {
  /** Their mean. */
  utilisation: Float64Array;
  /** Their sum. */
  queueLength: Float64Array;
  threads: Uint32Array;
}

export function schedulerTotals(run: Run, tables: Tables, type = 'normal'): SchedulerTotals {
  const known = run.memo(`totals of ${type} schedulers`, () => new Map<Tables, SchedulerTotals>());
  return entryOf(known, tables, () => totalsOf(tables, run.strings.idOf(type)));
}

function totalsOf({ schedulerSamples: samples, schedulers }: Tables, wanted: number): SchedulerTotals {
  const { firstDetail, detailCount } = samples.columns;
  const { type, utilisation, queueLength } = schedulers.columns;
  const totals = {
    utilisation: new Float64Array(samples.length),
    queueLength: new Float64Array(samples.length).fill(NaN),
    threads: new Uint32Array(samples.length),
  };
  for (let sample = 0; sample < samples.length; sample++) {
    const busy = new Average();
    for (let row = firstDetail[sample]; row < firstDetail[sample] + detailCount[sample]; row++) {
      if (type[row] !== wanted) continue;
      busy.add(utilisation[row], 1);
      totals.queueLength[sample] = plus(totals.queueLength[sample], queueLength[row]);
      totals.threads[sample]++;
    }
    totals.utilisation[sample] = busy.mean;
  }
  return totals;
}
