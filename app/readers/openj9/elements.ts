import type { Line } from '../reader';
import { NO_SLOT } from '../text/numbers';
import type { Sample } from '../text/sample';

const TAG = /<(\/?)([A-Za-z][\w-]*)((?:\s+[\w:-]+="[^"]*")*)\s*(\/?)>/g;
const ATTRIBUTE = /(?<=\s)([\w:-]+)="([^"]*)"/g;

/** A start or end tag in the first line of a shape. The VM writes each tag whole, nearly always one a line. */
export class Element {
  readonly name: string;
  readonly isEnd: boolean;
  readonly isEmpty: boolean;
  /** The values in the sample. In other lines of the shape, their numbers differ. */
  readonly attributes = new Map<string, string>();
  private readonly valueStarts = new Map<string, number>();

  constructor(
    private readonly sample: Sample,
    tag: RegExpExecArray,
  ) {
    this.name = tag[2];
    this.isEnd = tag[1] !== '';
    this.isEmpty = tag[4] !== '';
    for (const { 1: name, 2: value, index } of tag[0].matchAll(ATTRIBUTE)) {
      this.attributes.set(name, value);
      this.valueStarts.set(name, tag.index + index + name.length + '="'.length);
    }
  }

  /** The index in `numbers` of an attribute's value, or `NO_SLOT` if that is no number. */
  slot(attribute: string): number {
    const start = this.valueStarts.get(attribute);
    return start !== undefined && /^\d/.test(this.sample.text[start]) ? this.sample.slotAt(start) : NO_SLOT;
  }

  /** An attribute of plain words, which every line of the shape has too; otherwise ''. */
  words(attribute: string): string {
    const value = this.attributes.get(attribute) ?? '';
    return /^[A-Za-z ()._,-]{1,100}$/.test(value) ? value : '';
  }

  /** Finds where an attribute's value starts in any line of the shape, by counting quotes. Null without it. */
  locator(attribute: string): ((line: Line) => number) | null {
    const start = this.valueStarts.get(attribute);
    if (start === undefined) return null;
    const quotes = this.sample.text.slice(0, start).split('"').length - 1;
    return ({ text, start: at }) => {
      for (let seen = 0; seen < quotes; seen++) at = text.indexOf('"', at) + 1;
      return at;
    };
  }

  /** An attribute's value in a line of the shape; '' without it. */
  textIn(line: Line, attribute: string): string {
    const start = this.locator(attribute)?.(line);
    return start === undefined ? '' : line.text.slice(start, line.text.indexOf('"', start));
  }
}

export function elementsOf(sample: Sample): Element[] {
  return [...sample.text.matchAll(TAG)].map((tag) => new Element(sample, tag));
}

/** Whether the line is nothing but tags. */
export function isAllTags(text: string): boolean {
  return text.replace(TAG, '').trim() === '';
}
