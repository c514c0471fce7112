import { readOwnedFile } from './guarded-files';

/** The counters that HotSpot publishes in `hsperfdata_<user>/<pid>`, by name. */
export type PerfData = ReadonlyMap<string, string | number>;

const MAGIC = 0xcafec0c0;
/** HotSpot's upper limit for PerfDataMemorySize. */
const MAX_BYTES = 2 * 1024 * 1024;
const PROLOGUE_BYTES = 32;
const ENTRY_HEADER_BYTES = 20;
const LONG_TYPE = 'J'.charCodeAt(0);

export async function readPerfData(path: string, uid?: number): Promise<PerfData | null> {
  const bytes = await readOwnedFile(path, MAX_BYTES, uid);
  return bytes && parsePerfData(bytes);
}

/** The layout is that of HotSpot's perfMemory.hpp. A file that is still being filled gives the entries so far. */
function parsePerfData(bytes: Buffer): PerfData | null {
  if (bytes.length < PROLOGUE_BYTES || bytes.readUInt32BE(0) !== MAGIC) return null;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const littleEndian = bytes[4] === 1;
  const wordAt = (offset: number): number => view.getUint32(offset, littleEndian);

  const counters = new Map<string, string | number>();
  let start = wordAt(24);
  for (let left = wordAt(28); left > 0 && start + ENTRY_HEADER_BYTES <= bytes.length; left--) {
    const end = start + wordAt(start);
    if (end < start + ENTRY_HEADER_BYTES || end > bytes.length) break;
    const textAt = (offset: number): string => bytes.toString('utf8', offset, end).split('\0', 1)[0];
    const name = textAt(start + wordAt(start + 4));
    const valueAt = start + wordAt(start + 16);
    if (bytes[start + 12] !== LONG_TYPE) counters.set(name, textAt(valueAt));
    else if (valueAt + 8 <= end) counters.set(name, Number(view.getBigInt64(valueAt, littleEndian)));
    start = end;
  }
  return counters;
}

export function textCounter(perfData: PerfData | null, name: string): string | null {
  const value = perfData?.get(name);
  return typeof value === 'string' && value !== '' ? value : null;
}
