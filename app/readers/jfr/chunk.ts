import { inBlocks } from '../../model/table';
import { HEADER_BYTES, type ChunkHeader } from './chunk-header';
import { Cursor, Damage } from './cursor';
import { Decoder } from './decoder';
import { Cell, CELLS, type EventList } from './event-list';
import { Layout } from './layout';
import { readMetadata } from './metadata';
import { useOf } from './used-events';
import type { Event } from './value';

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
  /** By type id: one more than the index in `layouts`, or 0 for an unused type. */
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
    cursor.enterRecord(this.header.size);
    return cursor;
  }

  /** Decodes an event of the batch. */
  event(index: number, line: number): Event {
    const { cells } = this.events;
    const { name, type } = this.layoutOf(index);
    const end = cells[index * CELLS + Cell.end];
    const duration = cells[index * CELLS + Cell.duration];
    const fields = this.decoder.struct(this.cursorIn(index), type);
    return { name, start: end - duration, end, duration, line, fields };
  }

  private readFrom(offset: number): void {
    this.decoder.indexConstants(this.header.lastCheckpoint, offset);
    this.planLayouts();
    this.events.clear();
    this.impossibleEvents = 0;
    const { size } = this.header;
    const cursor = new Cursor(this.decoder.bytes, offset | 0, size | 0);
    inBlocks({ from: offset, to: size }, (_, until) => this.readRecords(cursor, until | 0, size | 0));
  }

  /** Reads those that begin before `until`. */
  private readRecords(cursor: Cursor, until: number, chunkSize: number): void {
    const { layoutNumbers } = this;
    while (this.passUnused(cursor, until) < until) {
      const offset = cursor.at;
      const typeId = cursor.enterRecord(chunkSize);
      const layoutNumber = typeId >= 0 && typeId < layoutNumbers.length ? layoutNumbers[typeId | 0] : 0;
      if (layoutNumber > 0) this.takeEvent(cursor, offset, layoutNumber - 1);
      cursor.at = cursor.end;
    }
  }

  /** A short cut through unused records whose size and type take a byte each, as most of a profile's do. */
  private passUnused(cursor: Cursor, until: number): number {
    const { layoutNumbers } = this;
    const { bytes } = cursor;
    let { at } = cursor;
    while (at < until) {
      const size = bytes[at];
      const typeId = bytes[at + 1];
      if ((size | typeId) >= 0x80 || size < 2 || at + size > until || layoutNumbers[typeId] !== 0) break;
      at += size;
    }
    return (cursor.at = at);
  }

  private takeEvent(cursor: Cursor, offset: number, layoutIndex: number): void {
    const { events, header } = this;
    if (events.length === events.offsets.length) events.grow();
    const { cells, length: index } = events;
    const base = index * CELLS;
    const layout = this.layouts[layoutIndex];
    if (!layout.take(cursor, cells, base)) return;

    const duration = cells[base + Cell.duration] / header.ticksPerMs;
    const sinceStart = (cells[base + Cell.end] - header.startTicks) / header.ticksPerMs + duration;
    const isTimely = sinceStart > -MAX_EARLY_MS && sinceStart < header.durationMs * 1.01 + MAX_LATE_MS;
    if (!(isTimely && duration > MIN_DURATION_MS && duration < MAX_DURATION_MS)) {
      this.impossibleEvents++;
      return;
    }
    cells[base + Cell.duration] = duration > 0 ? duration : 0;
    events.keep(offset, layoutIndex, header.startMs + sinceStart);
    layout.count++;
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
    this.layoutNumbers = new Uint16Array(Math.max(0x7f, ...ids) + 1);
    ids.forEach((id, index) => (this.layoutNumbers[id] = index + 1));
  }
}
