import { InputError } from '../../app/errors';
import { formatBytes } from '../../app/format';
import { FREELY_UNPACKED_BYTES, MAX_UNPACK_RATIO, MAX_UNPACKED_NULS } from '../../app/limits';

/** Takes a file's unpacked chunks in order, each with where it ends and how much of the packed file is used by then. */
export type UnpackMeter = (chunk: Uint8Array, end: number, packedEnd: number) => void;

/** Stops what unpacks without end. All that is opened together shares one, so many small archives are no way round it. */
export class UnpackBudget {
  private packed = 0;
  private unpacked = 0;
  private nuls = 0;

  /** Bytes that are read again count once. */
  meter(name: string): UnpackMeter {
    let [counted, packedCounted] = [0, 0];
    return (chunk, end, packedEnd) => {
      if (end <= counted) return;
      this.packed += Math.max(0, packedEnd - packedCounted);
      if (isAllNul(chunk)) this.nuls += end - counted;
      else this.unpacked += end - counted;
      [counted, packedCounted] = [end, Math.max(packedEnd, packedCounted)];

      if (this.nuls > MAX_UNPACKED_NULS)
        throw new InputError(name, `unpacks to more than ${formatBytes(MAX_UNPACKED_NULS)} of NUL bytes`);
      if (this.unpacked > Math.max(FREELY_UNPACKED_BYTES, MAX_UNPACK_RATIO * this.packed))
        throw new InputError(
          name,
          `unpacks to more than ${MAX_UNPACK_RATIO} times its size, far beyond any log. If you trust it, unpack it first`,
        );
    };
  }
}

function isAllNul(chunk: Uint8Array): boolean {
  return chunk[0] === 0 && Buffer.compare(chunk.subarray(1), chunk.subarray(0, -1)) === 0;
}
