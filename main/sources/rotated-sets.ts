import { basename, dirname, join } from 'node:path';
import { entryOf } from '../../app/maps';
import { emptyStamp } from '../../app/model/time';
import { binaryFormatOf, MAGIC_BYTES } from '../../app/readers/file-router';
import {
  hasWallClock,
  inRotationOrder,
  PositionFinder,
  rotationNumber,
  rotationStem,
  type FileExtent,
} from '../../app/readers/rotation';
import { beginsLine, finishesLine, PROBE_BYTES } from './cut-lines';
import { DiskFile } from './disk-file';
import { headOf, type EvidenceFile } from './evidence';
import { JoinedFile } from './joined-file';

/** A log with the files rotated out of it, oldest first. */
export interface RotatedSet {
  name: string;
  files: EvidenceFile[];
}

/** A file and its full path, or its path inside an archive after the archive's own. */
export interface Located {
  location: string;
  file: EvidenceFile;
}

/** GC lines among a service's own output can be far apart. */
const TAIL_BYTES = 1 << 20;
const OPENING_LENGTH = 4000;

export async function groupRotated(files: readonly Located[]): Promise<RotatedSet[]> {
  const groups = new Map<string, EvidenceFile[]>();
  for (const { location, file } of files) {
    // The chunks of a recording's repository are named by date, and belong together by their folder.
    const format = binaryFormatOf(await headOf(file, MAGIC_BYTES));
    const stem = format?.spansFiles ? join(dirname(location), `*.${format.name}`) : rotationStem(location);
    entryOf(groups, stem, () => []).push(file);
  }
  const sets: RotatedSet[] = [];
  for (const [stem, group] of groups) {
    const isNumbered = group[0] instanceof JoinedFile && rotationNumber(group[0].name) >= 0;
    sets.push({
      name: basename(group.length > 1 || isNumbered ? stem : group[0].name),
      files: await joinCutLines(await oldestFirst(group, (file) => file)),
    });
  }
  return sets;
}

/** Makes one file of those that a line runs through. */
async function joinCutLines(files: readonly EvidenceFile[]): Promise<EvidenceFile[]> {
  const joined: EvidenceFile[][] = [];
  for (const [index, file] of files.entries()) {
    if (index > 0 && (await sharesLine(files[index - 1], file))) joined[joined.length - 1].push(file);
    else joined.push([file]);
  }
  return joined.map((parts) => (parts.length > 1 ? new JoinedFile(parts) : parts[0]));
}

async function sharesLine(earlier: EvidenceFile, file: EvidenceFile): Promise<boolean> {
  // Across a file that is missing, the halves of two lines would make a record that never was.
  const isApart = Math.abs(rotationNumber(earlier.name) - rotationNumber(file.name)) > 1;
  if (isApart || earlier instanceof JoinedFile || file instanceof JoinedFile) return false;
  const heads = [await headOf(earlier, PROBE_BYTES), await headOf(file, PROBE_BYTES)];
  if (heads.some(binaryFormatOf)) return false;
  const [earlierOpening, opening] = heads.map((head) => head.toString('latin1'));
  if (!(earlier instanceof DiskFile) && beginsLine(earlierOpening, opening)) return false;
  const closing = (await lastBytesOf(earlier, PROBE_BYTES)).toString('latin1');
  return finishesLine({ opening: earlierOpening, closing }, opening);
}

export async function oldestFirst<Item>(items: readonly Item[], fileOf: (item: Item) => EvidenceFile): Promise<Item[]> {
  if (items.length < 2) return [...items];
  const extents: (FileExtent & { item: Item })[] = [];
  for (const item of items) extents.push({ item, ...(await extentOf(fileOf(item))) });
  return inRotationOrder(extents).map(({ item }) => item);
}

async function extentOf(file: EvidenceFile): Promise<FileExtent> {
  const firstBytes = await headOf(file, PROBE_BYTES);
  const wall = binaryFormatOf(firstBytes)?.startOf(firstBytes);
  if (wall !== undefined)
    return {
      first: { ...emptyStamp(), wall, gcId: 0, startsVm: false },
      last: null,
      modifiedAt: file.modifiedAt,
      name: file.name,
    };

  const head = new PositionFinder();
  search: for await (const chunk of file.read()) {
    for (let at = 0; at < chunk.length; at += PROBE_BYTES) {
      head.push(chunk.subarray(at, at + PROBE_BYTES));
      if (head.isPlaced) break search;
    }
  }
  const extent = { first: head.first, modifiedAt: file.modifiedAt, storedBytes: file.storedBytes, name: file.name };
  if (!head.first || hasWallClock(head)) return extent;

  const lastBytes = await lastBytesOf(file, TAIL_BYTES);
  const decode = (bytes: Buffer): string => new TextDecoder(head.encoding ?? 'utf-8').decode(bytes);
  const last = lastPositionIn(lastBytes.subarray(-PROBE_BYTES), head) ?? lastPositionIn(lastBytes, head) ?? head.last;
  return { ...extent, last, opening: decode(firstBytes).slice(0, OPENING_LENGTH), closing: decode(lastBytes) };
}

async function lastBytesOf(file: EvidenceFile, length: number): Promise<Buffer> {
  // Even offsets keep UTF-16 aligned. What cannot seek is unpacked to its end.
  const start = file instanceof DiskFile ? Math.max(0, file.storedBytes - (file.storedBytes % 2) - length) : 0;
  const chunks: Uint8Array[] = [];
  let kept = 0;
  for await (const chunk of file.read(start)) {
    chunks.push(chunk);
    for (kept += chunk.length; kept - chunks[0].length >= length; chunks.shift()) kept -= chunks[0].length;
  }
  return Buffer.concat(chunks).subarray(-length);
}

function lastPositionIn(bytes: Buffer, { encoding }: PositionFinder): FileExtent['last'] {
  const finder = new PositionFinder(encoding);
  finder.push(bytes);
  return finder.last;
}
