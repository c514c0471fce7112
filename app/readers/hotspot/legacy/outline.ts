import { NUMBER } from '../../text/sample';

/**
 * A line's outline is its text with `#` for each number, and `§` for a real `#`. Patterns match
 * outlines, so what they find holds for every line of that shape.
 */
export function outlineOf(text: string): string {
  return text.replaceAll('#', '§').replace(NUMBER, '#');
}

export function countOf(character: string, text: string): number {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) count++;
  return count;
}

/** Where an index of the text's outline lies in the text. */
export function indexInText(text: string, outlineIndex: number): number {
  let index = outlineIndex;
  for (const number of text.matchAll(NUMBER)) {
    if (number.index >= index) break;
    index += number[0].length - 1;
  }
  return index;
}

/** A name as the log has it. The only names with a digit are G1's. */
export function nameFrom(outline: string): string {
  return outline.replaceAll('G#', 'G1');
}

/** A pattern for any of the given ones. */
export function anyOf(...patterns: (RegExp | string)[]): string {
  return `(?:${patterns.map((pattern) => (typeof pattern === 'string' ? pattern : pattern.source)).join('|')})`;
}

/** An escape, a character class or a plain character; or else, uncaptured, a piece of syntax. */
const ATOM_OR_SYNTAX = /\(\?:|\{[\d,]+\}|(\\.|\[(?:\\.|[^\]])*\]|[^()|*+?^$])/g;

/** A pattern for every text that is the beginning of a match of `pattern`, which has no lookaround. */
export function beginningsOf(pattern: string): string {
  return `${pattern.replace(ATOM_OR_SYNTAX, (piece, atom?: string) => (atom ? `(?:${atom}|$)` : piece))}$`;
}
