import { HEADER_BYTES, type ChunkHeader } from './chunk-header';
import { Decoder } from './decoder';
import { Layout, planOf } from './layout';
import { readMetadata, type Metadata } from './metadata';
import type { ScanPlan } from './scan-plan';
import { useOf } from './used-events';

/** A chunk as far as it has come, without its events. Its methods throw `Damage`. */
export class Chunk {
  readonly decoder: Decoder;
  layouts: Layout[];
  plan: ScanPlan;
  /** Where the bytes that came last begin. */
  newFrom = HEADER_BYTES;
  /** The used events of this chunk that came before those. */
  eventsBefore: number;

  constructor(
    public header: ChunkHeader,
    bytes: Uint8Array,
    previous: Chunk | null,
  ) {
    const metadata = readMetadata(bytes, header.metadata, header.size, previous?.decoder.metadata);
    const isAlike = metadata === previous?.decoder.metadata;
    this.decoder = new Decoder(bytes, header.size, metadata);
    this.eventsBefore = metadata.eventsBefore;
    this.layouts = isAlike ? previous.layouts : layoutsOf(metadata);
    this.plan = isAlike ? previous.plan : planOf(this.layouts);
  }

  /** `bytes` are the whole chunk, now longer. */
  extend(header: ChunkHeader, bytes: Uint8Array): void {
    const { decoder, header: before } = this;
    this.header = header;
    this.newFrom = before.size;
    decoder.bytes = bytes;
    decoder.size = header.size;
    if (header.metadata === before.metadata) return;
    decoder.metadata = readMetadata(bytes, header.metadata, header.size);
    this.layouts = layoutsOf(decoder.metadata);
    this.plan = planOf(this.layouts);
  }

  /** What this and the scanner accept can be decoded without failing. */
  indexConstants(): void {
    this.decoder.indexConstants(this.header.lastCheckpoint, this.newFrom);
  }
}

function layoutsOf({ types }: Metadata): Layout[] {
  return [...types.values()].flatMap((type) => {
    const use = useOf(type);
    return use ? new Layout(type, use) : [];
  });
}
