import { InputError } from '../../app/errors';
import { formatBytes } from '../../app/format';
import { FREELY_UNPACKED_BYTES, MAX_UNPACK_RATIO, MAX_UNPACKED_NULS } from '../../app/limits';

export interface Unpacked {
  chunk: Uint8Array;
  /** Where it ends in the unpacked file. */
  end: number;
  /** How much of the packed file is used by then. */
  packedEnd: number;
}

/** Passes one file's chunks on, or throws. Bytes that are read again count once. */
export type UnpackGuard = (pieces: AsyncIterable<Unpacked>) => AsyncIterable<Uint8Array>;

/** Stops what unpacks without end. All that is opened together shares one, so many small archives are no way round it. */
export class UnpackBudget {
  private packed = 0;
  private unpacked = 0;
  private nuls = 0;

  /** A file that `isNested` in an archive has had its allowance there. */
  guard(name: string, isNested = false): UnpackGuard {
    const counted = { end: 0, packedEnd: 0 };
    return (pieces) => this.guarded(pieces, name, isNested, counted);
  }

  /** While the ratio is suspect, chunks are held back: unpacking them takes far less time than reading them as lines. */
  private async *guarded(
    pieces: AsyncIterable<Unpacked>,
    name: string,
    isNested: boolean,
    counted: Omit<Unpacked, 'chunk'>,
  ): AsyncGenerator<Uint8Array> {
    const held: Uint8Array[] = [];
    for await (const { chunk, end, packedEnd } of pieces) {
      const bytes = Math.max(0, end - counted.end);
      const isNulRun = held.length === 0 && isAllNul(chunk);
      if (isNulRun) this.nuls += bytes;
      else this.unpacked += bytes;
      if (!isNested) this.packed += Math.max(0, packedEnd - counted.packedEnd);
      counted.end += bytes;
      counted.packedEnd = Math.max(packedEnd, counted.packedEnd);

      if (this.nuls > MAX_UNPACKED_NULS)
        throw new InputError(name, `unpacks to more than ${formatBytes(MAX_UNPACKED_NULS)} of NUL bytes`);
      const isSuspect = bytes > 0 && !isNulRun && this.unpacked > MAX_UNPACK_RATIO * this.packed;
      if (isSuspect && this.unpacked > FREELY_UNPACKED_BYTES)
        throw new InputError(
          name,
          `unpacks to more than ${MAX_UNPACK_RATIO} times its size, far beyond any log. If you trust it, unpack it first`,
        );
      held.push(chunk);
      if (!isSuspect) yield* held.splice(0);
    }
    yield* held;
  }
}

function isAllNul(chunk: Uint8Array): boolean {
  return chunk[0] === 0 && Buffer.compare(chunk.subarray(1), chunk.subarray(0, -1)) === 0;
}
