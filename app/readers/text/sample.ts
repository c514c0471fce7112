import { NO_SLOT } from './numbers';

/** Digits with an optional fraction after a dot or a comma, and no sign. An address such as `0x7f3c` is one too. */
export const NUMBER = /0+x[\da-f]+|\d+(?:[.,]\d+)?/g;

/** The first line seen of a shape. */
export class Sample {
  /** Numbers that are part of a name ("Phase 1"), so that another value is another shape. */
  readonly pinnedSlots: number[] = [];

  constructor(public text: string) {}

  /** Hides a beginning from the patterns. It must have no digits, so that the numbers keep their slots. */
  without(beginning: RegExp): this {
    this.text = this.text.replace(beginning, '');
    return this;
  }

  /** Matches a pattern with the `d` flag and named groups. */
  match(pattern: RegExp): Match | null {
    const result = pattern.exec(this.text);
    return result && new Match(this, result);
  }

  /** The index in `numbers` of the first number at or after a character. */
  slotAt(index: number): number {
    return this.text.slice(0, index).match(NUMBER)?.length ?? 0;
  }
}

export class Match {
  constructor(
    private readonly sample: Sample,
    private readonly result: RegExpExecArray,
  ) {}

  /** The index in `numbers` of the group's first number, or `NO_SLOT` if it did not match. */
  slot(group: string): number {
    const span = this.result.indices?.groups?.[group];
    return span ? this.sample.slotAt(span[0]) : NO_SLOT;
  }

  /** The group's text in the sample. In other lines of the shape, its numbers differ. */
  peek(group: string): string {
    return this.result.groups?.[group] ?? '';
  }

  /** The group's text, which is the same in every line that gets this plan; '' if it did not match. */
  text(group: string): string {
    const span = this.result.indices?.groups?.[group];
    if (!span) return '';
    for (let slot = this.sample.slotAt(span[0]); slot < this.sample.slotAt(span[1]); slot++) {
      this.sample.pinnedSlots.push(slot);
    }
    return this.sample.text.slice(span[0], span[1]);
  }
}
