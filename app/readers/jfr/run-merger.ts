/**
 * Merges ascending runs of keys. Each thread's events come in order, and few threads write at any one
 * moment, so this takes far less work than sorting. Equal keys keep their order.
 */
export class RunMerger {
  /** A heap of the runs, by their next key: that key, its index, and the index after the run. */
  private readonly keys: Float64Array;
  private readonly nexts: Int32Array;
  private readonly limits: Int32Array;
  private size: number;

  /** `bounds` has each run's first index, and then the count of all. */
  constructor(
    private readonly cells: Float64Array,
    bounds: Int32Array,
  ) {
    this.size = bounds.length - 1;
    this.nexts = new Int32Array(bounds);
    this.limits = this.nexts.slice(1);
    // The cells after the heap stand for missing children.
    this.keys = new Float64Array(this.size + 2).fill(Infinity);
    for (let run = this.size - 1; run >= 0; run--) this.sink(run, this.nexts[run], this.limits[run]);
  }

  /** Writes the next indexes into `order`, from rank `from` up to `to`. */
  take(order: Int32Array, from: number, to: number): void {
    const { cells, keys, nexts, limits } = this;
    for (let rank = from; rank < to;) {
      const rival = keys[1] < keys[2] ? keys[1] : keys[2];
      let next = nexts[0];
      let limit = limits[0];
      const reach = Math.min(limit, next + to - rank);
      // Mostly a run has its time to itself, and then its keys need no look.
      const isAlone = cells[reach - 1] < rival;
      do order[rank++] = next++;
      while (next < reach && (isAlone || cells[next] < rival));
      if (next === limit) {
        const last = --this.size;
        next = nexts[last];
        limit = limits[last];
        keys[last] = Infinity;
      }
      this.sink(0, next, limit);
    }
  }

  /** Puts a run at this place of the heap, or below it. */
  private sink(place: number, next: number, limit: number): void {
    const { keys, nexts, limits, size } = this;
    const key = this.cells[next];
    for (let child = 2 * place + 1; child < size; child = 2 * place + 1) {
      child += isBefore(keys[child + 1], nexts[child + 1], keys[child], nexts[child]) ? 1 : 0;
      if (isBefore(key, next, keys[child], nexts[child])) break;
      keys[place] = keys[child];
      nexts[place] = nexts[child];
      limits[place] = limits[child];
      place = child;
    }
    keys[place] = key;
    nexts[place] = next;
    limits[place] = limit;
  }
}

function isBefore(key: number, index: number, otherKey: number, otherIndex: number): boolean {
  return index < otherIndex ? key <= otherKey : key < otherKey;
}
