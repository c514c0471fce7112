import type { Cursor } from './cursor';

/** Records are read in blocks, for the reason that `inBlocks` gives. A record takes at least two bytes. */
const BLOCK_BYTES = 8192;
export const MAX_BLOCK_RECORDS = BLOCK_BYTES / 2;

/** The used records of the latest block. V8 compiles a constant array's address and length into the loops. */
export const recordOffsets = new Int32Array(MAX_BLOCK_RECORDS);
export const fieldOffsets = new Int32Array(MAX_BLOCK_RECORDS);
export const recordEnds = new Int32Array(MAX_BLOCK_RECORDS);
export const recordLayouts = new Uint16Array(MAX_BLOCK_RECORDS);

/**
 * Moves the cursor past a block of records, lists the used ones, and returns how many those are.
 * `layoutNumbers` is by type id: one more than the index of the type's layout, or 0 for an unused type.
 */
export function findUsedRecords(cursor: Cursor, chunkSize: number, layoutNumbers: Uint16Array): number {
  const { bytes } = cursor;
  const until = Math.min(chunkSize, cursor.at + BLOCK_BYTES) | 0;
  let count = 0;
  let end = cursor.at | 0;
  while (end < until) {
    const offset = end;
    // A short cut for nearly all records: a size of one byte, or of one padded to four, and a type id of one or two.
    const isPadded = bytes[offset] >= 0x80 && bytes[offset + 1] === 0x80 && bytes[offset + 2] === 0x80;
    let at = isPadded ? offset + 3 : offset;
    const isShort = isPadded ? bytes[at] === 0 : bytes[at] < 0x80;
    let typeId = bytes[at + 1];
    at += 2;
    if (typeId >= 0x80) typeId += (bytes[at++] - 1) << 7;
    end = offset + (bytes[offset] & 0x7f);
    if (!(isShort && typeId < 0x4000 && end >= at && end <= chunkSize)) {
      cursor.at = offset;
      const anyId = cursor.enterRecord(chunkSize);
      typeId = anyId >= 0 && anyId < layoutNumbers.length ? anyId | 0 : 0;
      at = cursor.at | 0;
      end = cursor.end | 0;
    }
    if (typeId >= layoutNumbers.length || layoutNumbers[typeId] === 0) continue;
    recordOffsets[count] = offset;
    fieldOffsets[count] = at;
    recordEnds[count] = end;
    recordLayouts[count++] = layoutNumbers[typeId] - 1;
  }
  cursor.at = end;
  return count;
}
