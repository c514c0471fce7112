import type { StringPool } from '../../model/strings';
import { inBlocks } from '../../model/table';
import type { Batch } from './batch';
import { numberIn } from './event-list';
import { Detail, GcDetails } from './gc-details';
import { NO_DETAIL, noEventsOf, type GcEvents } from './gc-events';
import { collectsInOnePause } from './gc-names';
import { MAX_FIELDS } from './scan-plan';

/** Ids that never get a summary, as when only some GC events are on, must not pile up. */
const MAX_OPEN = 1000;

/** Gathers events by GC id until their collection is finished. */
export class OpenCollections {
  readonly details: GcDetails;
  private readonly open = new Map<number, GcEvents>();

  constructor(strings: StringPool) {
    this.details = new GcDetails(strings);
  }

  /** The details of finished collections are valid until this call. */
  add(batch: Batch): void {
    const ranks = batch.ranksOf('collection');
    this.details.keepOnly(this.open.values());
    const firstRow = this.details.addRows(batch, ranks);
    const texts = batch.textsOf('collection');
    inBlocks({ from: 0, to: ranks.length }, (from, to) =>
      this.gather(batch, ranks.subarray(from, to), firstRow + from, texts),
    );
  }

  /** Unless `isFinal`, pauses without their summary wait one batch for it. */
  takeFinished(isFinal: boolean): GcEvents[] {
    const finished: GcEvents[] = [];
    const unfinished: GcEvents[] = [];
    this.open.forEach((gc) => {
      const hasPauses = gc.pauses.length > 0;
      (gc.summary || gc.hasWaited || (isFinal && hasPauses) ? finished : unfinished).push(gc);
      gc.hasWaited = hasPauses;
    });
    this.open.clear();
    for (const gc of unfinished.slice(-MAX_OPEN)) this.open.set(gc.gcId, gc);
    return finished;
  }

  private gather(batch: Batch, ranks: Int32Array, row: number, texts: readonly string[]): void {
    const { order } = batch;
    const { cells, largeNumbers } = batch.events;
    const { kind, next } = this.details.columns;
    let gc: GcEvents | null = null;
    for (let at = 0; at < ranks.length; at++, row++) {
      const id = numberIn(cells[order[ranks[at]] * MAX_FIELDS], largeNumbers);
      if (Number.isNaN(id)) continue;
      if (gc === null || gc.gcId !== (id | 0)) gc = this.withId(id | 0);
      if (kind[row] === Detail.none) addPart(gc, batch, ranks[at], texts);
      else {
        if (gc.lastDetail === NO_DETAIL) gc.firstDetail = row;
        else next[gc.lastDetail] = row;
        gc.lastDetail = row;
      }
    }
  }

  private withId(gcId: number): GcEvents {
    let gc = this.open.get(gcId);
    if (!gc) this.open.set(gcId, (gc = noEventsOf(gcId)));
    return gc;
  }
}

/** The fields are as in `USES`. */
function addPart(
  gc: GcEvents,
  { order, firstLine, chunk, events }: Batch,
  rank: number,
  texts: readonly string[],
): void {
  const index = order[rank];
  const { ends, durations, cells, layouts, largeNumbers } = events;
  const base = index * MAX_FIELDS;
  const event = chunk.layouts[layouts[index]].name;
  const name = texts[cells[base + 1]];
  if (event === 'G1GarbageCollection') return void (gc.g1Type ||= name);
  const end = ends[index];
  const duration = durations[index];
  const part = { start: end - duration, end, duration, line: firstLine + rank, gc, name };
  if (event === 'GarbageCollection') {
    gc.summary = part;
    gc.collector = name;
    gc.isOnePause = collectsInOnePause(name);
    gc.cause = texts[cells[base + 2]];
    gc.hadPauses = numberIn(cells[base + 3], largeNumbers) > 0;
  } else if (event === 'GCPhasePause' || event === 'GCPhaseConcurrent')
    (event === 'GCPhasePause' ? gc.pauses : gc.concurrent).push(part);
  else gc.troubles.push(event);
}
