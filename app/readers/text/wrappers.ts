import type { Line } from '../reader';

const RFC_3339 = String.raw`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:?\d\d)`;
const SYSLOG_DATE = String.raw`\p{L}{3} [ \d]\d \d\d:\d\d:\d\d(?:\.\d+)?`;
const JOURNAL_DATE = String.raw`\p{L}{3} \d{4}-\d\d-\d\d \d\d:\d\d:\d\d \S+|\d{10}\.\d{6}|\[ *\d+\.\d{6}\]`;
const JVM_STAMP = String.raw`\[(?:${RFC_3339}|\d+[.,]\d{3}s|\d+[mn]s) *\]`;

/** What `Wrapper.remove` found. A `part` is continued by the next line. */
export type Unwrapped = 'line' | 'part' | 'none';

/** Something that a container runtime, a journal or a mail puts around each line. */
export interface Wrapper {
  /** Narrows or replaces the line. With `none` it is untouched. */
  remove(line: Line): Unwrapped;
  /** Matches at the start of every line that it could come off. */
  pattern: string;
  /** Whether it can give a `part`. */
  splitsLines?: boolean;
}

function prefix(pattern: string): Wrapper {
  const sticky = new RegExp(pattern, 'uy');
  return {
    pattern,
    remove(line) {
      sticky.lastIndex = line.start;
      if (!sticky.test(line.text) || sticky.lastIndex > line.end) return 'none';
      line.start = sticky.lastIndex;
      return 'line';
    },
  };
}

const criWhole = prefix(`${RFC_3339} std(?:out|err) F ?`);
const criPart = prefix(`${RFC_3339} std(?:out|err) P ?`);
const cri: Wrapper = {
  pattern: `${RFC_3339} std`,
  splitsLines: true,
  remove(line) {
    if (criWhole.remove(line) === 'line') return 'line';
    return criPart.remove(line) === 'line' ? 'part' : 'none';
  },
};

// Most entries have no escape but their newline, and need no JSON parser.
const PLAIN_DOCKER_ENTRY = /\{"log":"[^"\\\n]*(?=(?:\\r)?\\n")/y;
const DOCKER_TEXT_START = '{"log":"'.length;

const dockerJson: Wrapper = {
  pattern: String.raw`\{[^\n]*?"log"`,
  splitsLines: true,
  remove(line) {
    if (line.text[line.start] !== '{') return 'none';
    PLAIN_DOCKER_ENTRY.lastIndex = line.start;
    if (PLAIN_DOCKER_ENTRY.test(line.text)) {
      line.start += DOCKER_TEXT_START;
      line.end = PLAIN_DOCKER_ENTRY.lastIndex;
      return 'line';
    }
    const log = dockerText(line.text.slice(line.start, line.end));
    if (log === null) return 'none';
    line.text = log.replace(/\r?\n$/, '');
    line.start = 0;
    line.end = line.text.length;
    return log.endsWith('\n') ? 'line' : 'part';
  },
};

function dockerText(json: string): string | null {
  try {
    const { log } = JSON.parse(json) as { log?: unknown };
    return typeof log === 'string' ? log : null;
  } catch {
    return null;
  }
}

/** A container's two streams are interleaved, and the parts of a line belong to one of them. */
export function isStandardError(wrapped: string): boolean {
  return /^\S+ stderr |"stream": ?"stderr"/.test(wrapped);
}

/** Where two could match one line, the more specific comes first. */
export const wrappers: readonly Wrapper[] = [
  dockerJson,
  cri,
  // syslog as RFC 5424
  prefix(String.raw`<\d+>1 \S+ \S+ \S+ \S+ \S+ (?:-|(?:\[[^\]\n]*\])+) `),
  // journalctl and traditional syslog
  prefix(String.raw`(?:<\d+>)?(?:${SYSLOG_DATE}|${RFC_3339}|${JOURNAL_DATE}) [\w.-]+ [\w./@()-]+(?:\[\d+\])?:(?!\d) ?`),
  // kubectl logs --prefix
  prefix(String.raw`\[(?:pod/)[^\]\s]+\] ?`),
  // kubectl logs and docker logs with --timestamps
  prefix(`${RFC_3339} `),
  // Java Service Wrapper
  prefix(String.raw`(?:INFO|STATUS|WARN|ERROR|DEBUG|FATAL) *\| (?:jvm \d+|wrapper\w*) *\| [\d/]+ [\d:.]+ \| ?`),
  // Docker Compose, and the service wrapper's console
  prefix(String.raw`(?:jvm \d+|[\w.@-]+) +\| ?`),
  // Mail quoting
  prefix(' *>(?: ?>)* ?'),
  // Anything else before a JVM's decorators, such as the service's own unfinished line. The first test only saves time.
  prefix(String.raw`(?=[^\n]*\[\d)(?!${JVM_STAMP})[^\n]{1,2000}?(?<!\])(?=${JVM_STAMP}(?:\[| GC\())`),
];

/** Finds something in each line that begins like a service's own, and yet has another inside it. */
export const WRAPPER_CLUE = String.raw`${JVM_STAMP}|"log"|\| `;

const ANY_WRAPPER = new RegExp(wrappers.map(({ pattern }) => pattern).join('|'), 'uy');

/** False for most lines, after one test instead of many. */
export function mayBeWrapped({ text, start }: Pick<Line, 'text' | 'start'>): boolean {
  ANY_WRAPPER.lastIndex = start;
  return ANY_WRAPPER.test(text);
}

/** Whether some wrapper would come off the line. */
export function isWrapped(text: string): boolean {
  if (!mayBeWrapped({ text, start: 0 })) return false;
  return wrappers.some((wrapper) => wrapper.remove({ text, start: 0, end: text.length, number: 0 }) !== 'none');
}
