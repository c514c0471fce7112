import { wrappers } from '../../text/wrappers';
import { bannerRules } from './banner-rules';
import { eventRules } from './event-rules';
import { g1Rules } from './g1-rules';
import { outlineOf } from './outline';
import { pauseRules, UNNAMED_PART, unnamedPartRule } from './pause-rules';
import type { Machine, Rule, Step, Token } from './rule';
import { skippedShenandoahRules } from './shenandoah-rules';
import { privateRules, skippedOpeners, skippedRules } from './skipped-rules';
import { stampReader, stampRule } from './stamps';
import { terminationRules } from './termination';
import { Tokenizer } from './tokenizer';

/** What to do with every line of one shape. */
export interface Plan {
  /** When the line is ours: `in log` after a sure line, `in record` while a record is open. */
  ours: 'always' | 'in log' | 'in record' | 'never';
  isPrivate: boolean;
  steps: Step[];
  /** Where in the outline a token starts that the next line may continue, or -1; and its steps if none does. */
  unfinishedAt: number;
  unfinishedSteps: Step[];
  /** Where in the outline the first token ends; 0 if the line starts with foreign text. */
  firstTokenEnd: number;
  /** Kept only where part of the line must not be shared. */
  tokens: Token[] | null;
  then: RegExp | null;
  /** The outline of a line without letters, which may be ours after certain others. */
  letterless: string | null;
}

const NOT_OURS: Plan = {
  ours: 'never',
  isPrivate: false,
  steps: [],
  unfinishedAt: -1,
  unfinishedSteps: [],
  firstTokenEnd: 0,
  tokens: null,
  then: null,
  letterless: null,
};

/** No record's line is this long; the limit bounds what a line of other text can cost. */
const MAX_LINE_LENGTH = 64 * 1024;
/** A shorter beginning of a token, alone on its line, could be anybody's. */
const MIN_UNFINISHED_LENGTH = 10;
/** Unified logging has some of our sentences, behind its decorators. */
const UNIFIED = /^\s*(?:\[[^[\]]*\])+ (?:Total time|Application time)|GC\(#\) /;

const WRAPPABLE = [...g1Rules, ...eventRules, ...pauseRules, stampRule, ...skippedOpeners];
const RULES = [
  ...privateRules,
  ...WRAPPABLE,
  ...bannerRules,
  ...terminationRules,
  ...skippedRules,
  ...skippedShenandoahRules,
];

let tokenizer: Tokenizer | null = null;

/** The tokens of a line, or null if it is still wrapped, or of another format. */
export function tokenize(text: string): { tokens: Token[]; unfinishedAt: number } | null {
  if (text.length > MAX_LINE_LENGTH) return null;
  const outline = outlineOf(text);
  tokenizer ??= new Tokenizer(RULES, WRAPPABLE);
  const tokenized = tokenizer.tokenize(outline);
  if (tokenized.unfinishedAt < 0 && tokenized.tokens.every((token) => token.rule === null)) return null;
  const isWrapped = wrappers.some(
    (wrapper) => wrapper.remove({ text, start: 0, end: text.length, number: 0 }) !== 'none',
  );
  return isWrapped || UNIFIED.test(outline) ? null : tokenized;
}

export function planOf(text: string, machine: Machine): Plan {
  const letterless = text.length < 200 && !/[a-z]/i.test(text) ? outlineOf(text) : null;
  const notOurs = letterless === null ? NOT_OURS : { ...NOT_OURS, letterless };
  const tokenized = tokenize(text);
  if (!tokenized) return notOurs;

  const { tokens, unfinishedAt } = tokenized;
  const finished = tokens.filter((token) => unfinishedAt < 0 || token.before.length < unfinishedAt);
  const unfinished = tokens.slice(finished.length);
  const ours = whenOurs(finished, unfinished);
  if (ours === 'never') return notOurs;

  const isPrivate =
    tokens.some(({ rule }) => rule?.private) && tokens.every(({ rule }) => rule?.private || rule === stampRule);
  if (isPrivate) return { ...NOT_OURS, ours, isPrivate };

  const steps = tokens.map((token, index) => stepOf(token, tokens[index + 1], machine));
  const isShareable = finished.every(({ rule }) => rule && !rule.private && !rule.shareable);
  return {
    ours,
    isPrivate,
    steps: steps.slice(0, finished.length).filter((step) => step !== null),
    unfinishedAt,
    unfinishedSteps: steps.slice(finished.length).filter((step) => step !== null),
    firstTokenEnd: finished.length === 0 ? Infinity : tokens[0].rule ? tokens[0].groups[0].length : 0,
    tokens: isShareable ? null : finished,
    then: tokens[tokens.length - 1].rule?.then ?? null,
    letterless,
  };
}

function whenOurs(finished: readonly Token[], unfinished: readonly Token[]): Plan['ours'] {
  const tokens = [...finished, ...unfinished];
  const has = (evidence: Rule['evidence']): boolean => tokens.some((token) => token.rule?.evidence === evidence);
  const hasForeign = finished.some((token) => token.rule === null);
  if (hasForeign) {
    // Prose can name a record, but not with a stamp or figures, and rarely at the end of its line.
    const isRecord = tokens.some(
      ({ rule, groups }, index) =>
        rule?.evidence === 'sure' &&
        (/(?<!G)#/.test(groups[0]) ||
          tokens[index - 1]?.rule === stampRule ||
          tokens.slice(index).every((token) => token.rule)),
    );
    if (isRecord) return 'always';
    return tokens.some(({ rule, groups }) => rule?.evidence === 'fragment' && groups[0].includes('#'))
      ? 'in record'
      : 'never';
  }
  if (has('sure') || has('fragment')) return 'always';
  if (has('generic')) return 'in log';
  const outline = tokens.map((token) => token.groups[0]).join(' ');
  if (unfinished.some((token) => token.rule !== stampRule) && /[a-z]{2}/i.test(outline)) {
    return outline.length >= MIN_UNFINISHED_LENGTH ? 'always' : 'in record';
  }
  if (tokens.every((token) => token.rule === stampRule)) return /T.*: #:$/.test(outline) ? 'always' : 'in log';
  return tokens.every((token) => token.rule) && outline !== '}' ? 'in record' : 'never';
}

function stepOf(token: Token, next: Token | undefined, machine: Machine): Step | null {
  if (token.rule === stampRule && next?.rule && !next.rule.dated) {
    return next.rule.checksStamp ? whileCheckingStamp(token, machine) : null;
  }
  const rule = token.rule ?? (opensUnknownPart(token) ? unnamedPartRule : null);
  return rule?.compile?.(token, machine) ?? null;
}

/** Most inner stamps are never parsed. This one is, in the first record of a file. */
function whileCheckingStamp(token: Token, machine: Machine): Step {
  const readStamp = stampReader(token, machine);
  return () => {
    if (!machine.records.mayHaveCutStamp) return;
    readStamp();
    machine.records.checkStamp();
  };
}

/** The duration that closes such a bracket must not be taken for the pause's. */
function opensUnknownPart({ rule, groups }: Token): boolean {
  return rule === null && /^\[[A-Za-z][\w #()-]*$/.test(groups[0]);
}

/** What stands for a token in a shared line; null for its own text. */
export function standInFor(token: Token): string | null {
  if (token.rule && !token.rule.private) return null;
  return opensUnknownPart(token) ? `${UNNAMED_PART} ` : ' ';
}
