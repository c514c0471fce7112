const SLOTS = 512;

/** Remembers a number for each key. A table of recent keys spares a flood of events the map's hashing. */
export class KeyCache {
  private readonly recentKeys = new Float64Array(SLOTS).fill(NaN);
  private readonly recentValues = new Int32Array(SLOTS);
  private readonly all = new Map<number, number>();

  constructor(private readonly compute: (key: number) => number) {}

  /** For the key in `cells[index]`. A large key that is passed by itself would be allocated on the heap. */
  at(cells: Float64Array, index: number): number {
    const slot = cells[index] & (SLOTS - 1);
    return this.recentKeys[slot] === cells[index] ? this.recentValues[slot] : this.load(cells[index], slot);
  }

  private load(key: number, slot: number): number {
    let value = this.all.get(key);
    if (value === undefined) this.all.set(key, (value = this.compute(key)));
    this.recentKeys[slot] = key;
    this.recentValues[slot] = value;
    return value;
  }
}
