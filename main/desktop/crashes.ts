/** A process that has run for this long since it came back is taken to be well again. */
const HEALTHY_MS = 60_000;
const MOST_IN_A_ROW = 3;

/** Tells a crash loop from a rare crash. */
export class Crashes {
  inARow = 0;
  private backSince = Infinity;

  get looping(): boolean {
    return this.inARow >= MOST_IN_A_ROW;
  }

  add(): void {
    this.inARow = performance.now() - this.backSince > HEALTHY_MS ? 1 : this.inARow + 1;
    this.backSince = Infinity;
  }

  /** Until this is called, a crash counts as the next in a row however late it comes. */
  cameBack(): void {
    this.backSince = performance.now();
  }
}
