import { entryOf } from '../../maps';
import { Cursor, Damage, openRecord } from './cursor';
import { CHECKPOINT_TYPE_ID, type Metadata, type Shape, type Type } from './metadata';
import { Stacks } from './stacks';
import { skip } from './steps';
import { fieldUsesOf, simpleNameOf, textFilterOf } from './used-events';
import { asText, type Struct, type Value } from './value';

/** The longest real chain is stack, method, class, symbol, string. */
const MAX_CHAIN = 8;

class Pool {
  readonly offsets = new Map<number, number>();
  readonly values = new Map<number, Value>();
  stacks: Stacks | null = null;
}

/** Decodes one chunk's values. Constants are only indexed until something names them. */
export class Decoder {
  private readonly pools = new Map<number, Pool>();
  private chain = 0;

  /** All three change as a live chunk grows. */
  constructor(
    public bytes: Uint8Array,
    public size: number,
    public metadata: Metadata,
  ) {}

  /** Follows the checkpoints from the last one back to offset `from`. */
  indexConstants(lastCheckpoint: number, from: number): void {
    let limit = this.size;
    for (let offset = lastCheckpoint; offset >= from;) {
      const cursor = openRecord(this.bytes, offset, limit, CHECKPOINT_TYPE_ID);
      // Start and duration.
      cursor.skipVarints(2);
      const delta = cursor.varint();
      // The checkpoint's kind.
      cursor.byte();
      for (let left = cursor.count(); left > 0; left--) this.indexPool(cursor);
      if (delta === 0) return;
      if (delta > 0) throw new Damage('its checkpoints are out of order');
      limit = offset;
      offset += delta;
    }
  }

  cursorAt(offset: number): Cursor {
    return new Cursor(this.bytes, offset | 0, this.size | 0);
  }

  offsetOf(type: Type, key: number): number | undefined {
    return this.pools.get(type.id)?.offsets.get(key);
  }

  /** Null for a key that the chunk does not have, which is how JFR writes null. */
  constant(type: Type | undefined, key: number): Value {
    const pool = type && this.pools.get(type.id);
    if (!pool) return null;
    let value = pool.values.get(key);
    if (value === undefined) {
      const offset = pool.offsets.get(key);
      if (offset === undefined || this.chain > MAX_CHAIN) return null;
      this.chain++;
      if (simpleNameOf(type) === 'StackTrace') value = (pool.stacks ??= new Stacks(this, type)).framesAt(offset);
      else value = this.value(this.cursorAt(offset), type);
      this.chain--;
      pool.values.set(key, value);
    }
    return value;
  }

  value(cursor: Cursor, shape: Shape): Value {
    if (shape.isArray) {
      const values: Value[] = [];
      for (let left = cursor.count(); left > 0; left--) values.push(this.item(cursor, shape));
      return values;
    }
    const value = this.item(cursor, shape);
    return textFilterOf(shape)?.(asText(value)) ?? value;
  }

  private struct(cursor: Cursor, type: Type): Struct {
    const struct: Struct = {};
    for (const { field, name } of fieldUsesOf(type)) {
      if (name === undefined) skip(cursor, field);
      else struct[name] = this.value(cursor, field);
    }
    return struct;
  }

  private item(cursor: Cursor, { type, encoding }: Shape): Value {
    switch (encoding) {
      case 'varint':
        return type.isInt ? cursor.varint() | 0 : cursor.varint();
      case 'key':
        return this.constant(type, cursor.varint());
      case 'byte':
        return cursor.byte();
      case 'string': {
        const text = cursor.string();
        return typeof text === 'number' ? this.constant(this.metadata.stringType, text) : text;
      }
      case 'struct':
        return type.fields.length === 1 ? this.value(cursor, type.fields[0]) : this.struct(cursor, type);
      default:
        // No event that we use has a fraction.
        skip(cursor, type);
        return null;
    }
  }

  private indexPool(cursor: Cursor): void {
    const type = this.metadata.types.get(cursor.varint());
    if (!type) throw new Damage('a constant pool has an unknown type');
    const pool = entryOf(this.pools, type.id, () => new Pool());
    for (let left = cursor.count(); left > 0; left--) {
      pool.offsets.set(cursor.varint(), cursor.at);
      skip(cursor, type);
      cursor.check();
    }
  }
}
