import type { ByteWriter } from './byte-writer';
import type { Chunk } from './chunk';
import { childrenOf, numberOf, type Element } from './elements';
import { METADATA_TYPE_ID, type Metadata, type Type } from './metadata';

/** The JDK's tools need these to tell times from numbers. Labels and descriptions are left out. */
const KEPT_ANNOTATIONS = ['jdk.jfr.Timestamp', 'jdk.jfr.Timespan', 'jdk.jfr.ContentType'];
const KEPT_ATTRIBUTES = ['id', 'name', 'superType', 'simpleType', 'class', 'constantPool', 'dimension', 'value'];

/** Describes the used event types and what they are made of. A service's own types stay out. */
export function writeMetadata(out: ByteWriter, chunk: Chunk, id: number): number {
  const { metadata } = chunk.decoder;
  const types = new Set(chunk.layouts.map(({ type }) => type));
  if (metadata.stringType) types.add(metadata.stringType);
  const classes: Element[] = [];
  // The set grows while it is walked.
  for (const type of types) classes.push(keptPartOf(type.element, metadata, types));

  const root = elementOf('root', { eventsBefore: chunk.eventsBefore }, [
    elementOf('metadata', {}, classes),
    elementOf('region', { gmtOffset: metadata.zoneMinutes * 60_000 }, []),
  ]);
  const strings = new Map<string, number>();
  const numbers: number[] = [];
  flatten(root, strings, numbers);
  return out.record(METADATA_TYPE_ID, () => {
    // Start, duration and id. The JDK reads a chunk's metadata only if the id is new.
    for (const number of [0, 0, id, strings.size]) out.varint(number);
    for (const text of strings.keys()) out.string(text);
    for (const number of numbers) out.varint(number);
  });
}

function elementOf(name: string, attributes: Record<string, number>, children: Element[]): Element {
  return { name, attributes: new Map(Object.entries(attributes).map(([key, value]) => [key, `${value}`])), children };
}

/** Adds the types that the kept part names to `needed`. */
function keptPartOf(element: Element, metadata: Metadata, needed: Set<Type>): Element {
  const typeOf = (child: Element): Type | undefined => metadata.types.get(numberOf(child, 'class'));
  const named = element.name === 'class' ? undefined : typeOf(element);
  if (named) needed.add(named);
  const annotations = childrenOf(element, 'annotation').filter((child) =>
    KEPT_ANNOTATIONS.includes(typeOf(child)?.name ?? ''),
  );
  return {
    name: element.name,
    attributes: new Map([...element.attributes].filter(([key]) => KEPT_ATTRIBUTES.includes(key))),
    children: [...childrenOf(element, 'field'), ...annotations].map((child) => keptPartOf(child, metadata, needed)),
  };
}

function flatten({ name, attributes, children }: Element, strings: Map<string, number>, numbers: number[]): void {
  const indexOf = (text: string): number => {
    const index = strings.get(text) ?? strings.size;
    strings.set(text, index);
    return index;
  };
  numbers.push(indexOf(name), attributes.size);
  for (const [key, value] of attributes) numbers.push(indexOf(key), indexOf(value));
  numbers.push(children.length);
  for (const child of children) flatten(child, strings, numbers);
}
