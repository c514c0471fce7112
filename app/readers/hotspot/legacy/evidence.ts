import type { Rule, Token } from './rule';
import { stampRule } from './stamps';

/** When a line is ours: `in log` once the source has had a sure line, `in record` while a record is open. */
export type Ours = 'always' | 'in log' | 'in record' | 'never';

/** A shorter beginning of a token, alone on its line, could be anybody's. */
const MIN_UNFINISHED_LENGTH = 10;

/** `unfinished` are the line's last tokens, where together they begin a longer one. */
export function whenOurs(finished: readonly Token[], unfinished: readonly Token[]): Ours {
  const tokens = [...finished, ...unfinished];
  if (finished.some((token) => token.rule === null)) return besideForeignText(tokens);
  if (has(tokens, 'sure') || has(tokens, 'fragment')) return 'always';
  if (has(tokens, 'generic')) return 'in log';

  const outline = tokens.map((token) => token.groups[0]).join(' ');
  if (tokens.every((token) => token.rule === stampRule)) return /T.*#:$/.test(outline) ? 'always' : 'in log';
  if (unfinished.length > 0 && /#|[a-z]{2}/i.test(outline)) {
    if (outline.length >= MIN_UNFINISHED_LENGTH) return 'always';
    return outline.startsWith('[') ? 'in log' : 'in record';
  }
  return tokens.every((token) => token.rule) && outline !== '}' ? 'in record' : 'never';
}

/** Prose can name a record, but not together with figures, and rarely at the end of its line. */
function besideForeignText(tokens: readonly Token[]): Ours {
  const runs: Token[][] = [[]];
  for (const token of tokens) {
    if (token.rule) runs[runs.length - 1].push(token);
    else runs.push([]);
  }
  const isRecord = (run: Token[]): boolean => has(run, 'sure') && (run.some(hasFigure) || run === runs.at(-1));
  if (runs.some(isRecord)) return 'always';
  if (tokens.length === 2 && tokens[0].rule === stampRule && opensUnknownPart(tokens[1])) return 'in record';
  const continuesRecord = runs.some((run) => has(run, 'fragment') && run.some(hasFigure));
  return continuesRecord && !has(tokens, 'sure') ? 'in record' : 'never';
}

/** The duration that closes such a bracket must not be taken for the pause's. */
export function opensUnknownPart({ rule, groups }: Token): boolean {
  return rule === null && /^\[[A-Za-z][\w #()-]*$/.test(groups[0]);
}

function has(tokens: readonly Token[], evidence: Rule['evidence']): boolean {
  return tokens.some((token) => token.rule?.evidence === evidence);
}

function hasFigure(token: Token): boolean {
  return /(?<!G)#/.test(token.groups[0]);
}
