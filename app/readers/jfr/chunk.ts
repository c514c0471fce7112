import { inBlocks } from '../../model/table';
import { beginBlock, BLOCK_EVENTS, MAX_LAYOUTS, pickEnds, UNUSED, type Wanted } from './block';
import { HEADER_BYTES, type ChunkHeader } from './chunk-header';
import { Damage, type Cursor } from './cursor';
import { Decoder } from './decoder';
import type { EventList } from './event-list';
import { Layout } from './layout';
import { readMetadata } from './metadata';
import { useOf, type Subject } from './used-events';
import type { Value } from './value';

/** The JDK numbers its own events from 2 to some thousands. */
const MAX_EVENT_TYPE_ID = 2 ** 20;

/** A chunk as far as it was read. Its latest batch of events is all of a finished chunk, or what a live one gained. */
export class Chunk {
  readonly decoder: Decoder;
  layouts: Layout[] = [];
  /** The used events of this chunk that came before the batch. */
  eventsBefore: number;
  /** By code. Code 0 is that of a cell beyond an event's fields. */
  private keys = [NaN];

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

  get codeCount(): number {
    return this.keys.length;
  }

  /** Visits each code in the batch's events of a subject, or with null, of all. */
  visitCodes(
    subject: Subject | null,
    visit: (code: number, value: Value, layout: Layout, field: number) => void,
  ): void {
    for (const layout of this.layouts) {
      if (layout.count === 0 || (subject !== null && layout.use.subject !== subject)) continue;
      layout.paths.forEach((_, field) => layout.visitCodes(field, (code, value) => visit(code, value, layout, field)));
    }
  }

  private readFrom(offset: number): void {
    this.decoder.indexConstants(this.header.lastCheckpoint, offset);
    const wanted = this.planLayouts();
    const { events, layouts, header } = this;
    events.begin(header);
    const size = header.size | 0;
    const walker = this.decoder.cursorAt(offset);
    const reader = this.decoder.cursorAt(offset);
    while (walker.at < size) {
      events.reserve((size - offset) / (walker.at - offset || Infinity));
      const records = beginBlock(walker, size, wanted, layouts.length);
      layouts.forEach((layout, index) => {
        if (pickEnds[index] > index * BLOCK_EVENTS) layout.decode(reader, index * BLOCK_EVENTS, pickEnds[index]);
      });
      inBlocks({ from: 0, to: records }, (from, to) => events.addRecords(from, to));
    }
  }

  /** For each batch anew, so that no layout remembers a constant as missing that has come since. */
  private planLayouts(): Wanted {
    this.keys = [NaN];
    this.layouts = [...this.decoder.metadata.types.values()].flatMap((type) => {
      const use = useOf(type);
      return use ? new Layout(type, use, this.decoder, this.keys) : [];
    });
    const ids = this.layouts.map(({ type }) => type.id);
    if (ids.length > MAX_LAYOUTS || ids.some((id) => !Number.isInteger(id) || id < 2 || id > MAX_EVENT_TYPE_ID))
      throw new Damage('its metadata has impossible event types');
    const layouts = new Uint8Array(Math.max(0, ...ids) + 1).fill(UNUSED);
    const unusedEndings = new Uint8Array(ids.length << 8);
    this.layouts.forEach(({ type, lastLetters }, index) => {
      layouts[type.id] = index;
      if (lastLetters) unusedEndings.fill(1, index << 8, (index + 1) << 8);
      for (const letter of lastLetters ?? []) unusedEndings[(index << 8) | letter] = 0;
    });
    return { layouts, unusedEndings };
  }
}
