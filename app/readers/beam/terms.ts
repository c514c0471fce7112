// Erlang's external term format: https://www.erlang.org/doc/apps/erts/erl_ext_dist.html
import { utf8fromStringLoose, utf8toStringLoose } from '@exodus/bytes/utf8.js';

/**
 * An atom is a string (`true` too), a binary is bytes, and a list is an array, so an Erlang string is an array of
 * code points. An integer is a bigint only where a number could not hold it.
 */
export type Term = number | bigint | string | Uint8Array | Term[] | Tuple | Map<Term, Term> | Opaque;

export class Tuple {
  constructor(readonly items: Term[]) {}
}

export function tuple(...items: Term[]): Tuple {
  return new Tuple(items);
}

/** A term that we only name, or send back as it came. */
export class Opaque {
  constructor(
    /** As its own node prints it, for a pid or a port: "<0.85.0>". Otherwise its kind: "#Ref". */
    readonly text: string,
    readonly bytes: Uint8Array,
  ) {}
}

/** The message is the rest of a sentence about whatever held the term: "is cut short". */
export class TermError extends Error {}

/** Gives what to keep of a list, as soon as it is decoded. The outermost term has depth 1. */
export type Reviver = (list: Term[], depth: number) => Term;

export interface TermLimits {
  bytes: number;
  depth: number;
  /** A term of one byte takes dozens in memory, so bytes alone are no bound. */
  terms: number;
}

/** An lcnt:save file of a node with 100,000 processes stays within these. */
export const TERM_LIMITS: TermLimits = { bytes: 256 * 2 ** 20, depth: 200, terms: 40_000_000 };

const TERM_VERSION = 131;
/** Each takes ten times the memory of an integer. A saved lock has about 20. */
const MAX_OBJECTS = 12_000_000;
const MAX_INTEGER_BYTES = 255;

// prettier-ignore
const TAG = {
  float: 70, bits: 77, compressed: 80, pid: 88, port: 89, reference: 90, byte: 97, integer: 98, latin1Atom: 100,
  oldPort: 102, oldPid: 103, smallTuple: 104, tuple: 105, nil: 106, string: 107, list: 108, binary: 109,
  smallBig: 110, big: 111, fun: 112, export: 113, oldReference: 114, smallLatin1Atom: 115, map: 116, atom: 118,
  smallAtom: 119, widePort: 120,
} as const;

/** The one term that `term_to_binary` made these bytes of. Throws only `TermError`. */
export function decodeTerm(bytes: Uint8Array, limits = TERM_LIMITS, revive?: Reviver): Term {
  const terms = decodeTerms(bytes, limits, revive);
  if (terms.length !== 1) throw new TermError(terms.length === 0 ? 'is cut short' : 'holds more than one term');
  return terms[0];
}

/** Terms that follow each other, each with its version byte. */
export function decodeTerms(bytes: Uint8Array, limits = TERM_LIMITS, revive?: Reviver): Term[] {
  if (bytes.length > limits.bytes) throw new TermError(`holds a term of more than ${limits.bytes} bytes`);
  return new Decoder(bytes, limits, revive).all();
}

