import type { BinaryReader } from '../reader';
import { Batch } from './batch';
import { SPARE_BYTES } from './block';
import { Chunk } from './chunk';
import {
  CONTINUATION_BYTES,
  CONTINUATION_MARK,
  HEADER_BYTES,
  longAt,
  MAGIC,
  readHeader,
  type ChunkHeader,
} from './chunk-header';
import { Damage } from './cursor';
import type { EventList } from './event-list';
import { Scanner } from './scanner';

export interface ChunkListener {
  /** It is valid during this call only. */
  batch(batch: Batch): void;
  /** The next batch is of a chunk that begins at this offset in the file. */
  reached?(offset: number): void;
  /** The rest of a sentence after the file's name. */
  problem?(text: string): void;
  endFile?(): void;
}

/** The bytes of a finished chunk, with what was found in them ahead of time. They can be read as any others, too. */
export interface ScannedBytes extends Uint8Array {
  scanned?: { chunk: Chunk; events: EventList };
}

/** Each search of a bad chunk for good ones reads its bytes again. */
const MAX_SEARCHES = 16;
/** From JDK 14, each flush puts a copy of the header inside its chunk, after these: one constant, key 1, 68 bytes. */
const BEFORE_HEADER_COPY = 0x01_01_44;
const MAX_PROBLEMS = 3;
const UNFINISHED = 'was not finished by its JVM, so events after the last flush are missing';

/** A chunk or a continuation whose bytes are arriving. */
interface Arrival {
  header: ChunkHeader;
  /** In the file. */
  offset: number;
  /** In the chunk. */
  from: number;
  continues: Chunk | null;
}

/** Cuts a file's bytes into chunks. After damage it goes on at the next header. */
export class ChunkStream implements BinaryReader {
  private readonly scanner = new Scanner();
  private readonly head = new Uint8Array(CONTINUATION_BYTES);
  private headLength = 0;
  /** Grows with the bytes that came, never with a size that a header claims. */
  private body = new Uint8Array(1 << 16);
  private bodyLength = 0;
  private arrival: Arrival | null = null;
  private latest: Chunk | null = null;
  private offset = 0;
  /** After an unfinished or damaged chunk, bytes that are no header need no further message. */
  private expectsStrayBytes = false;
  /** The last three bytes that were passed over. */
  private lastStrayBytes = 0;
  private endsUnfinished = false;
  private searches = 0;
  private problems = 0;

  constructor(private readonly listener: ChunkListener) {}

  push(bytes: ScannedBytes): void {
    if (bytes.scanned && !this.arrival && this.headLength === 0) {
      this.listener.reached?.(this.offset);
      this.offset += bytes.length;
      return this.announce(bytes.scanned.chunk, bytes.scanned.events);
    }
    for (let at = 0; at < bytes.length;) {
      const taken = this.arrival ? this.fillBody(this.arrival, bytes.subarray(at)) : this.fillHead(bytes, at);
      at += taken;
      this.offset += taken;
      if (this.headLength === this.headSize()) this.beginArrival();
      if (this.arrival && this.bodyLength === this.arrival.header.size) this.completeArrival(this.arrival);
    }
  }

  endFile(): void {
    while (this.arrival) {
      const { offset, header } = this.arrival;
      this.report(
        `is cut short: its chunk at byte ${offset} has ${this.bodyLength} of ${header.size} bytes and was left out`,
      );
      this.abandon(this.arrival);
    }
    if (this.headLength > 0 && !this.expectsStrayBytes) this.report('is cut short inside the header of a chunk');
    if (this.endsUnfinished) this.report(UNFINISHED);
    this.listener.endFile?.();
    this.latest = null;
    this.headLength = this.offset = this.searches = this.problems = this.lastStrayBytes = 0;
    this.expectsStrayBytes = this.endsUnfinished = false;
  }

  private headSize(): number {
    return this.head[MAGIC.length - 1] === CONTINUATION_MARK ? CONTINUATION_BYTES : HEADER_BYTES;
  }

