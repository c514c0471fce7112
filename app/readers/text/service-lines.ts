import { textFormats } from '../formats';
import { MARKUP_CLUE } from './lines';
import { WRAPPER_CLUE } from './wrappers';

const DATE = String.raw`\d{4}-\d\d-\d\d[ T]|\d\d[\w/-]{6,9} `;
const TIME = String.raw`(?:${DATE})?\d\d:\d\d:\d\d[\d.,:+Z-]*`;
const THREAD = String.raw`\[[^\]\n]*\]`;
const LEVEL = String.raw`(?:TRACE|DEBUG|INFO|WARN|ERROR|FATAL)[\] :]`;
const JSON_ENTRY = String.raw`\{"(?:@timestamp|timestamp|time|timeMillis|instant|ts|level|severity|message)":`;
const START = new RegExp(String.raw`${TIME} +(?:${THREAD} +)?\[?${LEVEL}|${LEVEL}|${JSON_ENTRY}`, 'y');
const ANY_CLUE = new RegExp([WRAPPER_CLUE, MARKUP_CLUE, ...textFormats.flatMap(({ clue }) => clue ?? [])].join('|'));
const OPENING_BRACKET = 91;

/**
 * Whether a logging framework began the line, and no format or wrapper finds its clue in it. That is most of a
 * service's output, and no reader sees it. Any other line of the service costs each reader a look.
 */
export function isServiceLine(text: string, start: number, end: number): boolean {
  if (text.charCodeAt(start) === OPENING_BRACKET) return false;
  START.lastIndex = start;
  return START.test(text) && START.lastIndex <= end && !ANY_CLUE.test(text.slice(start, end));
}
