// The loops that every record goes through, a block of records at a time. Each does one thing and calls nothing: it
// returns at the first record that needs more. V8 compiles such a loop within milliseconds, and with fewer checks in it.
import { readVarint, StringTag } from './cursor';
import { MAX_FIELDS, MAX_LAYOUTS, MAX_READS, UNUSED } from './scan-plan';

export const BLOCK_EVENTS = 1024;
/** Varints are read four bytes at a time, so a chunk's bytes must go on for so many after its end. */
export const SPARE_BYTES = 4;

/** A cycle's phases are written when it ends, which can be long after they did. */
const MAX_EARLY_MS = 24 * 3600_000;
const MAX_DURATION_MS = 1000 * 24 * 3600_000;
/** Two CPUs' clocks can differ enough to make a short duration negative. */
const MIN_DURATION_MS = -1;

// By the record's number in the block.
export const recordLayouts = new Uint8Array(BLOCK_EVENTS);
export const recordOffsets = new Int32Array(BLOCK_EVENTS);
export const recordEnds = new Int32Array(BLOCK_EVENTS);
/** Of the record's next field. */
export const places = new Int32Array(BLOCK_EVENTS);
/** The starts, and from `BLOCK_EVENTS` on the durations. */
const ticks = new Float64Array(2 * BLOCK_EVENTS);

// By layout.
export const hasDurations = new Uint8Array(MAX_LAYOUTS);
export const hasUnreadTails = new Uint8Array(MAX_LAYOUTS);
export const readCounts = new Uint8Array(MAX_LAYOUTS);
/** At `layout * MAX_READS`, the field of each read, or -1. */
export const readFields = new Int8Array(MAX_LAYOUTS * MAX_READS);

/** How far `findRecords` has come: the next record's offset, the records found, and the most reads that any needs. */
export const found = { offset: 0, count: 0, reads: 0 };

/** Goes on until the block is full, or up to a record whose size and type are not short. */
export function findRecords(
  bytes: Uint8Array,
  chunkSize: number,
  layoutOfType: Uint8Array,
  unusedEndings: Uint8Array,
): void {
  let offset = found.offset | 0;
  let count = found.count | 0;
  let reads = found.reads | 0;
  for (let left = BLOCK_EVENTS - count; offset < chunkSize && left > 0; left--) {
    // A size of one byte, or of one padded to four, and a type id of one or two.
    let size = bytes[offset];
    let at = (offset + 1) | 0;
    if (size >= 0x80) {
      size = bytes[at] === 0x80 && bytes[at + 1] === 0x80 && bytes[at + 2] === 0 ? size & 0x7f : 0;
      at = (at + 3) | 0;
    }
    let typeId = bytes[at];
    const isLong = typeId >> 7;
    typeId = (typeId + (((bytes[(at + 1) | 0] - 1) << 7) & -isLong)) | 0;
    at = (at + 1 + isLong) | 0;
    const end = (offset + size) | 0;
    if (!(end >= at && end <= chunkSize && typeId < 0x4000)) break;
    const layout = typeId < layoutOfType.length ? layoutOfType[typeId] : UNUSED;
    // Most of a service's events are phases of workers that we do not use, and this spares reading them.
    // The last byte of a string's key, unlike that of its letters, follows a tag or a marked byte.
    if (layout !== UNUSED) {
      const isLetter = (bytes[end - 2] << 24) >> 24 > StringTag.latin1;
      if (!(unusedEndings[(layout << 8) | bytes[end - 1]] === 1 && isLetter)) {
        recordOffsets[count] = offset;
        places[count] = at;
        recordEnds[count] = end;
        recordLayouts[count] = layout;
        reads = Math.max(reads, readCounts[layout]);
        count = (count + 1) | 0;
      }
    }
    offset = end;
  }
  found.offset = offset;
  found.count = count;
  found.reads = reads;
}