class Decoder {
  private at = 0;
  private count = 0;
  private objects = 0;
  private readonly view: DataView;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly limits: TermLimits,
    private readonly revive: Reviver = (list) => list,
  ) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  all(): Term[] {
    const terms: Term[] = [];
    while (this.at < this.bytes.length) {
      if (this.uint(1) !== TERM_VERSION) throw new TermError('is not an Erlang term');
      terms.push(this.many(1, 0)[0]);
    }
    return terms;
  }

  private term(depth: number): Term {
    const start = this.at;
    const tag = this.uint(1);
    if (tag !== TAG.byte && tag !== TAG.integer && ++this.objects > MAX_OBJECTS)
      throw new TermError(`holds more than ${MAX_OBJECTS} terms other than integers`);
    // prettier-ignore
    switch (tag) {
      case TAG.byte: return this.uint(1);
      case TAG.integer: return this.view.getInt32(this.skip(4));
      case TAG.float: return this.view.getFloat64(this.skip(8));
      case TAG.smallBig: return this.big(this.uint(1));
      case TAG.big: return this.big(this.uint(4));
      case TAG.smallAtom: return utf8toStringLoose(this.take(this.uint(1)));
      case TAG.atom: return utf8toStringLoose(this.take(this.uint(2)));
      case TAG.smallLatin1Atom: return this.latin1(this.uint(1));
      case TAG.latin1Atom: return this.latin1(this.uint(2));
      case TAG.binary: return this.take(this.uint(4));
      case TAG.smallTuple: return new Tuple(this.many(this.uint(1), depth));
      case TAG.tuple: return new Tuple(this.many(this.uint(4), depth));
      case TAG.nil: return [];
      case TAG.string: return Array.from(this.take(this.admit(this.uint(2))));
      case TAG.map: return this.map(this.uint(4), depth);
      case TAG.bits: return this.opaque(start, '#Bits', this.uint(4) + 1);
      case TAG.fun: return this.opaque(start, '#Fun', Math.max(0, this.uint(4) - 4));
      case TAG.export: this.many(3, depth); return this.opaque(start, '#Fun');
      case TAG.compressed: throw new TermError('holds a compressed term, which cannot be read');
      case TAG.list: {
        const items = this.many(this.uint(4), depth);
        const [tail] = this.many(1, depth);
        return Array.isArray(tail) && tail.length === 0 ? this.revive(items, depth) : this.opaque(start, '#ImproperList');
      }
      case TAG.pid: case TAG.oldPid:
        this.many(1, depth);
        return this.opaque(start, `<0.${this.uint(4)}.${this.uint(4)}>`, tag === TAG.pid ? 4 : 1);
      case TAG.port: case TAG.oldPort: case TAG.widePort:
        this.many(1, depth);
        return this.opaque(start, `#Port<0.${this.uint(tag === TAG.widePort ? 8 : 4)}>`, tag === TAG.oldPort ? 1 : 4);
      case TAG.reference: case TAG.oldReference: {
        const words = this.uint(2);
        this.many(1, depth);
        return this.opaque(start, '#Ref', 4 * words + (tag === TAG.reference ? 4 : 1));
      }
      default: throw new TermError(`holds a term of the unknown type ${tag}`);
    }
  }

  /** What began at `start`, and has `rest` bytes to go. */
  private opaque(start: number, text: string, rest = 0): Opaque {
    return new Opaque(text, this.bytes.subarray(start, this.skip(rest) + rest));
  }

  private many(count: number, depth: number): Term[] {
    if (depth >= this.limits.depth) throw new TermError(`holds a term nested more than ${this.limits.depth} deep`);
    this.admit(count);
    // An array that grows reserves room for 17, which is ten times the size of a small tuple.
    const terms = new Array<Term>(count);
    for (let index = 0; index < count; index++) terms[index] = this.term(depth + 1);
    return terms;
  }

  /** Checks a stated length before anything is allocated for it. Every term takes at least a byte. */
  private admit(count: number): number {
    if (count > this.bytes.length - this.at) throw new TermError('is cut short');
    this.count += count;
    if (this.count > this.limits.terms) throw new TermError(`holds more than ${this.limits.terms} terms`);
    return count;
  }

  private map(size: number, depth: number): Map<Term, Term> {
    const flat = this.many(2 * size, depth);
    const map = new Map<Term, Term>();
    for (let index = 0; index < flat.length; index += 2) map.set(flat[index], flat[index + 1]);
    return map;
  }

  private big(length: number): number | bigint {
    if (length > MAX_INTEGER_BYTES) throw new TermError(`holds an integer of more than ${MAX_INTEGER_BYTES} bytes`);
    const sign = this.uint(1) === 0 ? 1n : -1n;
    const value = sign * this.take(length).reduceRight((sum, digit) => (sum << 8n) | BigInt(digit), 0n);
    return Number.isSafeInteger(Number(value)) ? Number(value) : value;
  }

  private latin1(length: number): string {
    let text = '';
    for (let index = this.skip(length); index < this.at; index++) text += String.fromCharCode(this.bytes[index]);
    return text;
  }

  private uint(length: number): number {
    let value = 0;
    for (let index = this.skip(length); index < this.at; index++) value = value * 256 + this.bytes[index];
    return value;
  }

  private take(length: number): Uint8Array {
    return this.bytes.subarray(this.skip(length), this.at);
  }

  /** Returns where the skipped bytes begin. */
  private skip(length: number): number {
    if (length > this.bytes.length - this.at) throw new TermError('is cut short');
    this.at += length;
    return this.at - length;
  }
}

/** As `term_to_binary`. A whole number becomes an integer, never a float. */
export function encodeTerm(term: Term): Uint8Array {
  return Uint8Array.from(encoded(term, [TERM_VERSION]));
}

/** The pid of a process on a node of ours. */
export function pidOn(node: string, creation: number, id: number): Opaque {
  const bytes = [TAG.pid, ...encoded(node), ...uint32(id), ...uint32(0), ...uint32(creation)];
  return new Opaque(`<0.${id}.0>`, Uint8Array.from(bytes));
}

/** Appends to `bytes`: joining the parts of a parsed program would copy each once for every level above it. */
function encoded(term: Term, bytes: number[] = []): number[] {
  const write = (head: readonly number[], body: Iterable<number> = [], terms: readonly Term[] = []): number[] => {
    bytes.push(...head);
    for (const byte of body) bytes.push(byte);
    for (const inner of terms) encoded(inner, bytes);
    return bytes;
  };
  if (typeof term === 'string') {
    const name = utf8fromStringLoose(term);
    return write([TAG.atom, ...uint32(name.length).slice(2)], name);
  }
  if (typeof term === 'number' || typeof term === 'bigint') return write(encodedNumber(term));
  if (term instanceof Opaque) return write([], term.bytes);
  if (term instanceof Uint8Array) return write([TAG.binary, ...uint32(term.length)], term);
  if (term instanceof Tuple) return write([TAG.tuple, ...uint32(term.items.length)], [], term.items);
  if (term instanceof Map) return write([TAG.map, ...uint32(term.size)], [], [...term].flat());
  return term.length === 0 ? write([TAG.nil]) : write([TAG.list, ...uint32(term.length)], [], [...term, []]);
}

function encodedNumber(value: number | bigint): number[] {
  if (typeof value === 'number') {
    if (value === (value | 0)) return [TAG.integer, ...uint32(value)];
    if (!Number.isSafeInteger(value)) {
      const view = new DataView(new ArrayBuffer(8));
      view.setFloat64(0, value);
      return [TAG.float, ...new Uint8Array(view.buffer)];
    }
  }
  const digits: number[] = [];
  for (let rest = BigInt(value < 0 ? -value : value); rest > 0n; rest >>= 8n) digits.push(Number(rest & 255n));
  return [TAG.big, ...uint32(digits.length), Number(value < 0), ...digits];
}

function uint32(value: number): number[] {
  return [24, 16, 8, 0].map((shift) => (value >>> shift) & 255);
}
