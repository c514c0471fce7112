import type { QueueChart } from '../../api/charts';
import type { Run } from '../../model/run';
import { plus } from '../numbers';
import { workMeasureOf, type WorkMeasure } from '../work';
import type { Buckets } from './buckets';

export function queueChart(run: Run, buckets: Buckets): QueueChart {
  const measure = workMeasureOf(run);
  const lanes = measure.laneNames ?? run.memo('worker lanes', () => workerLanes(run, measure));
  const times = new Float64Array(buckets.count);
  const counts = new Uint32Array(buckets.count);
  const work = new Float64Array(buckets.count * lanes.length).fill(NaN);
  /** For each cell, the work of the busiest worker in those jobs in which the cell's worker took part. */
  const busiest = new Float64Array(work.length);

  let firstCell = 0;
  let most = 0;
  const addWork = (lane: number, amount: number): void => {
    work[firstCell + lane] = plus(work[firstCell + lane], amount);
    most = Math.max(most, amount);
  };
  const addBusiest = (lane: number): void => void (busiest[firstCell + lane] += most);

  for (const { tables, from, to, shift } of run.timedSlices(measure.table, buckets.range)) {
    const { end } = tables[measure.table].columns;
    for (let row = from; row < to; row++) {
      const bucket = buckets.indexOf(end[row] + shift);
      times[bucket] = end[row] + shift;
      counts[bucket]++;
      firstCell = bucket * lanes.length;
      most = 0;
      measure.visit(tables, row, addWork);
      measure.visit(tables, row, addBusiest);
    }
  }

  const filled = [...counts.keys()].filter((bucket) => counts[bucket] > 0);
  const cells = filled.flatMap((bucket) => lanes.map((_, lane) => bucket * lanes.length + lane));
  return {
    unit: measure.unit,
    lanes,
    times: Float64Array.from(filled, (bucket) => times[bucket]),
    counts: Uint32Array.from(filled, (bucket) => counts[bucket]),
    work: Float32Array.from(cells, (cell) => work[cell]),
    // A job too short to measure is even, not idle.
    load: Float32Array.from(cells, (cell) =>
      work[cell] === 0 && busiest[cell] === 0 ? 1 : work[cell] / busiest[cell],
    ),
  };
}

function workerLanes(run: Run, measure: WorkMeasure): string[] {
  let count = 0;
  const widen = (worker: number): void => void (count = Math.max(count, worker + 1));
  for (const { tables, from, to } of run.timedSlices(measure.table, null)) {
    for (let row = from; row < to; row++) measure.visit(tables, row, widen);
  }
  return Array.from({ length: count }, (_, worker) => String(worker));
}
