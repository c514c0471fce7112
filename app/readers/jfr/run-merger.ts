import { inBlocks } from '../../model/table';

/**
 * Fills `order` with the indexes of the first `length` keys, by key. Equal keys keep their order. Each thread's events
 * come in order, and few threads write at any one moment, so merging their runs takes far less work than sorting.
 */
export function orderByKey(keys: Float64Array, length: number, order: Int32Array): void {
  if (length === 0) return;
  // Until the merger has copied them, `order` holds where the runs begin.
  let runs = 1;
  order[0] = 0;
  inBlocks({ from: 1, to: length }, (from, to) => (runs = findRuns(keys, from, to, order, runs)));
  const merger = new RunMerger(keys, order.subarray(0, runs), length);
  inBlocks({ from: 0, to: length }, (from, to) => merger.take(order, from, to));
}

function findRuns(keys: Float64Array, from: number, to: number, starts: Int32Array, runs: number): number {
  for (let index = from; index < to; index++) {
    starts[runs] = index;
    runs = (runs + (keys[index] < keys[index - 1] ? 1 : 0)) | 0;
  }
  return runs;
}

class RunMerger {
  /** A heap of the runs, by their next key: that key, its index, and the index after the run. */
  private readonly keys: Float64Array;
  private readonly nexts: Int32Array;
  private readonly limits: Int32Array;
  private size: number;

  constructor(
    private readonly cells: Float64Array,
    starts: Int32Array,
    length: number,
  ) {
    this.size = starts.length;
    this.nexts = new Int32Array(this.size + 1).fill(length);
    this.nexts.set(starts);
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