  /** Returns how many bytes it took. */
  private fillHead(bytes: Uint8Array, at: number): number {
    const [byte, place] = [bytes[at], this.headLength];
    const fits =
      place >= MAGIC.length || byte === MAGIC[place] || (place === MAGIC.length - 1 && byte === CONTINUATION_MARK);
    if (fits && this.lastStrayBytes !== BEFORE_HEADER_COPY) {
      this.head[this.headLength++] = byte;
      return 1;
    }
    if (!this.expectsStrayBytes) this.report(`has bytes that are no chunk from byte ${this.offset - place} on`);
    this.headLength = 0;
    const next = bytes.indexOf(MAGIC[0], fits ? at + 1 : at);
    const stray = bytes.subarray(at, next < 0 ? bytes.length : next);
    for (const last of stray.subarray(-3)) this.lastStrayBytes = ((this.lastStrayBytes << 8) | last) & 0xff_ff_ff;
    return stray.length;
  }

  private beginArrival(): void {
    const head = this.head.slice(0, this.headLength);
    const offset = this.offset - head.length;
    this.headLength = 0;
    try {
      const header = readHeader(head);
      if (!header.flushed) {
        this.expectsStrayBytes = this.endsUnfinished = true;
        return;
      }
      const continues = head.length === CONTINUATION_BYTES ? this.continued(header, longAt(head, HEADER_BYTES)) : null;
      this.bodyLength = continues?.header.size ?? HEADER_BYTES;
      this.arrival = { header, offset, from: this.bodyLength, continues };
      this.body.set(head.subarray(0, HEADER_BYTES));
    } catch (error) {
      this.reportDamage(error, offset);
      this.readAgain(head.subarray(1));
    }
  }

  private continued(header: ChunkHeader, from: number): Chunk {
    const { latest } = this;
    if (latest?.header.id === header.id && latest.header.size === from && header.size >= from) return latest;
    throw new Damage('it continues a chunk whose beginning is missing');
  }

  private fillBody({ header }: Arrival, bytes: Uint8Array): number {
    const part = bytes.subarray(0, header.size - this.bodyLength);
    const length = this.bodyLength + part.length;
    if (length + SPARE_BYTES > this.body.length) {
      const grown = new Uint8Array(Math.min(length * 16, header.size * 2));
      grown.set(this.body.subarray(0, this.bodyLength));
      this.body = grown;
    }
    this.body.set(part, this.bodyLength);
    this.bodyLength = length;
    return part.length;
  }

  private completeArrival(arrival: Arrival): void {
    const { header, offset, continues } = arrival;
    let events: EventList;
    try {
      continues?.extend(header, this.body);
      this.latest = continues ?? new Chunk(header, this.body, this.latest);
      this.latest.indexConstants();
      events = this.scanner.scan(this.body, header, this.latest.newFrom, this.latest.plan);
    } catch (error) {
      this.reportDamage(error, offset);
      return this.abandon(arrival);
    }
    this.arrival = null;
    this.expectsStrayBytes = !header.finished;
    // Whoever sends continuations is following a live JVM, and knows that it goes on.
    this.endsUnfinished = !header.finished && !continues;
    if (!continues) this.listener.reached?.(offset);
    this.announce(this.latest, events);
  }

  private announce(chunk: Chunk, events: EventList): void {
    const batch = new Batch(chunk, events);
    this.listener.batch(batch);
    chunk.eventsBefore += batch.length;
  }

  /** A chunk that was cut, or claims too large a size, has swallowed the beginning of the next. */
  private abandon({ from }: Arrival): void {
    this.arrival = this.latest = null;
    if (this.searches++ < MAX_SEARCHES) this.readAgain(this.body.slice(from, this.bodyLength));
  }

  private readAgain(bytes: Uint8Array): void {
    this.offset -= bytes.length;
    this.push(bytes);
  }

  private reportDamage(error: unknown, offset: number): void {
    if (!(error instanceof Damage)) throw error;
    this.report(`has a chunk at byte ${offset} that cannot be read and was left out: ${error.message}`);
  }

  private report(problem: string): void {
    this.expectsStrayBytes = true;
    if (this.problems++ < MAX_PROBLEMS) this.listener.problem?.(problem);
  }
}
