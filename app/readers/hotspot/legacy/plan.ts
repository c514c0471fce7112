import { isWrapped } from '../../text/wrappers';
import { bannerRules } from './banner-rules';
import { Detail } from './detail';
import type { DetailBlock, DetailLine } from './detail-block';
import { eventRules } from './event-rules';
import { opensUnknownPart, whenOurs, type Ours } from './evidence';
import { g1Rules } from './g1-rules';
import { countOf, outlineOf } from './outline';
import { pauseRules, UNNAMED_PART, unnamedPartRule } from './pause-rules';
import { referenceRules } from './reference-rules';
import type { Machine, Step, Token } from './rule';
import { skippedShenandoahRules } from './shenandoah-rules';
import { privateRules, skippedOpeners, skippedRules } from './skipped-rules';
import { stampReader, stampRule } from './stamps';
import { terminationRules } from './termination';
import { Tokenizer } from './tokenizer';

/** What to do with every line of one shape. */
export interface Plan {
  ours: Ours;
  isPrivate: boolean;
  /** Whether such a line is ours to read, whatever came before it. */
  isPlain: boolean;
  steps: Step[];
  /** Where in the outline a token starts that the next line may continue, or -1; and its steps if none does. */
  unfinishedAt: number;
  unfinishedSteps: Step[];
  /** Whether a token lies across an index of the outline. */
  spans(index: number): boolean;
  /** Null where the whole line may be shared. */
  tokens: Token[] | null;
  then: RegExp | null;
  /** The outline of a line without letters, which may be ours after certain others. */
  letterless: string | null;
  /** Set if the line can be part of a block. If not, one may follow it. */
  detailLine: DetailLine | null;
  nextBlock: DetailBlock | null;
}

const NOT_OURS: Plan = {
  ours: 'never',
  isPrivate: false,
  isPlain: false,
  steps: [],
  unfinishedAt: -1,
  unfinishedSteps: [],
  spans: () => false,
  tokens: null,
  then: null,
  letterless: null,
  detailLine: null,
  nextBlock: null,
};

/** No record's line is this long; the limit bounds what a line of other text can cost. */
const MAX_LINE_LENGTH = 64 * 1024;
/** Unified logging has some of our sentences, behind its decorators. */
const UNIFIED = /^\s*(?:\[[^[\]]*\])+ (?:Total time|Application time)|GC\(#\) /;

const WRAPPABLE = [...g1Rules, ...eventRules, ...pauseRules, ...referenceRules, stampRule, ...skippedOpeners];
const RULES = [
  ...privateRules,
  ...WRAPPABLE,
  ...bannerRules,
  ...terminationRules,
  ...skippedRules,
  ...skippedShenandoahRules,
];

/** How logging frameworks begin a line, and what any piece of a record glued into one would have. */
const SERVICE_START =
  /^(?:\{"|\[?(?:\d{4}-\d\d-\d\d[ T])?\d\d:\d\d:\d\d\S*[^:\s] |\s+at [\w$./]+\(|\[?(?:TRACE|DEBUG|INFO|WARN|ERROR)\b)/;
export const PIECE_OF_RECORD =
  /: (?<=\d: )|[BKMG](?<=\d.)\b|secs|ms\](?<=\d ?ms\])|\[(?:GC|Full|CMS|Par|PS|Def|Ten|Pause|Concurrent|Times)|time[: ]|\(ms\)|Min: /;

/** Spares the tokenizer the lines that are plainly a service's own. */
export function serviceLinePlan(text: string): Plan | undefined {
  return SERVICE_START.test(text) && !PIECE_OF_RECORD.test(text) ? NOT_OURS : undefined;
}

let tokenizer: Tokenizer | null = null;

/** The tokens of a line, or null if it is still wrapped, or of another format. */
export function tokenize(text: string): { tokens: Token[]; unfinishedAt: number } | null {
  if (text.length > MAX_LINE_LENGTH) return null;
  const outline = outlineOf(text);
  tokenizer ??= new Tokenizer(RULES, WRAPPABLE);
  const tokenized = tokenizer.tokenize(outline);
  if (tokenized.unfinishedAt < 0 && tokenized.tokens.every((token) => token.rule === null)) return null;
  return isWrapped(text) || UNIFIED.test(outline) ? null : tokenized;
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
  const finishedSteps = steps.slice(0, finished.length).filter((step) => step !== null);
  const isPlain = ours === 'always' && letterless === null;
  const then = tokens[tokens.length - 1].rule?.then ?? null;
  const isDetailLine = isPlain && unfinishedAt < 0 && finishedSteps.every((step) => step instanceof Detail);
  const isShareable = finished.every(({ rule }) => rule && !rule.private && !rule.shareable);
  return {
    ours,
    isPrivate,
    isPlain,
    steps: finishedSteps,
    unfinishedAt,
    unfinishedSteps: steps.slice(finished.length).filter((step) => step !== null),
    spans: (index) => (unfinishedAt >= 0 && unfinishedAt < index) || finished.some((token) => spans(token, index)),
    tokens: isShareable ? null : finished,
    then,
    letterless,
    detailLine: isDetailLine ? { details: finishedSteps, numberCount: countOf('#', outlineOf(text)), then } : null,
    nextBlock: null,
  };
}

function spans({ rule, before, groups }: Token, index: number): boolean {
  return rule !== null && before.length < index && before.length + groups[0].length > index;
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

/** What stands for a token in a shared line; null for its own text. */
export function standInFor(token: Token): string | null {
  if (token.rule && !token.rule.private) return null;
  return opensUnknownPart(token) ? `${UNNAMED_PART} ` : ' ';
}
