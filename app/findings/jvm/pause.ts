import { formatBytes, formatDuration } from '../../format';
import type { Run } from '../../model/run';
import { firstAtLeast } from '../../model/table';
import type { Tables } from '../../model/tables';
import type { Found } from '../../queries/find-events';
import type { Episode } from '../episode';

// What the rules say of one pause.

/** The row of a pause's sizes, or -1. */
export function heapRowOf({ heap, pauses }: Tables, pause: number): number {
  const { end, duration } = pauses.columns;
  for (let row = firstAtLeast(heap.columns.end, heap.length, end[pause] - duration[pause]); row < heap.length; row++) {
    if (heap.columns.pause[row] === pause) return row;
    if (heap.columns.pause[row] > pause) break;
  }
  return -1;
}

/** "The longest took the heap from 60 MiB to 52 MiB of 64 MiB." Empty if the log has no sizes. */
export function heapSentence({ worst, count }: Episode): string {
  if (!worst) return '';
  const {
    placement: { dataset },
    row,
  } = worst;
  const at = heapRowOf(dataset.tables, row);
  const { before, after, capacity } = dataset.tables.heap.columns;
  if (!(before[at] >= 0)) return '';
  const ofCapacity = capacity[at] > 0 ? ` of ${formatBytes(capacity[at])}` : '';
  return `${count > 1 ? 'The longest' : 'It'} took the heap from ${formatBytes(before[at])} to ${formatBytes(after[at])}${ofCapacity}.`;
}

export function kindOf(run: Run, { placement, table, row }: Found): string {
  return run.strings.textOf(placement.dataset.tables[table].columns.kind[row]);
}

export function causeOf(run: Run, { placement, row }: Found): string {
  return run.strings.textOf(placement.dataset.tables.pauses.columns.cause[row]);
}

/** The innermost phase that took half of a pause, or else its largest. */
export function mainPhaseOf(run: Run, { placement, row }: Found): { name: string; ms: number } | null {
  const { pauses, phases } = placement.dataset.tables;
  const { firstDetail, detailCount, duration } = pauses.columns;
  const { name, depth, ms } = phases.columns;
  const rows = Array.from({ length: detailCount[row] }, (_, index) => firstDetail[row] + index);
  const main =
    rows.findLast((at) => ms[at] > duration[row] / 2) ??
    rows
      .filter((at) => depth[at] === 0)
      .sort((a, b) => ms[b] - ms[a])
      .at(0);
  return main === undefined ? null : { name: run.strings.textOf(name[main]).replace(' (mean)', ''), ms: ms[main] };
}

export function phaseSentence(phase: ReturnType<typeof mainPhaseOf>): string {
  return phase ? `Its largest part was ${phase.name}, at ${formatDuration(phase.ms)}.` : '';
}

/** The VM's uptime at a time of its dataset, or NaN. */
export function uptimeOf({ dataset }: Found['placement'], time: number): number {
  return dataset.clock === 'uptime' ? time : time - dataset.uptimeZero;
}

/** For this long after its start, a JVM is taken to be loading classes and filling caches. */
export const WARM_UP_MS = 5 * 60_000;
