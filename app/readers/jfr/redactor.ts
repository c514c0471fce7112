import type { Batch } from './batch';
import { ByteWriter } from './byte-writer';
import { HeaderField, MAGIC, setLongAt } from './chunk-header';
import type { ChunkListener } from './chunk-stream';
import { openRecord, StringTag, type Cursor } from './cursor';
import type { Decoder } from './decoder';
import { CHECKPOINT_TYPE_ID, type Shape, type Type } from './metadata';
import { writeMetadata } from './metadata-writer';
import { skip } from './steps';
import { fieldUsesOf, textFilterOf } from './used-events';
import { asText } from './value';

/** State 0 is finished, and the last flag says that integers are varints. */
const FINISHED_STATE_AND_FLAGS = [0, 0, 0, 1];

/**
 * Writes each batch as a finished chunk of its own. Nothing is copied but what is kept: the used
 * events, the constants that their kept fields name, and the types of both.
 */
export class JfrRedactor implements ChunkListener {
  private chunksWritten = 0;

  constructor(private readonly write: (bytes: Uint8Array) => void) {}

  batch(batch: Batch): void {
    const { chunk, events } = batch;
    const { decoder } = chunk;
    const out = new ByteWriter();
    out.copy(Uint8Array.from(MAGIC));
    out.copy(decoder.bytes, MAGIC.length, HeaderField.state);
    out.copy(Uint8Array.from(FINISHED_STATE_AND_FLAGS));

    const copier = new Copier(decoder);
    for (const index of batch.inFileOrder()) {
      const { type } = batch.layoutOf(index);
      const cursor = openRecord(decoder.bytes, events.offsets[index], decoder.size, type.id);
      out.record(type.id, () => copier.value(cursor, out, type));
    }
    const checkpoint = copier.writeCheckpoint(out);
    const metadata = writeMetadata(out, chunk, ++this.chunksWritten);

    const { bytes } = out;
    setLongAt(bytes, HeaderField.size, bytes.length);
    setLongAt(bytes, HeaderField.checkpoint, checkpoint);
    setLongAt(bytes, HeaderField.metadata, metadata);
    this.write(bytes);
  }
}

interface KeptPool {
  keys: Set<number>;
  entries: ByteWriter;
}

/** Copies values without their private fields, and notes the constants that they name. */
class Copier {
  private readonly pools = new Map<Type, KeptPool>();
  private readonly named: { type: Type; pool: KeptPool; key: Uint8Array; offset: number }[] = [];

  constructor(private readonly decoder: Decoder) {}

  value(cursor: Cursor, out: ByteWriter, { type, encoding }: Shape): void {
    if (encoding === 'struct')
      return fieldUsesOf(type).forEach(({ field, isShared }) => this.field(cursor, out, field, isShared));
    const from = cursor.at;
    if (encoding === 'key') this.keepConstant(cursor, type);
    else if (encoding === 'string' && cursor.bytes[from] === StringTag.pooled) {
      cursor.at++;
      this.keepConstant(cursor, this.decoder.metadata.stringType ?? type);
    } else skip(cursor, type);
    // The last numbers of a flood's event were never checked, and must not reach into the next record.
    out.copy(cursor.bytes, from, Math.min(cursor.at, cursor.end));
  }

  /** Returns the record's offset. */
  writeCheckpoint(out: ByteWriter): number {
    // Constants name others, so the list grows while it is walked.
    for (const { type, pool, key, offset } of this.named) {
      pool.entries.copy(key);
      this.value(this.decoder.cursorAt(offset), pool.entries, type);
    }
    return out.record(CHECKPOINT_TYPE_ID, () => {
      // Start, duration, the way to an earlier checkpoint, kind, and the number of pools.
      for (const number of [0, 0, 0, 0, this.pools.size]) out.varint(number);
      for (const [type, { keys, entries }] of this.pools) {
        out.varint(type.id);
        out.varint(keys.size);
        out.copy(entries.bytes);
      }
    });
  }

  private field(cursor: Cursor, out: ByteWriter, field: Shape, isKept: boolean): void {
    if (isKept && textFilterOf(field)) return out.string(asText(this.decoder.value(cursor, field)));
    if (!isKept) {
      skip(cursor, field);
      // A null string, a null constant and an empty array are all a zero.
      return out.byte(0);
    }
    const count = field.isArray ? cursor.count() : 1;
    if (field.isArray) out.varint(count);
    for (let left = count; left > 0; left--) this.value(cursor, out, field);
  }

  private keepConstant(cursor: Cursor, type: Type): void {
    const from = cursor.at;
    const key = cursor.varint();
    if (this.pools.get(type)?.keys.has(key)) return;
    const offset = this.decoder.offsetOf(type, key);
    if (offset === undefined) return;
    const pool = this.pools.get(type) ?? { keys: new Set<number>(), entries: new ByteWriter() };
    this.pools.set(type, pool);
    pool.keys.add(key);
    this.named.push({ type, pool, key: cursor.bytes.subarray(from, cursor.at), offset });
  }
}
