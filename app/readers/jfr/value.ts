/** A decoded value, with its constants looked up. A struct of one field is that field's value. */
export type Value = number | string | null | Value[] | Struct;

export interface Struct {
  [field: string]: Value | undefined;
}

/** The accessors below forgive any shape, because a recording's metadata can declare any. */
function asStruct(value: Value | undefined): Struct {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? value : {};
}

export function fieldOf(value: Value | undefined, name: string): Value {
  return asStruct(value)[name] ?? null;
}

export function asText(value: Value | undefined): string {
  return typeof value === 'string' ? value : '';
}

export function asNumber(value: Value | undefined): number {
  return typeof value === 'number' ? value : NaN;
}
