import type { LineNumber } from '../../reader';
import type { LogClock } from './clock';
import type { Detail } from './detail';
import type { Events } from './events';
import type { Records } from './records';

/** What steps read from and write to. */
export interface Machine {
  /** The line being read, which `utf8` has selected. */
  line: LineNumber;
  clock: LogClock;
  events: Events;
  records: Records;
}

/** What one token does for each line of its shape. */
export type Step = (() => void) | Detail;

/** One kind of token. The VM writes a token with one call, so other output can only land between tokens. */
export interface Rule {
  /** Over a line's outline: `#` is a number. */
  pattern: string;
  /** What shows that the text only begins like this token. */
  notBefore?: RegExp;
  /**
   * How far the token shows that its line is ours.
   * - `sure`: only this format has it.
   * - `fragment`: it continues a record. Beside foreign text it counts only while a record is open.
   * - `generic`: it counts once the source has had a sure token.
   * - `none`: it counts only beside another token.
   */
  evidence: 'sure' | 'fragment' | 'generic' | 'none';
  /** Whether the stamp before the token dates an event. Other stamps need no parsing. */
  dated?: boolean;
  /** Whether the stamp before the token should be about that of its record. */
  checksStamp?: boolean;
  /** Whether the token may hold the service's data. */
  private?: boolean;
  /** The outline of lines without a letter, such as a row of dashes, that are ours after this token. */
  then?: RegExp;
  /** What may be shared of a token that is a whole line. */
  shareable?(text: string): string;
  compile?(token: Token, machine: Machine): Step | null;
}

/** For a skipped token whose pattern leaves its end open to the service's words. */
export function unshared(rule: Rule): Rule {
  return { ...rule, shareable: () => ' ' };
}

export interface Token {
  /** Null for text that no rule knows, such as the service's own output. */
  rule: Rule | null;
  /** The token's outline, and then its pattern's groups. */
  groups: readonly string[];
  /** The line's outline up to the token. */
  before: string;
  /** The index of its first number in the line. */
  slot: number;
}
