import type { SchedulerCharts } from '../../api/schedulers';
import { entryOf } from '../../maps';
import type { Run } from '../../model/run';
import { inBlocks } from '../../model/table';
import { Average } from '../average';
import { SCHEDULER_NAMES, schedulerTotals } from '../scheduler-totals';
import type { Buckets } from './buckets';

/** One line of a chart. */
class Lane {
  private readonly cells: (Average | undefined)[] = [];

  add(bucket: number, value: number, weight: number): void {
    if (!Number.isNaN(value)) (this.cells[bucket] ??= new Average()).add(value, weight);
  }

  values(buckets: Buckets, figure: 'mean' | 'max'): Float32Array {
    return buckets.unknownValues().map((_, bucket) => this.cells[bucket]?.[figure] ?? NaN);
  }

  get isEmpty(): boolean {
    return this.cells.length === 0;
  }
}

/** A sample is spread over the time that it covers. Null where no sample of the run has a place on the axis. */
export function schedulerCharts(run: Run, buckets: Buckets): SchedulerCharts | null {
  if (run.timedSlices('schedulerSamples', null).length === 0) return null;
  const groups = Object.entries(SCHEDULER_NAMES).map(([type, name]) => ({
    type,
    name,
    utilisation: new Lane(),
    queueLength: new Lane(),
  }));
  const [normal, ...dirty] = groups;
  const normalId = run.strings.idOf(normal.type);
  const workers = new Map<number, Lane>();

  for (const { tables, from, to, shift } of run.timedSlices('schedulerSamples', buckets.range)) {
    const { end, duration, firstDetail, detailCount } = tables.schedulerSamples.columns;
    const { type, worker, utilisation } = tables.schedulers.columns;
    const totals = groups.map((group) => schedulerTotals(run, tables, group.type));
    inBlocks({ from, to }, (first, limit) => {
      for (let sample = first; sample < limit; sample++) {
        const stop = end[sample] + shift;
        const start = stop - duration[sample];
        for (let bucket = buckets.indexOf(start), last = buckets.indexOf(stop); bucket <= last; bucket++) {
          const insideMs = Math.min(stop, buckets.startOf(bucket + 1)) - Math.max(start, buckets.startOf(bucket));
          const weight = duration[sample] === 0 ? 1 : insideMs;
          if (weight <= 0) continue;
          for (let index = 0; index < groups.length; index++) {
            groups[index].utilisation.add(bucket, totals[index].utilisation[sample], weight);
            groups[index].queueLength.add(bucket, totals[index].queueLength[sample], weight);
          }
          for (let row = firstDetail[sample]; row < firstDetail[sample] + detailCount[sample]; row++)
            if (type[row] === normalId)
              entryOf(workers, worker[row], () => new Lane()).add(bucket, utilisation[row], weight);
        }
      }
    });
  }

  const drawn = (lanes: [string, Lane][], figure: 'mean' | 'max'): SchedulerCharts['lanes'] =>
    lanes.filter(([, lane]) => !lane.isEmpty).map(([name, lane]) => ({ name, values: lane.values(buckets, figure) }));
  const numbered = [...workers].sort(([a], [b]) => a - b).map(([worker, lane]): [string, Lane] => [`${worker}`, lane]);
  return {
    lanes: drawn([...numbered, ...dirty.map(({ name, utilisation }): [string, Lane] => [name, utilisation])], 'mean'),
    queueLengths: drawn(
      groups.map(({ name, queueLength }) => [name, queueLength]),
      'max',
    ),
    overview: normal.utilisation.values(buckets, 'mean'),
  };
}
