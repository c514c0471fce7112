import { latin1toString } from '@exodus/bytes/single-byte.js';
import { Damage, openRecord } from './cursor';
import { childrenOf, numberOf, readElements, type Element } from './elements';

export const METADATA_TYPE_ID = 0;
export const CHECKPOINT_TYPE_ID = 1;

const MAX_METADATA_BYTES = 32 * 2 ** 20;

/** How one value is laid out. `key` is a varint that names an entry in the pool of the field's type. */
export type Encoding = 'varint' | 'key' | 'byte' | 'float' | 'double' | 'string' | 'struct';

/** How a field's values, or those in a type's pool, are written. */
export interface Shape {
  type: Type;
  encoding: Encoding;
  isArray: boolean;
  name: string;
}

export class Type implements Shape {
  readonly type = this;
  readonly encoding: Encoding;
  readonly isArray = false;
  /** An int is written as its 32 bits, so -1 looks like 2^32 - 1. */
  readonly isInt: boolean;
  private knownFields: Shape[] | null = null;

  constructor(
    readonly id: number,
    readonly name: string,
    readonly element: Element,
    private readonly types: ReadonlyMap<number, Type>,
  ) {
    this.encoding = PRIMITIVES.get(name) ?? 'struct';
    this.isInt = name === 'int';
  }

  /** Throws `Damage`. Few of a chunk's types are ever asked. */
  get fields(): Shape[] {
    return (this.knownFields ??= childrenOf(this.element, 'field').map((element) => fieldOf(element, this.types)));
  }
}

export interface Metadata {
  /** Its bytes, as a text, which compares fast. */
  encoded: string;
  types: Map<number, Type>;
  stringType: Type | undefined;
  /** East of UTC. */
  zoneMinutes: number;
  /** Set by our redactor, which cuts a live chunk into several: the used events that came before this part. */
  eventsBefore: number;
}

const PRIMITIVES = new Map<string, Encoding>([
  ...['char', 'short', 'int', 'long'].map((name) => [name, 'varint'] as const),
  ['boolean', 'byte'],
  ['byte', 'byte'],
  ['float', 'float'],
  ['double', 'double'],
  ['java.lang.String', 'string'],
]);

/** Returns `previous` if it says the same, as it does in most chunks of one JVM. */
export function readMetadata(bytes: Uint8Array, offset: number, chunkSize: number, previous?: Metadata): Metadata {
  const cursor = openRecord(bytes, offset, chunkSize, METADATA_TYPE_ID);
  if (cursor.end - offset > MAX_METADATA_BYTES) throw new Damage('its metadata is larger than the limit of 32 MiB');
  // Start, duration and id.
  cursor.skipVarints(3);
  const encoded = latin1toString(bytes.subarray(cursor.at, cursor.end));
  if (previous?.encoded === encoded) return previous;
  // A copy, because the next chunk overwrites this one.
  const root = readElements(bytes.slice(cursor.at, cursor.end));

  const types = typesOf(childrenOf(root, 'metadata').flatMap((metadata) => childrenOf(metadata, 'class')));
  const region = childrenOf(root, 'region').at(0);
  const zoneMinutes = Math.round((numberOf(region, 'gmtOffset') + numberOf(region, 'dst')) / 60_000);
  return {
    encoded,
    types,
    stringType: [...types.values()].find((type) => type.encoding === 'string'),
    zoneMinutes: Math.abs(zoneMinutes) < 24 * 60 ? zoneMinutes : 0,
    eventsBefore: numberOf(root, 'eventsBefore'),
  };
}

export function isVarint({ encoding, isArray }: Shape): boolean {
  return !isArray && (encoding === 'varint' || encoding === 'key');
}

function typesOf(classes: readonly Element[]): Map<number, Type> {
  const types = new Map<number, Type>();
  for (const element of classes) {
    const id = numberOf(element, 'id');
    types.set(id, new Type(id, element.attributes.get('name') ?? '', element, types));
  }
  return types;
}

function fieldOf(element: Element, types: ReadonlyMap<number, Type>): Shape {
  const type = types.get(numberOf(element, 'class'));
  if (!type) throw new Damage('its metadata names a missing type');
  return {
    name: element.attributes.get('name') ?? '',
    type,
    encoding: element.attributes.get('constantPool') === 'true' ? 'key' : type.encoding,
    isArray: numberOf(element, 'dimension') > 0,
  };
}
