import escapeRegExp from 'escape-string-regexp';
import { entryOf } from '../../../maps';

/** One row of `perf stat`. */
export interface Reading {
  /** Since perf started; NaN for a total. */
  timeMs: number;
  /** The CPU, core, thread or cgroup that was counted, or ''. */
  part: string;
  event: string;
  unit: string;
  /** NaN if not supported or not counted. */
  value: number;
  /** Whether the row could not be anyone's but perf's. */
  isUnmistakable: boolean;
}

type Cells = Partial<Record<string, string>>;

// Perf writes the time of an interval with a dot in every locale.
const TIME = String.raw`(?<time>\d+\.\d{9})`;
const UNCOUNTED = '<not (?:supported|counted)>';
const DECIMAL = String.raw`\d+(?:[.,٫]\d+)?`;
/** With `-x`, perf prints no decimals, or two, or once six. */
const UNGROUPED = String.raw`\d+(?:[.,٫]\d\d(?:\d{4})?)?`;
/** Any locale's marks. U+FFFD is what remains of a no-break space in Latin-1. */
const GROUPED = String.raw`\d+(?:[.,'’٫٬ \u2009\u202f\ufffd]\d+)*`;
/** Sockets, dies, caches, cores and nodes, which are followed by their number of CPUs. */
const CPU_GROUP = String.raw`[SN]\d+(?:-[A-Z]+\d+)*`;
const CPU_OR_THREAD = String.raw`CPU\d+|\S.{0,31}?-\d+`;
const UNIT = String.raw`[A-Za-z%][\w/%]{0,11}`;
const EVENT = String.raw`[A-Za-z][\w.:-]*(?:/[^\s/]*/[\w:]*)?(?: \[\w+\])?`;

const PLAIN_ROW = new RegExp(
  String.raw`^\s*(?:${TIME} +)?(?:(?<group>${CPU_GROUP}) +\d+ +|(?<part>${CPU_OR_THREAD}) +)??` +
    String.raw`(?<value>${UNCOUNTED}|${GROUPED})(?: (?<unit>${UNIT})(?= +[A-Za-z]))?\s+(?<event>${EVENT})` +
    String.raw`(?: \((?<oldUnit>msec)\))?(?: +(?<cgroup>[\w/][^\s#]*))?\s*(?:#.*|(?:[([][ +\-\d.,]+% ?[)\]] *)*)$`,
);
export const COMMON_EVENT =
  /^(?:\w+\/)?(?:(?:task|cpu)-clock|context-switches|cpu-migrations|page-faults|duration_time|(?:cpu-|ref-)?cycles|instructions|branch(?:es|-misses)|cache-(?:references|misses))\b/;
