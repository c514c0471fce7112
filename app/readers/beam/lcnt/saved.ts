import { emptyStamp } from '../../../model/time';
import type { BinaryFormat, BinaryReader, ReaderContext } from '../../reader';
import {
  decodeTerm,
  encodeTerm,
  Opaque,
  TERM_LIMITS,
  TermError,
  Tuple,
  tuple,
  type Reviver,
  type Term,
} from '../terms';
import { rowOf, waitedLocks, type RawLock } from './collected';
import { Printout } from './printout';
import { FORMAT_NAME } from './reader';
import { Series } from './series';

/** How `term_to_binary({"1.0", _})` begins. */
const MAGIC = [131, 104, 2, 107, 0, 3, 49, 46, 48];
/** In `{Version, [{locks, [Lock]}]}`. */
const LOCK_DEPTH = 5;
const NOT_LCNT = 'is not what lcnt:save writes';

interface Saved {
  windowUs: number;
  /** Those that waited. The window is the file's first record, and each of these is another. */
  locks: RawLock[];
}

/** A file is one term, so it is read when it has ended. */
class WholeFile implements BinaryReader {
  /** It grows in place, so the file is never held twice. One byte too many is enough to refuse it. */
  private readonly buffer = new ArrayBuffer(0, { maxByteLength: TERM_LIMITS.bytes + 1 });

  constructor(
    private readonly use: (saved: Saved) => void,
    private readonly fail: (problem: string) => void = () => {},
  ) {}

  push(chunk: Uint8Array): void {
    const { byteLength, maxByteLength } = this.buffer;
    const kept = chunk.subarray(0, maxByteLength - byteLength);
    this.buffer.resize(byteLength + kept.length);
    new Uint8Array(this.buffer).set(kept, byteLength);
  }

  endFile(): void {
    const { buffer } = this;
    if (buffer.byteLength === 0) return;
    try {
      this.use(savedIn(new Uint8Array(buffer, 0, buffer.byteLength)));
    } catch (error) {
      if (!(error instanceof TermError)) throw error;
      this.fail(error.message);
    } finally {
      buffer.resize(0);
    }
  }
}

function listOf(term: Term | undefined): Term[] {
  if (!Array.isArray(term)) throw new TermError(NOT_LCNT);
  return term;
}

function itemsOf(term: Term): Term[] {
  return listOf(term instanceof Tuple ? term.items : undefined);
}

function countOf(term: Term | undefined): number {
  if (typeof term !== 'number' || term < 0) throw new TermError(NOT_LCNT);
  return term;
}

function property(list: Term | undefined, key: string): Term | undefined {
  return listOf(list)
    .map(itemsOf)
    .find((items) => items[0] === key)?.[1];
}

function labelOf(term: Term | undefined): string {
  if (term instanceof Opaque) return term.text;
  return typeof term === 'string' ? term : '';
}

function lockOf(lock: Term): RawLock {
  const places = listOf(property(lock, 'stats')).map(itemsOf);
  // Each place is {stats, File, Line, Tries, Collisions, Microseconds, ...}.
  const [tries, collisions, waitUs] = [3, 4, 5].map((field) =>
    places.reduce((sum: number, place) => sum + countOf(place[field]), 0),
  );
  return { name: labelOf(property(lock, 'name')), id: labelOf(property(lock, 'id')), tries, collisions, waitUs };
}

/** Each lock is summed up as it is decoded, and not kept. Whole, they take twenty times their bytes. */
function savedIn(bytes: Uint8Array): Saved {
  const decoded: RawLock[] = [];
  const revive: Reviver = (list, depth) => (depth === LOCK_DEPTH ? decoded.push(lockOf(list)) : list);
  const [, state] = itemsOf(decodeTerm(bytes, TERM_LIMITS, revive));
  const locks = listOf(property(state, 'locks'));
  if (locks.length !== decoded.length) throw new TermError(NOT_LCNT);
  return { windowUs: countOf(property(state, 'duration')), locks: waitedLocks(decoded) };
}

function createReader(context: ReaderContext): BinaryReader {
  const { source } = context;
  const series = new Series(FORMAT_NAME, context);
  const use = ({ windowUs, locks }: Saved): void => {
    const printout = new Printout('saved', emptyStamp(), source.lines + 1);
    printout.window = { ms: windowUs / 1000, errorMs: 0 };
    for (const lock of locks) printout.add(rowOf(lock, windowUs));
    printout.lastLine = source.lines += 1 + locks.length;
    series.add(printout);
    series.publish(null);
  };
  return new WholeFile(use, (problem) => source.problems.add(problem));
}

function linesOf({ windowUs, locks }: Saved): string[] {
  return [
    `duration ${windowUs} us`,
    ...locks.map(
      ({ name, id, tries, collisions, waitUs }) =>
        `${`${name} ${id}`.trim()}: ${tries} tries, ${collisions} collisions, ${waitUs} us`,
    ),
  ];
}

/** Leaves out the locks that never waited, which name every table and registered process of the node. */
function redacted({ windowUs, locks }: Saved): Uint8Array {
  const lockTerms = locks.map(({ name, id, tries, collisions, waitUs }) => [
    tuple('name', name),
    tuple('id', id),
    tuple('stats', [tuple('stats', 'undefined', 0, tries, collisions, waitUs)]),
  ]);
  const state = encodeTerm([tuple('locks', lockTerms), tuple('duration', windowUs)]);
  // The state goes without its own version byte.
  return Uint8Array.from([...MAGIC, ...state.subarray(1)]);
}

export const lcntSaved: BinaryFormat = {
  name: FORMAT_NAME,
  description: 'the files of lcnt:save',
  magic: MAGIC,
  createReader,
  createPrinter: (visit) => new WholeFile((saved) => linesOf(saved).forEach((text) => visit(() => text))),
  createRedactor: (write) => new WholeFile((saved) => write(redacted(saved))),
  startOf: () => Number.MAX_SAFE_INTEGER,
};
