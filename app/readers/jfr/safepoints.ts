import { NO_STRING, type StringPool } from '../../model/strings';
import { inBlocks } from '../../model/table';
import type { Batch } from './batch';
import { numberIn } from './event-list';
import { Track, type Lanes } from './lanes';
import { MAX_FIELDS } from './scan-plan';

const STAGES = ['SafepointBegin', 'SafepointStateSynchronization', 'ExecuteVMOperation', 'SafepointEnd'];
/** As in `STAGES`. */
const Stage = { beginning: 0, synchronization: 1, operation: 2, end: 3 } as const;

const NO_OPERATION = -1;

/** The events of one safepoint, which come in the order of their ends. Settings decide which a recording has. */
interface Safepoint {
  start: number;
  /** Of the event that starts first. */
  firstMs: number;
  end: number;
  line: number;
  beginningMs: number;
  isSynchronized: boolean;
  reachedAt: number;
  /** A string id. */
  operation: number;
  hasEnded: boolean;
}

/** Joins the events of each safepoint. */
export class Safepoints {
  private readonly open = new Map<number, Safepoint>();
  /** The id of the last event of this batch. */
  private latestId = NaN;

  constructor(private readonly strings: StringPool) {}

  add(batch: Batch): void {
    const ranks = batch.ranksOf('safepoint');
    const stages = batch.byLayout(({ name }) => STAGES.indexOf(name));
    // Some are of operations that are not used, and those stay out of the run's strings.
    const names = batch.textsOf('safepoint');
    inBlocks({ from: 0, to: ranks.length }, (from, to) => this.join(batch, ranks.subarray(from, to), stages, names));
  }

  /** Unless `isFinal`, the batch's last safepoint waits for parts that the next may bring. */
  publish(lanes: Lanes, isFinal: boolean): void {
    const latest = this.open.get(this.latestId);
    const waiting = isFinal || latest?.hasEnded ? undefined : latest;
    if (waiting) this.open.delete(this.latestId);
    this.open.forEach((safepoint) => publish(safepoint, lanes));
    this.open.clear();
    if (waiting) this.open.set(this.latestId, waiting);
    this.latestId = NaN;
  }

  private join(
    { order, firstLine, events }: Batch,
    ranks: Int32Array,
    stages: Uint8Array,
    names: readonly string[],
  ): void {
    const { ends, durations, cells, layouts, largeNumbers } = events;
    for (let at = 0; at < ranks.length; at++) {
      const index = order[ranks[at]];
      const id = (this.latestId = numberIn(cells[index * MAX_FIELDS], largeNumbers));
      if (Number.isNaN(id)) continue;
      const safepoint = this.open.get(id) ?? this.begin(id);
      const end = ends[index];
      const duration = durations[index];
      const start = end - duration;
      if (start < safepoint.start) {
        safepoint.start = start;
        safepoint.firstMs = duration;
      }
      safepoint.end = end;
      safepoint.line = firstLine + ranks[at];
      const stage = stages[layouts[index]];
      const secondField = cells[index * MAX_FIELDS + 1];
      // An operation can run others inside it, which end first.
      if (stage === Stage.operation) safepoint.operation = this.strings.idOf(names[secondField]);
      else if (stage === Stage.end) safepoint.hasEnded = true;
      else if (stage === Stage.beginning) {
        if (Number.isNaN(safepoint.beginningMs)) safepoint.beginningMs = duration;
      } else if (!safepoint.isSynchronized) {
        safepoint.isSynchronized = true;
        // Up to JDK 12, threads that still run after the synchronization are awaited in the rest of the beginning.
        if (secondField <= 0) safepoint.reachedAt = end;
      }
    }
  }

  private begin(id: number): Safepoint {
    const safepoint = {
      start: Infinity,
      firstMs: NaN,
      end: NaN,
      line: 0,
      beginningMs: NaN,
      isSynchronized: false,
      reachedAt: NaN,
      operation: NO_OPERATION,
      hasEnded: false,
    };
    this.open.set(id, safepoint);
    return safepoint;
  }
}

function publish({ start, firstMs, end, line, beginningMs, reachedAt, operation }: Safepoint, lanes: Lanes): void {
  if (Number.isNaN(beginningMs) && operation === NO_OPERATION) return;
  const head = lanes.headOf(end, Math.max(firstMs, end - start), line, Math.max(operation, NO_STRING));
  lanes.recorderFor(Track.safepoints, head).safepoint(head, Number.isNaN(reachedAt) ? beginningMs : reachedAt - start);
}
