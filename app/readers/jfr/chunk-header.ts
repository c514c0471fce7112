import { Damage } from './cursor';

export const MAGIC = [0x46, 0x4c, 0x52, 0] as const;
export const HEADER_BYTES = 68;

/** Our own addition to the format, for live chunks: "FLR+", the rest of a header, and an offset. */
export const CONTINUATION_MARK = 0x2b;
export const CONTINUATION_BYTES = HEADER_BYTES + 8;

/** Where each field lies. */
export const HeaderField = {
  major: 4,
  minor: 6,
  size: 8,
  checkpoint: 16,
  metadata: 24,
  startNanos: 32,
  durationNanos: 40,
  startTicks: 48,
  ticksPerSecond: 56,
  state: 64,
} as const;

const FINISHED = 0;
const BEING_REWRITTEN = 255;
/** A JVM starts a new chunk after 12 MB, or some tens in a flood of events. */
const MAX_CHUNK_BYTES = 2 ** 30;
const YEAR_2200_MS = Date.UTC(2200, 0);

export interface ChunkHeader {
  /** Equal for every copy of one chunk, however much of it was written. */
  id: string;
  /** With the header. Of an unfinished chunk, as far as it was flushed. */
  size: number;
  finished: boolean;
  /** False before the first flush, when there is nothing to read. */
  flushed: boolean;
  /** The JVM was changing the header: read it again. */
  torn: boolean;
  /** Whether it has a format from before JDK 14. */
  isOldFormat: boolean;
  lastCheckpoint: number;
  metadata: number;
  /** Epoch milliseconds. */
  startMs: number;
  durationMs: number;
  startTicks: number;
  ticksPerMs: number;
}

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

export function longAt(bytes: Uint8Array, offset: number): number {
  return Number(viewOf(bytes).getBigInt64(offset));
}

export function setLongAt(bytes: Uint8Array, offset: number, value: number): void {
  viewOf(bytes).setBigInt64(offset, BigInt(value));
}

/** Null unless the bytes begin with a sound header. */
export function parseChunkHeader(bytes: Uint8Array): ChunkHeader | null {
  if (bytes.length < HEADER_BYTES || MAGIC.some((byte, index) => bytes[index] !== byte)) return null;
  try {
    return readHeader(bytes);
  } catch (error) {
    if (error instanceof Damage) return null;
    throw error;
  }
}

/** Throws `Damage`. The magic is the caller's to check. */
export function readHeader(bytes: Uint8Array): ChunkHeader {
  const view = viewOf(bytes);
  const major = view.getUint16(HeaderField.major);
  if (major === 0) throw new Damage('it has the format of Oracle JDK 7 and 8, which is not supported');
  if (major > 2) throw new Damage(`its format version ${major} is unknown`);

  const startNanos = view.getBigInt64(HeaderField.startNanos);
  const metadata = longAt(bytes, HeaderField.metadata);
  const header: ChunkHeader = {
    id: `${startNanos} ${view.getBigInt64(HeaderField.startTicks)}`,
    size: longAt(bytes, HeaderField.size),
    finished: bytes[HeaderField.state] === FINISHED && metadata !== 0,
    flushed: metadata !== 0,
    torn: bytes[HeaderField.state] === BEING_REWRITTEN,
    isOldFormat: view.getUint16(HeaderField.minor) === 0,
    lastCheckpoint: longAt(bytes, HeaderField.checkpoint),
    metadata,
    startMs: Number(startNanos / 1000n) / 1000,
    durationMs: Math.max(0, longAt(bytes, HeaderField.durationNanos) / 1e6),
    startTicks: longAt(bytes, HeaderField.startTicks),
    ticksPerMs: longAt(bytes, HeaderField.ticksPerSecond) / 1000,
  };
  if (header.flushed) checkHeader(header);
  return header;
}

function checkHeader({ size, metadata, lastCheckpoint, startMs, durationMs, ticksPerMs }: ChunkHeader): void {
  const isInside = (offset: number): boolean => offset >= HEADER_BYTES && offset < size;
  if (size > MAX_CHUNK_BYTES) throw new Damage('a chunk is larger than the limit of 1 GiB');
  if (!isInside(metadata) || !isInside(lastCheckpoint)) throw new Damage('a header points outside its chunk');
  if (startMs < 0 || startMs + durationMs > YEAR_2200_MS || ticksPerMs < 1)
    throw new Damage('a header has an impossible clock');
}

/**
 * Lets a stream carry only what a live chunk gained. After the chunk up to `sent` bytes, send this
 * and then its bytes from `sent` to the size in `header`, which is the chunk's newest.
 */
export function continuationOf(header: Uint8Array, sent: number): Uint8Array {
  const bytes = new Uint8Array(CONTINUATION_BYTES);
  bytes.set(header.subarray(0, HEADER_BYTES));
  bytes[MAGIC.length - 1] = CONTINUATION_MARK;
  setLongAt(bytes, HEADER_BYTES, sent);
  return bytes;
}
