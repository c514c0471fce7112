import { HEADER_BYTES, type ChunkHeader } from './chunk-header';
import { Damage, type Cursor } from './cursor';
import { Decoder } from './decoder';
import { Event } from './event';
import { Cell, CELLS, type EventList } from './event-list';
import { Layout } from './layout';
import { readMetadata } from './metadata';
import { useOf } from './used-events';
import {
  fieldOffsets,
  findUsedRecords,
  MAX_BLOCK_RECORDS,
  recordEnds,
  recordLayouts,
  recordOffsets,
} from './used-records';

/** The JDK numbers its own events from 2 to some thousands. */
const MAX_EVENT_TYPE_ID = 2 ** 20;
const MAX_LAYOUTS = 1000;
/** A cycle's phases are written when it ends, which can be long after they did. */
const MAX_EARLY_MS = 24 * 3600_000;
const MAX_LATE_MS = 60_000;
const MAX_DURATION_MS = 1000 * 24 * 3600_000;
/** Two CPUs' clocks can differ enough to make a short duration negative. */
const MIN_DURATION_MS = -1;

/** A chunk as far as it was read. Its latest batch of events is all of a finished chunk, or what a live one gained. */
export class Chunk {
  readonly decoder: Decoder;
  layouts: Layout[] = [];
  /** The used events of this chunk that came before the batch. */
  eventsBefore: number;
  /** Events that were left out of the batch for their times. */
  impossibleEvents = 0;
  private layoutNumbers = new Uint16Array(0);

  /** Throws `Damage`, as does `extend`. What both accept can be decoded without failing. */
  constructor(
    public header: ChunkHeader,
    bytes: Uint8Array,
    readonly events: EventList,
    previous: Chunk | null,
  ) {
    const metadata = readMetadata(bytes, header.metadata, header.size, previous?.decoder.metadata);
    this.decoder = new Decoder(bytes, header.size, metadata);
    this.eventsBefore = this.decoder.metadata.eventsBefore;
    this.readFrom(HEADER_BYTES);
  }

  /** `bytes` are the whole chunk, now longer. */
  extend(header: ChunkHeader, bytes: Uint8Array): void {
    const before = this.header;
    this.header = header;
    this.decoder.bytes = bytes;
    this.decoder.size = header.size;
    if (header.metadata !== before.metadata) this.decoder.metadata = readMetadata(bytes, header.metadata, header.size);
    this.eventsBefore += this.events.length;
    this.readFrom(before.size);
  }

  layoutOf(index: number): Layout {
    return this.layouts[this.events.layouts[index]];
  }

  /** A cursor on the fields of an event of the batch, which ends with them. */
  cursorIn(index: number): Cursor {
    const cursor = this.decoder.cursorAt(this.events.offsets[index]);
    cursor.enterRecord(cursor.end);
    return cursor;
  }

  event(index: number, line: number): Event {
    return new Event(this.layoutOf(index), this.events.cells, index * CELLS, line);
  }

  private readFrom(offset: number): void {
    this.decoder.indexConstants(this.header.lastCheckpoint, offset);
    this.planLayouts();
    this.events.clear();
    this.impossibleEvents = 0;
    const { events } = this;
    const size = this.header.size | 0;
    const walker = this.decoder.cursorAt(offset);
    const reader = this.decoder.cursorAt(offset);
    while (walker.at < size) {
      events.reserve(MAX_BLOCK_RECORDS, (size - offset) / (walker.at - offset || Infinity));
      this.keepTimely(this.takeEvents(reader, findUsedRecords(walker, size, this.layoutNumbers)));
    }
  }

  /** Writes the events of the block's records after the end of the list, and returns the index after the last. */
  private takeEvents(cursor: Cursor, records: number): number {
    const { cells, offsets, layouts } = this.events;
    let index = this.events.length;
    for (let record = 0; record < records; record++) {
      cursor.at = fieldOffsets[record];
      cursor.end = recordEnds[record];
      if (!this.layouts[recordLayouts[record]].take(cursor, cells, index * CELLS)) continue;
      offsets[index] = recordOffsets[record];
      layouts[index++] = recordLayouts[record];
    }
    return index;
  }

  /** Turns their ticks into times, and counts them in. */
  private keepTimely(until: number): void {
    const { events } = this;
    const { cells, layouts, stepsBack } = events;
    const { startMs, startTicks, ticksPerMs, durationMs } = this.header;
    const latest = durationMs * 1.01 + MAX_LATE_MS;
    let kept = events.length;
    let previousEnd = kept > 0 ? cells[(kept - 1) * CELLS + Cell.end] : NaN;
    for (let index = kept; index < until; index++) {
      const duration = cells[index * CELLS + Cell.duration] / ticksPerMs;
      const sinceStart = (cells[index * CELLS + Cell.end] - startTicks) / ticksPerMs + duration;
      const isTimely = sinceStart > -MAX_EARLY_MS && sinceStart < latest;
      if (!(isTimely && duration > MIN_DURATION_MS && duration < MAX_DURATION_MS)) continue;
      if (kept < index) events.move(index, kept);
      const end = startMs + sinceStart;
      cells[kept * CELLS + Cell.end] = end;
      cells[kept * CELLS + Cell.duration] = duration > 0 ? duration : 0;
      if (end < previousEnd) stepsBack.push(kept);
      previousEnd = end;
      this.layouts[layouts[kept++]].count++;
    }
    this.impossibleEvents += until - kept;
    events.length = kept;
  }

  /** For each batch anew, so that no layout remembers a constant as missing that has come since. */
  private planLayouts(): void {
    this.layouts = [...this.decoder.metadata.types.values()].flatMap((type) => {
      const use = useOf(type);
      return use ? new Layout(type, use, this.decoder) : [];
    });
    const ids = this.layouts.map(({ type }) => type.id);
    if (ids.length > MAX_LAYOUTS || ids.some((id) => !Number.isInteger(id) || id < 2 || id > MAX_EVENT_TYPE_ID))
      throw new Damage('its metadata has impossible event types');
    this.layoutNumbers = new Uint16Array(Math.max(0, ...ids) + 1);
    ids.forEach((id, index) => (this.layoutNumbers[id] = index + 1));
  }
}
