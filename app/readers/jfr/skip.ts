import { Damage, type Cursor } from './cursor';
import type { Encoding, Field, Type } from './metadata';

/** Real structs are two deep. */
const MAX_STRUCT_DEPTH = 8;

/** Passes a value and checks its shape, so that reading it later cannot fail. */
export function skipValue(cursor: Cursor, type: Type, encoding: Encoding, depth = 0): void {
  switch (encoding) {
    case 'varint':
    case 'key':
      return cursor.skipVarints(1);
    case 'string':
      return cursor.skipString();
    case 'struct':
      if (type.isFlat) return cursor.skipVarints(type.fields.length);
      // A struct that takes no bytes could be repeated without end.
      if (depth > MAX_STRUCT_DEPTH || type.fields.length === 0) throw new Damage('a type is empty or contains itself');
      for (const field of type.fields) skipField(cursor, field, depth + 1);
      return cursor.check();
    default:
      cursor.at += encoding === 'byte' ? 1 : encoding === 'float' ? 4 : 8;
  }
}

export function skipField(cursor: Cursor, { type, encoding, isArray }: Field, depth = 0): void {
  const count = isArray ? cursor.count() : 1;
  if (encoding === 'struct' && type.isFlat) cursor.skipVarints(count * type.fields.length);
  else for (let left = count; left > 0; left--) skipValue(cursor, type, encoding, depth);
}
