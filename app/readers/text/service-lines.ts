import { textFormats } from '../formats';
import { MARKUP_CLUE } from './lines';
import { WRAPPER_CLUE } from './wrappers';

const DATE = String.raw`\d{4}-\d\d-\d\d[ T]|\d\d[\w/-]{6,9} `;
const TIME = String.raw`(?:${DATE})?\d\d:\d\d:\d\d[\d.,:+Z-]*`;
const THREAD = String.raw`\[[^\]\n]*\]`;
const LEVEL = String.raw`(?:TRACE|DEBUG|INFO|WARN|ERROR|FATAL)[\] :]`;
const JSON_ENTRY = String.raw`\{"(?:@timestamp|timestamp|time|timeMillis|instant|ts|level|severity|message)":`;
const START = new RegExp(String.raw`${TIME} +(?:${THREAD} +)?\[?${LEVEL}|${LEVEL}|${JSON_ENTRY}`, 'y');
const CLUES = [WRAPPER_CLUE, MARKUP_CLUE, ...textFormats.flatMap(({ clue }) => clue ?? [])];
const CLUE_OR_END = new RegExp(`${CLUES.join('|')}|\\n`, 'g');
const NEWLINE = 10;
const OPENING_BRACKET = 91;

/**
 * Whether a logging framework began the line, and no format or wrapper finds its clue in it. That is most of a
 * service's output, and no reader sees it. Any other line of the service costs each reader a look.
 */
export function isServiceLine(text: string, start: number, end: number): boolean {
  return afterServiceWords(text, start) > end && START.lastIndex <= end;
}

/** For a line whose end is not known: where the next begins if it is a service's, or else -1. */
export function afterServiceLine(text: string, start: number): number {
  const after = afterServiceWords(text, start);
  return after > 0 && after <= text.length && text.charCodeAt(after - 1) === NEWLINE ? after : -1;
}

/** Past the first clue or line feed, or else past the text. -1 if no logging framework began the line. */
function afterServiceWords(text: string, start: number): number {
  if (text.charCodeAt(start) === OPENING_BRACKET) return -1;
  START.lastIndex = start;
  if (!START.test(text)) return -1;
  CLUE_OR_END.lastIndex = START.lastIndex;
  return CLUE_OR_END.test(text) ? CLUE_OR_END.lastIndex : text.length + 1;
}
