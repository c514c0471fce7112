import { blockCells, picks } from './block';

/** The code of a key whose events are not used. */
export const REFUSED = -1;

const SLOTS = 1024;

/**
 * Replaces one field's keys, which are those of constants or the offsets of strings, by small numbers.
 * What a code stands for can then be worked out once, and looked up in an array.
 */
export class FieldCodes {
  /** In the order in which the keys came. */
  readonly byKey = new Map<number, number>();
  /** These spare a flood of events the map's hashing. */
  private readonly recentKeys = new Float64Array(SLOTS).fill(NaN);
  private readonly recentCodes = new Int32Array(SLOTS);

  /** `keys` is by code, and is shared by all fields of a batch. */
  constructor(
    private readonly keys: number[],
    private readonly isUsed?: (key: number) => boolean,
  ) {}

  /** In a column of the block. */
  encode(from: number, to: number, column: number): void {
    const { recentKeys, recentCodes } = this;
    for (let pick = from; (pick = encodeRecent(pick, to, column, recentKeys, recentCodes)) < to; pick++) {
      const cell = column + picks[pick];
      const key = blockCells[cell];
      recentKeys[key & (SLOTS - 1)] = key;
      blockCells[cell] = recentCodes[key & (SLOTS - 1)] = this.byKey.get(key) ?? this.add(key);
    }
  }

  private add(key: number): number {
    const code = this.isUsed?.(key) === false ? REFUSED : this.keys.push(key) - 1;
    this.byKey.set(key, code);
    return code;
  }
}

/** Returns the pick whose key is not among the recent ones, or `to`. */
function encodeRecent(from: number, to: number, column: number, keys: Float64Array, codes: Int32Array): number {
  for (let pick = from; pick < to; pick++) {
    const cell = column + picks[pick];
    const slot = blockCells[cell] & (SLOTS - 1);
    if (keys[slot] !== blockCells[cell]) return pick;
    blockCells[cell] = codes[slot];
  }
  return to;
}
