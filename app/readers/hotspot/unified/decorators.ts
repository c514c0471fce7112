import type { Stamp } from '../../../model/time';
import { ISO_DATE, readIsoDateAt } from '../../text/iso-date';
import { bytes } from '../../text/utf8-view';

/** What can stand in one pair of brackets, in the order in which to try it. */
const patterns = {
  // As the JVM writes it. Spelled out, it matches faster than the general form.
  time: String.raw`\d\d\d\d-\d\d-\d\dT\d\d:\d\d:\d\d\.\d\d\d[+-]\d\d\d\d`,
  otherTime: ISO_DATE,
  uptime: String.raw`\d+[.,]\d{3}s`,
  epochMillis: String.raw`\d{12,}ms`,
  uptimeMillis: String.raw`\d{1,11}ms`,
  nanos: String.raw`\d+ns`,
  id: String.raw`\d+`,
  level: '(?:info|debug|trace|warning|error)',
  hostname: String.raw`[\w.-]+`,
};
type Decorator = keyof typeof patterns;

const recognisers = Object.entries(patterns).map(
  ([name, pattern]) => [name as Decorator, new RegExp(`^${pattern}$`)] as const,
);

/** The tag sets that carry something we read. Blank tags are the JVM's own "messages dropped". */
const READ_TAGS =
  '(?:gc(?:,(?:phases(?:,ref|,task)?|heap|start|task(?:,stats)?|metaspace|cpu|marking|ref|stats|init|promotion|reloc))?|safepoint|)';
const GC_TAGS = '(?:gc|safepoint)(?:,[a-z0-9_]+)*';
const ANY_TAGS = '[a-z0-9_,]*';
const BRACKETS = /(?:\[[^\][\n]{0,200}\]){1,13}(?= |\r|\n|\\|$)/y;
const TIME_WIDTH = '[2027-01-02T14:42:18.081+0000'.length;
const CLOSING_BRACKET = 93;

/** `read`: by its tags we may read it. `gc`: other GC logging. `other`: the JVM on another subject. */
export type Topic = 'read' | 'gc' | 'other';

/** One set of decorators, such as `time,uptime,level,tags`. The level and tags are a line's label, and the rest its stamp. */
export class Decorators {
  /** Where the label and the message of the last matched line begin. */
  labelStart = 0;
  messageStart = 0;
  private readonly stamp: RegExp;
  private readonly topics: readonly (readonly [Topic, RegExp])[];
  private readonly startsWithDate: boolean;
  private readonly epochIndex: number;
  private readonly uptimeIndex: number;
  private readonly uptimeToMs: number;

  private constructor(
    private readonly names: readonly Decorator[],
    readonly hasTags: boolean,
  ) {
    const brackets = names.map((name) => String.raw`\[${patterns[name]} *\]`);
    const level = names.at(-1) === 'level' ? brackets.pop() : '';
    this.stamp = new RegExp(brackets.join(''), 'y');
    const withTags = (tags: string): RegExp => new RegExp(String.raw`${level}\[${tags} *\](?!\[) ?`, 'y');
    this.topics = hasTags
      ? [
          ['read', withTags(READ_TAGS)],
          ['gc', withTags(GC_TAGS)],
          ['other', withTags(ANY_TAGS)],
        ]
      : [['read', new RegExp(String.raw`${level}(?!\[) ?`, 'y')]];

    this.startsWithDate = names[0] === 'time' || names[0] === 'otherTime';
    this.epochIndex = names.indexOf('epochMillis');
    // Of two times in nanoseconds the second is the uptime; a single one serves as one either way.
    const uptime = (['uptime', 'uptimeMillis', 'nanos'] as const).find((name) => names.includes(name));
    this.uptimeIndex = uptime ? names.lastIndexOf(uptime) : -1;
    this.uptimeToMs = uptime === 'nanos' ? 1e-6 : 1;
  }

  private static readonly known = new Map<string, Decorators>();

  /** The decorators at the start of a line, or null if its brackets hold something else. */
  static detect(text: string, start: number): Decorators | null {
    BRACKETS.lastIndex = start;
    const fields = BRACKETS.exec(text)?.[0]
      .slice(1, -1)
      .split('][')
      .map((field) => field.trim());
    if (!fields) return null;

    const last = fields[fields.length - 1];
    const afterLevel = new RegExp(`^${patterns.level}$`).test(fields[fields.length - 2] ?? '');
    const hasTags = new RegExp(`^(?:${afterLevel ? ANY_TAGS : `${GC_TAGS}|[a-z]+(?:,[a-z0-9]+)+`})$`).test(last);
    const names: Decorator[] = [];
    for (const field of hasTags ? fields.slice(0, -1) : fields) {
      const name = recognisers.find(([, pattern]) => pattern.test(field))?.[0];
      if (!name) return null;
      names.push(name);
    }

    const key = `${names.join()} ${hasTags}`;
    if (!Decorators.known.has(key)) Decorators.known.set(key, new Decorators(names, hasTags));
    return Decorators.known.get(key) ?? null;
  }

  /** Null if the line has other decorators. */
  match(text: string, start: number): Topic | null {
    this.stamp.lastIndex = start;
    if (!this.stamp.test(text)) return null;
    this.labelStart = this.stamp.lastIndex;
    for (let index = 0; index < this.topics.length; index++) {
      const pattern = this.topics[index][1];
      pattern.lastIndex = this.labelStart;
      if (pattern.test(text)) {
        this.messageStart = pattern.lastIndex;
        return this.topics[index][0];
      }
    }
    return null;
  }

  /** For a line that matched, and begins at `start` in `bytes`. Most lines never need their stamp. */
  readStamp(start: number, stamp: Stamp): void {
    if (this.startsWithDate) readIsoDateAt(start + 1, stamp);
    else if (this.epochIndex < 0) stamp.wall = stamp.zoneMinutes = NaN;
    else {
      stamp.wall = this.digitsOf(start, this.epochIndex);
      stamp.zoneMinutes = 0;
    }
    stamp.uptime = this.uptimeIndex < 0 ? NaN : this.digitsOf(start, this.uptimeIndex) * this.uptimeToMs;
  }

  /** A decorator's digits as one number. Seconds always have three decimals, so they come out as milliseconds. */
  private digitsOf(at: number, index: number): number {
    for (let skipped = 0; skipped < index; skipped++) {
      if (this.names[skipped] === 'time') at += TIME_WIDTH;
      while (bytes[at++] !== CLOSING_BRACKET);
    }
    let value = 0;
    for (let code; (code = bytes[++at]) !== CLOSING_BRACKET;) {
      if (code >= 48 && code <= 57) value = value * 10 + code - 48;
    }
    return value;
  }
}
