const SLOTS = 1024;

/** Remembers a number for each key. A table of recent keys spares a flood of events the map's hashing. */
export class KeyCache {
  private readonly recentKeys = new Float64Array(SLOTS).fill(NaN);
  private readonly recentValues = new Int32Array(SLOTS);
  private readonly all = new Map<number, number>();

  constructor(private readonly compute: (key: number) => number) {}

  get(key: number): number {
    const slot = key & (SLOTS - 1);
    return this.recentKeys[slot] === key ? this.recentValues[slot] : this.load(key, slot);
  }

  private load(key: number, slot: number): number {
    const value = this.all.get(key) ?? this.compute(key);
    this.all.set(key, value);
    this.recentKeys[slot] = key;
    this.recentValues[slot] = value;
    return value;
  }
}
