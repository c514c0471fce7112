import { Cursor, Damage, Step, stepOf } from './cursor';

/** Real trees are five deep and have some thousand elements. */
const MAX_DEPTH = 16;
/** The root and the list of classes, whose children are always needed. */
const EAGER_DEPTH = 2;
const ONE_STRING = Int32Array.of(stepOf(Step.string));
const NO_CELLS = new Float64Array(0);

/** A node of the tree in which a chunk describes its types. */
export interface Element {
  readonly name: string;
  readonly attributes: Map<string, string>;
  readonly children: Element[];
}

/** Checks the whole tree, and throws `Damage`. Few of its elements and strings are ever asked for, and only those are decoded. */
export function readElements(bytes: Uint8Array): Element {
  const cursor = new Cursor(bytes, 0, bytes.length);
  const root = new StoredElement(cursor, new Strings(cursor), 0);
  cursor.check();
  return root;
}

export function childrenOf(element: Element, name: string): Element[] {
  return element.children.filter((child) => child.name === name);
}

export function numberOf(element: Element | undefined, attribute: string): number {
  return Number(element?.attributes.get(attribute)) || 0;
}

/** The table that elements name their strings from. */
class Strings {
  readonly bytes: Uint8Array;
  readonly offsets: Int32Array;
  private readonly texts = new Map<number, string>();

  constructor(cursor: Cursor) {
    this.bytes = cursor.bytes;
    this.offsets = new Int32Array(cursor.count());
    for (let index = 0; index < this.offsets.length; index++) {
      this.offsets[index] = cursor.at;
      cursor.follow(ONE_STRING, NO_CELLS, 0);
    }
  }

  cursorAt(offset: number): Cursor {
    return new Cursor(this.bytes, offset, this.bytes.length);
  }

  /** The one whose index is at the cursor. */
  read(cursor: Cursor): string {
    const index = cursor.varint();
    let text = this.texts.get(index);
    if (text === undefined) this.texts.set(index, (text = String(this.cursorAt(this.offsets[index]).string() ?? '')));
    return text;
  }
}

class StoredElement implements Element {
  readonly name: string;
  private readonly attributesAt: number;
  private readonly childrenAt: number;
  private knownAttributes: Map<string, string> | null = null;
  private knownChildren: Element[] | null = null;

  /** Moves the cursor past the element. */
  constructor(
    cursor: Cursor,
    private readonly strings: Strings,
    private readonly depth: number,
  ) {
    const name = strings.cursorAt(cursor.at);
    passNames(cursor, 1, strings.offsets.length);
    this.name = strings.read(name);
    this.attributesAt = cursor.at;
    passNames(cursor, 2 * cursor.count(), strings.offsets.length);
    this.childrenAt = cursor.at;
    if (depth < EAGER_DEPTH) this.knownChildren = this.readChildren(cursor);
    else passChildren(cursor, strings.offsets.length, depth);
  }

  get attributes(): Map<string, string> {
    if (this.knownAttributes) return this.knownAttributes;
    const cursor = this.strings.cursorAt(this.attributesAt);
    const attributes = new Map<string, string>();
    for (let left = cursor.count(); left > 0; left--)
      attributes.set(this.strings.read(cursor), this.strings.read(cursor));
    return (this.knownAttributes = attributes);
  }

  get children(): Element[] {
    return (this.knownChildren ??= this.readChildren(this.strings.cursorAt(this.childrenAt)));
  }

  private readChildren(cursor: Cursor): Element[] {
    const children: Element[] = [];
    for (let left = cursor.count(); left > 0; left--)
      children.push(new StoredElement(cursor, this.strings, this.depth + 1));
    return children;
  }
}

function passChildren(cursor: Cursor, stringCount: number, depth: number): void {
  for (let left = cursor.count(); left > 0; left--) {
    if (depth >= MAX_DEPTH) throw new Damage('its metadata is nested too deeply');
    passNames(cursor, 1, stringCount);
    passNames(cursor, 2 * cursor.count(), stringCount);
    passChildren(cursor, stringCount, depth + 1);
  }
}

function passNames(cursor: Cursor, count: number, stringCount: number): void {
  for (let left = count; left > 0; left--) {
    const index = cursor.varint();
    if (!(index >= 0 && index < stringCount)) throw new Damage('its metadata names a missing string');
  }
}
