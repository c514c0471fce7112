import { larger } from './numbers';

/** A weighted mean and a maximum of the values that are known. */
export class Average {
  max = NaN;
  private sum = 0;
  private weight = 0;

  get mean(): number {
    return this.sum / this.weight;
  }

  add(value: number, weight: number): void {
    if (Number.isNaN(value)) return;
    this.sum += value * weight;
    this.weight += weight;
    this.max = larger(this.max, value);
  }

  merge(other: Average): void {
    this.sum += other.sum;
    this.weight += other.weight;
    this.max = larger(this.max, other.max);
  }
}
