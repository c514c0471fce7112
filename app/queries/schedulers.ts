import type { MailboxRow, MicrostateRow, SchedulerCharts, SchedulerFigures, SchedulerRow } from '../api/schedulers';
import { entryOf } from '../maps';
import { rowCount, type Run, type Slice } from '../model/run';
import { microstates, threadTypes, type Microstate } from '../model/schedulers';
import type { StringId } from '../model/strings';
import type { Tables } from '../model/tables';
import { overlap, type Range } from '../model/time';
import type { Buckets } from './charts/buckets';
import { hasUntimed } from './figures/tally';
import { known, larger, plus } from './numbers';

const LONGEST_MAILBOXES = 10;
const SCHEDULER_NAMES = { normal: 'Normal', 'dirty cpu': 'Dirty CPU', 'dirty io': 'Dirty IO' } as const;

/** A weighted mean and a maximum of the values that are known. */
class Average {
  max = NaN;
  private sum = 0;
  private weight = 0;

  get mean(): number {
    return this.sum / this.weight;
  }

  add(value: number, weight: number): void {
    if (Number.isNaN(value)) return;
    this.sum += value * weight;
    this.weight += weight;
    this.max = larger(this.max, value);
  }
}

/** One thread over the samples. */
class ThreadAverages {
  readonly utilisation = new Average();
  readonly queueLength = new Average();
  readonly states = microstates.map(() => new Average());
}

/** Null where the run has no samples of schedulers or mailboxes at all. */
export function schedulerFigures(run: Run, range: Range | null): SchedulerFigures | null {
  if (!run.has('schedulerSamples') && !run.has('mailboxes')) return null;
  const slices = run.slices('schedulerSamples', range);
  const normal = run.strings.idOf('normal');
  const types = new Map<StringId, Map<number, ThreadAverages>>();
  const [utilisation, queueLength, blockedShare] = [new Average(), new Average(), new Average()];
  for (const { tables, from, to } of slices) {
    const samples = tables.schedulerSamples.columns;
    const threads = tables.schedulers.columns;
    const states = microstates.map((state) => threads[state]);
    for (let sample = from; sample < to; sample++) {
      // Printed tables do not always say how long they cover.
      const weight = samples.duration[sample] || 1;
      const first = samples.firstDetail[sample];
      for (let row = first; row < first + samples.detailCount[sample]; row++) {
        const workers = entryOf(types, threads.type[row], () => new Map<number, ThreadAverages>());
        const thread = entryOf(workers, threads.worker[row], () => new ThreadAverages());
        thread.utilisation.add(threads.utilisation[row], weight);
        thread.queueLength.add(threads.queueLength[row], weight);
        for (let state = 0; state < states.length; state++) thread.states[state].add(states[state][row], weight);
      }
      const all = ofType(tables, sample, normal);
      utilisation.add(all.utilisation, weight);
      queueLength.add(all.queueLength, weight);
      blockedShare.add(samples.blockedShare[sample], weight);
    }
  }

  const inOrder = threadTypes.map((type) => ({
    type,
    workers: [...(types.get(run.strings.idOf(type)) ?? [])].sort(([a], [b]) => a - b),
  }));
  return {
    untimed: hasUntimed(slices),
    samples: rowCount(slices),
    utilisation: known(utilisation.mean),
    meanQueueLength: known(queueLength.mean),
    maxQueueLength: known(queueLength.max),
    blockedShare: known(blockedShare.mean),
    schedulers: inOrder
      .filter(({ type }) => type in SCHEDULER_NAMES)
      .flatMap(({ type, workers }) => workers.map(([worker, thread]) => schedulerRow(type, worker, thread))),
    microstates: inOrder.flatMap(
      ({ type, workers }) =>
        microstateRow(
          type,
          workers.map(([, thread]) => thread),
        ) ?? [],
    ),
    mailboxes: longestMailboxes(run, run.slices('mailboxes', range)),
  };
}

/** The mean utilisation and the summed queues of the threads of one type in one sample. */
export function ofType(
  { schedulerSamples, schedulers }: Tables,
  sample: number,
  type: StringId,
): { utilisation: number; queueLength: number; threads: number } {
  const first = schedulerSamples.columns.firstDetail[sample];
  const utilisation = new Average();
  let queueLength = NaN;
  let threads = 0;
  for (let row = first; row < first + schedulerSamples.columns.detailCount[sample]; row++) {
    if (schedulers.columns.type[row] !== type) continue;
    threads++;
    utilisation.add(schedulers.columns.utilisation[row], 1);
    queueLength = plus(queueLength, schedulers.columns.queueLength[row]);
  }
  return { utilisation: utilisation.mean, queueLength, threads };
}

function schedulerRow(type: string, worker: number, { utilisation, queueLength }: ThreadAverages): SchedulerRow {
  return {
    type,
    worker,
    utilisation: known(utilisation.mean),
    meanQueueLength: known(queueLength.mean),
    maxQueueLength: known(queueLength.max),
  };
}

function microstateRow(type: string, threads: ThreadAverages[]): MicrostateRow | null {
  const accounted = threads.filter(({ states }) => states.some(({ mean }) => !Number.isNaN(mean)));
  if (accounted.length === 0) return null;
  const shares = microstates.map((state, index) => [
    state,
    accounted.reduce((sum, { states }) => sum + (states[index].mean || 0), 0) / accounted.length,
  ]);
  return { type, threads: accounted.length, shares: Object.fromEntries(shares) as Record<Microstate, number> };
}

function longestMailboxes(run: Run, slices: readonly Slice[]): MailboxRow[] {
  const rows = new Map<StringId, MailboxRow>();
  for (const { tables, from, to } of slices) {
    const { kind, messages } = tables.mailboxes.columns;
    for (let row = from; row < to; row++) {
      const process = run.strings.textOf(kind[row]);
      const mailbox = entryOf(rows, kind[row], () => ({ process, maxMessages: 0, lastMessages: 0 }));
      mailbox.maxMessages = Math.max(mailbox.maxMessages, messages[row]);
      mailbox.lastMessages = messages[row];
    }
  }
  return [...rows.values()].sort((a, b) => b.maxMessages - a.maxMessages).slice(0, LONGEST_MAILBOXES);
}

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
    type: run.strings.idOf(type),
    name,
    utilisation: new Lane(),
    queueLength: new Lane(),
  }));
  const [normal, ...dirty] = groups;
  const workers = new Map<number, Lane>();

  for (const { tables, from, to, shift } of run.timedSlices('schedulerSamples', buckets.range)) {
    const { end, duration, firstDetail, detailCount } = tables.schedulerSamples.columns;
    const { type, worker, utilisation } = tables.schedulers.columns;
    for (let sample = from; sample < to; sample++) {
      const interval = { from: end[sample] - duration[sample] + shift, to: end[sample] + shift };
      const totals = groups.map((group) => ofType(tables, sample, group.type));
      for (let bucket = buckets.indexOf(interval.from); bucket <= buckets.indexOf(interval.to); bucket++) {
        const bounds = { from: buckets.startOf(bucket), to: buckets.startOf(bucket + 1) };
        const weight = duration[sample] === 0 ? 1 : overlap(interval, bounds);
        if (weight === 0) continue;
        groups.forEach((group, index) => {
          group.utilisation.add(bucket, totals[index].utilisation, weight);
          group.queueLength.add(bucket, totals[index].queueLength, weight);
        });
        for (let row = firstDetail[sample]; row < firstDetail[sample] + detailCount[sample]; row++)
          if (type[row] === normal.type)
            entryOf(workers, worker[row], () => new Lane()).add(bucket, utilisation[row], weight);
      }
    }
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
