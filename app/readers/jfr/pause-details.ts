// Reads a collection's chain of details into what `GcRecorder` takes.
import type { StringPool } from '../../model/strings';
import { referenceTypes } from '../../model/tables';
import type { HeapChange, ReferenceCount } from '../gc/collection';
import type { PhaseList } from '../gc/phase-list';
import { Detail, When, type DetailColumns } from './gc-details';
import { NO_DETAIL, type GcEvents, type Part } from './gc-events';

/** Times on the wall clock are rounded to a quarter of a microsecond. */
const ROUNDING_MS = 0.001;

/** Only JDK 8 times each type of reference, as a phase. As in `referenceTypes`. */
const REFERENCE_PHASES = ['SoftReference', 'WeakReference', 'FinalReference', 'PhantomReference'];

function contains(pause: Part, start: number, end: number): boolean {
  return start >= pause.start - ROUNDING_MS && end <= pause.end + ROUNDING_MS;
}

/** Fills a clear `heap`. The first summary of each kind counts. Only G1 and Parallel record their generations. */
export function readHeap({ kind, label, first, second, next }: DetailColumns, gc: GcEvents, heap: HeapChange): void {
  for (let row = gc.firstDetail; row !== NO_DETAIL; row = next[row]) {
    const detail = kind[row];
    const when = label[row];
    if (detail === Detail.heap) {
      if (when === When.before && Number.isNaN(heap.before)) heap.before = first[row];
      if (when !== When.after || !Number.isNaN(heap.after)) continue;
      heap.after = first[row];
      heap.capacity = second[row];
    } else if (detail === Detail.young) {
      if (when === When.before && Number.isNaN(heap.youngBefore)) heap.youngBefore = first[row] + second[row];
      if (when === When.after && Number.isNaN(heap.youngAfter)) heap.youngAfter = first[row] + second[row];
    } else if (detail === Detail.metaspace && when === When.after && Number.isNaN(heap.metaspace))
      heap.metaspace = first[row];
  }
  // G1 counts its young regions as full, which can be more than the heap holds.
  heap.oldBefore = Math.max(0, heap.before - heap.youngBefore);
  heap.oldAfter = Math.max(0, heap.after - heap.youngAfter);
}

/** The rows of a collection's phases, parents before their parts. */
export function phaseRowsOf({ kind, end, duration, next }: DetailColumns, gc: GcEvents): number[] {
  const rows: number[] = [];
  for (let row = gc.firstDetail; row !== NO_DETAIL; row = next[row]) {
    if (kind[row] < Detail.phase) continue;
    const start = end[row] - duration[row];
    let at = rows.push(row) - 1;
    for (; at > 0; at--) {
      const other = rows[at - 1];
      const deeper = kind[other] - kind[row];
      if ((end[other] - duration[other] - start || deeper) <= 0) break;
      rows[at] = other;
    }
    rows[at] = row;
  }
  return rows;
}

export function readPhases(details: DetailColumns, rows: readonly number[], pause: Part, phases: PhaseList): void {
  const { kind, label, end, duration, line } = details;
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at];
    if (contains(pause, end[row] - duration[row], end[row]))
      phases.add(label[row], kind[row] - Detail.phase, duration[row], line[row]);
  }
}

/** Those counted in `pause`, or with null, those counted outside every pause. They have no times yet. */
export function referencesOf(details: DetailColumns, gc: GcEvents, pause: Part | null): ReferenceCount[] {
  const { kind, label, first, end, line, next } = details;
  const references: ReferenceCount[] = [];
  for (let row = gc.firstDetail; row !== NO_DETAIL; row = next[row]) {
    if (kind[row] !== Detail.references || label[row] < 0) continue;
    if (pause ? contains(pause, end[row], end[row]) : !isInPause(gc, end[row]))
      references.push({ type: referenceTypes[label[row]], count: first[row], ms: NaN, line: line[row] });
  }
  return references;
}

function isInPause({ pauses }: GcEvents, time: number): boolean {
  return pauses.some((pause) => contains(pause, time, time));
}

export function timeReferences(
  { label, duration }: DetailColumns,
  phaseRows: readonly number[],
  references: readonly ReferenceCount[],
  strings: StringPool,
): void {
  for (let at = 0; at < references.length; at++) {
    const name = REFERENCE_PHASES[referenceTypes.indexOf(references[at].type)];
    for (let phase = phaseRows.length - 1; phase >= 0; phase--)
      if (strings.textOf(label[phaseRows[phase]]) === name) references[at].ms = duration[phaseRows[phase]];
  }
}

/** The row of a pause's CPU times, which the JVM writes just after it, or `NO_DETAIL`. */
export function cpuRowOf({ kind, end, next }: DetailColumns, { gc, start, line }: Part): number {
  let nextStart = Infinity;
  for (let at = gc.pauses.length - 1; at >= 0 && gc.pauses[at].line > line; at--) nextStart = gc.pauses[at].start;
  let row = gc.firstDetail;
  while (row !== NO_DETAIL && !(kind[row] === Detail.cpuTimes && end[row] >= start && end[row] < nextStart))
    row = next[row];
  return row;
}
