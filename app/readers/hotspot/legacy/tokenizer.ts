import { anyOf, beginningsOf, countOf } from './outline';
import type { Rule, Token } from './rule';

export interface Tokenized {
  tokens: Token[];
  /** Where a token begins that the next line may continue, as mail wraps lines at blanks; or -1. */
  unfinishedAt: number;
}

/** Cuts the outline of a line into tokens. The first rule that matches wins. */
export class Tokenizer {
  private readonly matchers: { rule: Rule; sticky: RegExp }[];
  // These are slow to build, and many logs need none of them.
  private anyWrappable?: RegExp;
  private anyEvidence?: RegExp;
  private beginning?: RegExp;

  /** Only `wrappable` tokens are followed across lines, or looked for after foreign text. */
  constructor(
    rules: readonly Rule[],
    private readonly wrappable: readonly Rule[],
  ) {
    this.matchers = rules.map((rule) => ({ rule, sticky: new RegExp(rule.pattern, 'y') }));
  }

  tokenize(outline: string): Tokenized {
    const tokens: Token[] = [];
    let slot = 0;
    let at = skipBlanks(outline, 0);
    while (at < outline.length) {
      const { rule, groups } = this.tokenAt(outline, at) ?? this.foreignAt(outline, at);
      tokens.push({ rule, groups, before: outline.slice(0, at), slot });
      slot += countOf('#', groups[0]);
      at = skipBlanks(outline, at + groups[0].length);
    }
    // No token holds a sure one, so none before the last of those can be unfinished.
    const lastSure = tokens.findLastIndex(({ rule }) => rule?.evidence === 'sure');
    const unfinished = tokens.slice(Math.max(0, lastSure)).find((token) => this.isUnfinished(outline, token));
    return { tokens, unfinishedAt: unfinished?.before.length ?? -1 };
  }

  private isUnfinished(outline: string, { rule, before }: Token): boolean {
    if (outline.endsWith(']') || (rule && !this.wrappable.includes(rule))) return false;
    // A sentence begins like no other token, which spares the large pattern.
    const isSentence = rule?.evidence === 'sure' && outline[before.length] !== '[';
    const beginning = isSentence ? beginningOfAny([rule]) : (this.beginning ??= beginningOfAny(this.wrappable));
    return matchAt(beginning, `${outline} `, before.length) !== null;
  }

  private tokenAt(outline: string, at: number): Pick<Token, 'rule' | 'groups'> | null {
    for (const { rule, sticky } of this.matchers) {
      const groups = matchAt(sticky, outline, at);
      if (groups && !rule.notBefore?.test(outline.slice(sticky.lastIndex))) return { rule, groups };
    }
    return null;
  }

  /** Foreign text runs up to the next token. Inside its own brackets, only a sure token ends it. */
  private foreignAt(outline: string, at: number): Pick<Token, 'rule' | 'groups'> {
    const rest = { rule: null, groups: [outline.slice(at)] };
    this.anyEvidence ??= new RegExp(patternOf(this.wrappable.filter((rule) => rule.evidence !== 'none')), 'g');
    // A service's line is full of what looks like a stamp, and each look costs a pass over the rules.
    if (!matchAt(this.anyEvidence, outline, at + 1)) return rest;
    this.anyWrappable ??= new RegExp(patternOf(this.wrappable), 'g');
    let found: RegExpExecArray | null;
    for (let from = at + 1; (found = matchAt(this.anyWrappable, outline, from)); from = found.index + 1) {
      const text = outline.slice(at, found.index);
      const token = this.tokenAt(outline, found.index);
      if (token?.rule && this.endsForeign(token.rule, text, outline, found.index + token.groups[0].length)) {
        return { rule: null, groups: [text] };
      }
    }
    return rest;
  }

  private endsForeign({ evidence }: Rule, foreign: string, outline: string, tokenEnd: number): boolean {
    if (evidence === 'sure') return true;
    if (evidence === 'fragment') return !leavesBracketOpen(foreign);
    return this.tokenAt(outline, skipBlanks(outline, tokenEnd))?.rule?.evidence === 'sure';
  }
}

function patternOf(rules: readonly Rule[]): string {
  return anyOf(...rules.map((rule) => rule.pattern));
}

function beginningOfAny(rules: readonly Rule[]): RegExp {
  return new RegExp(beginningsOf(patternOf(rules)), 'y');
}

function leavesBracketOpen(text: string): boolean {
  return text.lastIndexOf('[') > text.lastIndexOf(']');
}

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

function skipBlanks(text: string, at: number): number {
  while (text[at] === ' ' || text[at] === '\t' || text[at] === '\u00a0') at++;
  return at;
}
