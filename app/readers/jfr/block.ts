// Events are decoded a block at a time, and within it one field of one layout at a time. Each loop here is so small
// that V8 compiles it within milliseconds, and compiles the address and length of these constant arrays into it.
import { readVarint, StringTag, type Cursor } from './cursor';

export const BLOCK_EVENTS = 4096;
export const MAX_LAYOUTS = 255;
/** In place of a layout, for a record that is not used. */
export const UNUSED = MAX_LAYOUTS;
export const MAX_FIELDS = 4;

/** Where each column begins in `blockCells`. Times are in ticks, and the fields follow `Layout.paths`. */
export const UNREAD_COLUMN = 0;
export const START_COLUMN = BLOCK_EVENTS;
export const DURATION_COLUMN = 2 * BLOCK_EVENTS;
export const FIELD_COLUMNS = 3 * BLOCK_EVENTS;

export function columnOf(field: number): number {
  return FIELD_COLUMNS + field * BLOCK_EVENTS;
}

// By the record's number in the block.
export const blockCells = new Float64Array(columnOf(MAX_FIELDS));
export const recordLayouts = new Uint8Array(BLOCK_EVENTS);
export const recordOffsets = new Int32Array(BLOCK_EVENTS);
const recordEnds = new Int32Array(BLOCK_EVENTS);
/** Of the record's next field. */
const places = new Int32Array(BLOCK_EVENTS);

/** The numbers of the records, by layout: from `layout * BLOCK_EVENTS` up to `pickEnds[layout]`. */
export const picks = new Uint16Array(MAX_LAYOUTS * BLOCK_EVENTS);
export const pickEnds = new Int32Array(MAX_LAYOUTS);

/** Which records `findRecords` looks for. */
export interface Wanted {
  /** By type id, or `UNUSED`. */
  layouts: Uint8Array;
  /** At `layout * 256 + byte`, 1 if the layout's records are not used where they end in a text with this last byte. */
  unusedEndings: Uint8Array;
}

/** Moves the cursor past the records of a new block, and returns how many of them are wanted. */
export function beginBlock(cursor: Cursor, chunkSize: number, wanted: Wanted, layoutCount: number): number {
  for (let layout = 0; layout < layoutCount; layout++) pickEnds[layout] = layout * BLOCK_EVENTS;
  const count = findRecords(cursor, chunkSize, wanted.layouts, wanted.unusedEndings);
  for (let column = DURATION_COLUMN; column < blockCells.length; column += BLOCK_EVENTS)
    blockCells.fill(0, column, column + count);
  return count;
}

function findRecords(cursor: Cursor, chunkSize: number, layouts: Uint8Array, unusedEndings: Uint8Array): number {
  const { bytes } = cursor;
  let count = 0;
  let end = cursor.at | 0;
  while (end < chunkSize && count < BLOCK_EVENTS) {
    const offset = end;
    // A short cut for nearly all records: a size of one byte, or of one padded to four, and a type id of one or two.
    let size = bytes[offset];
    let at = (offset + 1) | 0;
    if (size >= 0x80) {
      size = bytes[at] === 0x80 && bytes[at + 1] === 0x80 && bytes[at + 2] === 0 ? size & 0x7f : 0;
      at = (at + 3) | 0;
    }
    let typeId = bytes[at++];
    if (typeId >= 0x80) typeId += (bytes[at++] - 1) << 7;
    end = (offset + size) | 0;
    if (!(end >= at && end <= chunkSize && typeId < 0x4000)) {
      cursor.at = offset;
      const anyId = cursor.enterRecord(chunkSize);
      typeId = anyId >= 0 && anyId < layouts.length ? anyId | 0 : 0;
      at = cursor.at | 0;
      end = cursor.end | 0;
    }
    if (typeId >= layouts.length) continue;
    const layout = layouts[typeId];
    if (layout === UNUSED) continue;
    // Most of a service's events are phases of workers that we do not use, and this spares reading them.
    // The last byte of a string's key, unlike that of its letters, follows a tag or a marked byte.
    const lastButOne = bytes[end - 2];
    const mayBeKey = lastButOne <= StringTag.latin1 || lastButOne >= 0x80;
    if (unusedEndings[(layout << 8) | bytes[end - 1]] === 1 && !mayBeKey) continue;
    recordOffsets[count] = offset;
    places[count] = at;
    recordEnds[count] = end;
    recordLayouts[count] = layout;
    picks[pickEnds[layout]++] = count++;
  }
  cursor.at = end;
  return count;
}

/** Reads the next field of the picked records. */
export function readVarints(bytes: Uint8Array, from: number, to: number, column: number): void {
  for (let pick = from; pick < to; pick++) {
    const record = picks[pick];
    places[record] = readVarint(bytes, places[record], blockCells, column + record);
  }
}

// For the reason given in `cursor.ts`, V8 sees each branch run now.
for (let round = 0; round < 2; round++) readVarints(new Uint8Array(9 * 32).fill(0xc0), 0, 16, UNREAD_COLUMN);

/** For any other field. The operands of the steps are columns. */
export function followSteps(cursor: Cursor, from: number, to: number, steps: Int32Array): void {
  for (let pick = from; pick < to; pick++) {
    const record = picks[pick];
    cursor.at = places[record];
    cursor.end = recordEnds[record];
    cursor.follow(steps, blockCells, record);
    places[record] = cursor.at;
  }
}

export function fillColumn(from: number, to: number, column: number, cell: number): void {
  for (let pick = from; pick < to; pick++) blockCells[column + picks[pick]] = cell;
}

/** Whether each picked record has so many bytes left. */
export function haveLeft(from: number, to: number, least: number, most: number): boolean {
  for (let pick = from; pick < to; pick++) {
    const left = recordEnds[picks[pick]] - places[picks[pick]];
    if (left < least || left > most) return false;
  }
  return true;
}

/** Drops the picked records whose cell is negative, and returns where the picks end now. */
export function dropNegative(from: number, to: number, column: number): number {
  let kept = from;
  for (let pick = from; pick < to; pick++) {
    const record = picks[pick];
    if (blockCells[column + record] < 0) recordLayouts[record] = UNUSED;
    else picks[kept++] = record;
  }
  return kept;
}