/** The run time, then the percentage of it for which the event was counted. */
const SEPARATOR = /\d([^\w.]{1,3})\d{1,3}[.,]\d\d(?:\1|$)/;
const JSON_MEMBER = /"([\w-]+)" ?: ?(?:"([^"]*)"|(\d+(?:[.,]\d+)?(?:[eE][+-]?\d+)?))/g;
const JSON_OBJECT = /^\s*\{(?:"[^"]*"|[^"}])*\}/;
/** All but the first letter of a metric's name, which keeps the line's form. */
const METRIC_WORDS = /(?<=# +-?\d[\d.,]* +[%/\w]).*/;
const JSON_PARTS = ['cpu', 'core', 'cache', 'cluster', 'die', 'socket', 'node', 'thread', 'cgroup'];
/** Most of a service's lines fail this at once. */
const COULD_BE_ROW =
  /^(?!\[?(?:\d{4}-\d\d-\d\d|\d\d:\d\d:\d\d\.))\s*(?:[\d<{]|CPU\d|[SN]\d|summary|\S.{0,31}?-\d+\W+[\d<])/;
/** An event that lost its turn at a counter shows a percentage under 100. Without one, the process slept throughout. */
const DID_NOT_RUN = /<not counted>(?!.*(?<!\d)\d\d?[.,٫]\d\d(?!\d))/;
const MAX_ROW_LENGTH = 1000;

/** Reads a row of the plain, `-x` or `-j` output. */
export function readingOf(text: string): Reading | null {
  if (text.length > MAX_ROW_LENGTH || !COULD_BE_ROW.test(text)) return null;
  const reading = text.trimStart().startsWith('{') ? jsonReading(text) : (separatedReading(text) ?? plainReading(text));
  return reading && reading.timeMs > 0 && DID_NOT_RUN.test(text) ? { ...reading, value: 0 } : reading;
}

/**
 * Perf writes a row in pieces, so the command's own output can follow. What is cut off is only derived.
 * A word in the place of a table's cgroup only tells rows apart, so it becomes its index in `cgroups`.
 */
export function ownPartOf(text: string, cgroups: Map<string, number>): string {
  const separator = SEPARATOR.exec(text)?.[1];
  const row = JSON_OBJECT.exec(text) ?? (separator ? separatedPattern(separator).exec(text) : null);
  if (row) return row[0];
  const own = text.replace(METRIC_WORDS, '');
  const cgroup = plainReading(own) && PLAIN_ROW.exec(own)?.groups?.cgroup;
  if (!cgroup) return own;
  const at = own.split('#')[0].lastIndexOf(` ${cgroup}`);
  return `${own.slice(0, at)} cgroup${entryOf(cgroups, cgroup, () => cgroups.size)}${own.slice(at + 1 + cgroup.length)}`;
}

/** A number without groups, in any locale. */
export function decimalOf(text: string): number {
  return Number(text.replace(/[,٫]/, '.'));
}

/** Perf prints no decimals, or two, or once six. So three or four digits after a mark are a group. */
function groupedOf(text: string): number {
  const decimals = /[.,٫](\d{1,2}|\d{5,})$/.exec(text)?.[1].length ?? 0;
  return text.startsWith('<') ? NaN : Number(text.replace(/\D/g, '')) / 10 ** decimals;
}

function plainReading(text: string): Reading | null {
  const cells: Cells | undefined = PLAIN_ROW.exec(text)?.groups;
  if (!cells?.value || cells.unit === 'seconds') return null;
  // "3 cycles" could be anyone's line, but perf pads its columns.
  const isPadded = /^ {3}| {3}[A-Za-z#]/.test(text);
  const isUnmistakable = isPadded && (cells.time !== undefined || COMMON_EVENT.test(cells.event ?? ''));
  return readingFrom(cells, groupedOf(cells.value), isUnmistakable);
}

let separatedRow = { separator: '', pattern: /$^/ };

/** A decimal comma can also be the separator, so the fields are told apart by their shapes. */
function separatedPattern(separator: string): RegExp {
  if (separator !== separatedRow.separator) {
    const next = escapeRegExp(separator);
    const pattern = new RegExp(
      String.raw`^ *(?:(?:${TIME}|summary)${next})?` +
        String.raw`(?:(?<group>${CPU_GROUP})${next}\d+${next}|(?<part>${CPU_OR_THREAD})${next})??` +
        String.raw`(?!\d+\.\d{9})(?<value>${UNCOUNTED}|${UNGROUPED})${next}(?<unit>${UNIT})?${next}(?<event>${EVENT})${next}` +
        String.raw`(?:(?<cgroup>[A-Za-z/][\w/.:@-]*)?${next})??(?:${DECIMAL}%${next})?` +
        String.raw`(?<runTime>\d+)${next}\d{1,3}[.,]\d\d(?:${next}|$)`,
    );
    separatedRow = { separator, pattern };
  }
  return separatedRow.pattern;
}

function separatedReading(text: string): Reading | null {
  const separator = SEPARATOR.exec(text)?.[1];
  const cells: Cells | undefined = separator ? separatedPattern(separator).exec(text)?.groups : undefined;
  if (!cells?.value) return null;
  const isUnmistakable =
    cells.time !== undefined || COMMON_EVENT.test(cells.event ?? '') || (!cells.unit && Number(cells.runTime) > 1e5);
  return readingFrom(cells, decimalOf(cells.value), isUnmistakable);
}

/** With a decimal comma the output is not JSON, so no JSON parser can read it. */
function jsonReading(text: string): Reading | null {
  if (!text.includes('"counter-value"')) return null;
  const members: Cells = {};
  for (const member of text.matchAll(JSON_MEMBER)) members[member[1]] = member.at(2) ?? member[3];
  const { interval: time, event, unit, 'counter-value': value } = members;
  if (!event || !value || (text.includes('"interval"') && !(decimalOf(time ?? '') > 0))) return null;
  const part = JSON_PARTS.map((key) => members[key] ?? '').join('');
  return readingFrom({ time, event, unit, part }, decimalOf(value), true);
}

function readingFrom(cells: Cells, value: number, isUnmistakable: boolean): Reading {
  return {
    timeMs: cells.time === undefined ? NaN : decimalOf(cells.time) * 1000,
    part: [cells.group, cells.part, cells.cgroup].join(''),
    event: cells.event ?? '',
    unit: cells.unit ?? cells.oldUnit ?? '',
    value,
    isUnmistakable: isUnmistakable || (cells.value?.startsWith('<') ?? false),
  };
}

/** Equal for two readings of one counter. */
export function counterOf({ part, event }: Reading): string {
  return `${part} ${event}`;
}