export function readTimes(bytes: Uint8Array, count: number): void {
  for (let record = 0; record < count; record++) {
    let at = readVarint(bytes, places[record], ticks, record);
    if (hasDurations[recordLayouts[record]] === 1) at = readVarint(bytes, at, ticks, BLOCK_EVENTS + record);
    else ticks[BLOCK_EVENTS + record] = 0;
    places[record] = at;
  }
}

const SLOT_BITS = 14;
/** The bits that say of four bytes of varints that another follows. */
const MARKS = 0x80808080 | 0;
/** No varint has these bytes, since the first is a last one. */
const NO_BYTES = 0x100;
/** Pairs of a short varint's undecoded bytes and the cell that they gave, by `slotOf`. Most fields repeat a few values. */
const recentCells = new Int32Array(2 << SLOT_BITS);

/** Each read has another slot for the same bytes, so the bytes alone tell whose entry it is. */
function slotOf(own: number, read: number): number {
  return (((Math.imul(own, 0x9e3779b1) >>> (32 - SLOT_BITS)) + Math.imul(read, 1021)) & ((1 << SLOT_BITS) - 1)) << 1;
}

/** Covers the first varint in four bytes, or all if it is longer. */
function maskOf(word: number): number {
  const lastBytes = ~word & MARKS;
  return lastBytes ^ ((lastBytes - 1) | 0);
}

export function forgetCells(): void {
  recentCells.fill(NO_BYTES);
}

/** For a varint that lies at `at`. */
export function rememberCell(view: DataView, at: number, read: number, cell: number): void {
  const word = view.getInt32(at, true);
  if ((~word & MARKS) === 0) return;
  const own = word & maskOf(word);
  recentCells[slotOf(own, read)] = own;
  recentCells[slotOf(own, read) + 1] = cell;
}

/**
 * Takes each record's read of this number, up to one whose bytes are not remembered, and returns that record or `count`.
 * Record 0 is event `first` in `cells`.
 */
export function readRemembered(
  view: DataView,
  from: number,
  count: number,
  number: number,
  cells: Int32Array,
  first: number,
): number {
  let record = from | 0;
  for (; record < count; record++) {
    const layout = recordLayouts[record];
    if (number >= readCounts[layout]) continue;
    const at = places[record];
    if (at >= recordEnds[record]) break;
    const read = (Math.imul(layout, MAX_READS) + number) | 0;
    const word = view.getInt32(at, true);
    const mask = maskOf(word);
    const slot = slotOf(word & mask, read);
    if (recentCells[slot] !== (word & mask)) break;
    const field = readFields[read];
    if (field >= 0) cells[(Math.imul((first + record) | 0, MAX_FIELDS) + field) | 0] = recentCells[slot | 1];
    places[record] = (at + 4 - (Math.clz32(mask) >> 3)) | 0;
  }
  return record;
}

/** The first record that its fields do not fill, or `count`. */
export function firstMisfit(count: number): number {
  let record = 0;
  for (; record < count; record++)
    if (Math.sign(recordEnds[record] - places[record]) !== hasUnreadTails[recordLayouts[record]]) break;
  return record;
}

/** A chunk's start in milliseconds and in ticks, its ticks a millisecond, and how long after its start an event can end. */
export const clock = new Float64Array(4);

/** Writes the records' times from event `first` on. One with impossible times gets the layout `UNUSED`. Returns how many do. */
export function writeTimes(count: number, ends: Float64Array, durations: Float64Array, first: number): number {
  const [startMs, startTicks, ticksPerMs, latestMs] = [clock[0], clock[1], clock[2], clock[3]];
  let impossible = 0;
  for (let record = 0; record < count; record++) {
    const duration = ticks[BLOCK_EVENTS + record] / ticksPerMs;
    const sinceStart = (ticks[record] - startTicks) / ticksPerMs + duration;
    ends[(first + record) | 0] = startMs + sinceStart;
    durations[(first + record) | 0] = duration > 0 ? duration : 0;
    if (sinceStart > -MAX_EARLY_MS && sinceStart < latestMs && duration > MIN_DURATION_MS && duration < MAX_DURATION_MS)
      continue;
    recordLayouts[record] = UNUSED;
    impossible++;
  }
  return impossible;
}
