// A line or two without a stamp or a duration recur by chance.
const FIGURE = /\d[.,]\d{3}/;
const CONVINCING_LINES = 4;

/**
 * Finds the lines at the start of a file that the file before it ended with, so that no reader sees
 * part of a record twice. It holds lines back until it knows, which is mostly at the first.
 */
export class Overlap {
  /** The file's lines so far, while they could still be the overlap. */
  readonly held: string[] = [];
  private earlier: string[] | null = null;
  /** Where in `earlier` the held lines could begin. */
  private starts: number[] = [];

  constructor(private readonly earlierText: string) {}

  /** `repeated`: all held lines are the overlap. `new`: none is. `open`: the next line will tell more. */
  add(line: string): 'repeated' | 'new' | 'open' {
    const offset = this.held.push(line) - 1;
    const text = line.trimEnd();
    if (!this.earlier) {
      if (!this.earlierText.includes(text)) return 'new';
      this.earlier = this.earlierText
        .replace(/\n$/, '')
        .split('\n')
        .map((line) => line.trimEnd());
      this.starts = [...this.earlier.keys()];
    }
    const { earlier } = this;
    this.starts = this.starts.filter((start) => earlier[start + offset] === text);
    if (this.starts.length === 0) return 'new';
    if (this.starts[0] + offset < earlier.length - 1) return 'open';
    return this.isConvincing ? 'repeated' : 'new';
  }

  /** Whether the held lines are telling enough to be a repeat when the file ends among them. */
  get isConvincing(): boolean {
    return this.held.filter(Boolean).length >= CONVINCING_LINES || this.held.some((line) => FIGURE.test(line));
  }
}
