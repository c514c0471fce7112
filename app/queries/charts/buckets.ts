import type { Range } from '../../model/time';

/** A range cut into equal parts. */
export class Buckets {
  private readonly perUnit: number;

  constructor(
    readonly range: Range,
    readonly count: number,
  ) {
    this.perUnit = count / (range.to - range.from || 1);
  }

  /** A time outside the range falls in the nearest bucket. */
  indexOf(time: number): number {
    const index = (time - this.range.from) * this.perUnit;
    return index > 0 ? Math.min(Math.floor(index), this.count - 1) : 0;
  }

  startOf(index: number): number {
    return this.range.from + index / this.perUnit;
  }

  /** Those of the buckets that a stretch of time falls in. */
  covering({ from, to }: Range): Buckets {
    const [first, next] = [this.indexOf(from), this.indexOf(to) + 1];
    return new Buckets({ from: this.startOf(first), to: this.startOf(next) }, next - first);
  }

  unknownValues(): Float32Array {
    return new Float32Array(this.count).fill(NaN);
  }
}

/** The largest value in each bucket, at its own time. */
export class Peaks {
  private readonly times: Float64Array;
  private readonly values: Float64Array;

  constructor(private readonly buckets: Buckets) {
    this.times = new Float64Array(buckets.count);
    this.values = new Float64Array(buckets.count).fill(-1);
  }

  add(time: number, value: number): void {
    const bucket = this.buckets.indexOf(time);
    if (!(value > this.values[bucket])) return;
    this.values[bucket] = value;
    this.times[bucket] = time;
  }

  /** Time, value, time, value... */
  points(): number[] {
    const points: number[] = [];
    this.values.forEach((value, bucket) => {
      if (value >= 0) points.push(this.times[bucket], value);
    });
    return points;
  }
}
