import { emptyStamp } from '../../model/time';
import { textOf, type Line, type ReaderContext, type TextReader, type Verdict } from '../reader';
import { ISO_DATE, readIsoDate } from '../text/iso-date';
import { Dump, DumpedThread, type Lock } from './dump';
import { frameOf } from './frames';
import { Publisher } from './publisher';

const STRING = String.raw`"(?:[^"\\]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*"`;
/** The JDK writes one member a line. A file has no last line ending, so joined files meet in `}{`. */
const MEMBER = new RegExp(
  String.raw`^\s*(?:"(?<key>\w*)" ?: ?)?(?:(?<opens>[{[])|(?<closes>[}\]]\{?)|(?<value>${STRING}|[\w.-]+|\[ ?\]|\{ ?\})),?$`,
);
const OPENING = /^\s*(?:\{\s*)?"threadDump" ?: ?\{/;
const DATE = new RegExp(`^${ISO_DATE}$`);
/** JSON that comes more lines than this after a cut dump is someone else's. */
const MAX_GAP = 16;
const NO_LOCKS =
  'has a JSON thread dump that names no locks, as before JDK 25. Take one with: jcmd PID Thread.print -l';
const ON_ONE_LINE = 'has a JSON thread dump whose line breaks were removed. Open the file as jcmd wrote it';

/** `jcmd Thread.dump_to_file -format=json`, read by lines so that a cut or wrapped file gives what it has. */
export class JsonDumpReader implements TextReader {
  private readonly publisher: Publisher;
  private dump: Dump | null = null;
  /** The keys of the open objects and arrays. An element of an array has the array's key and `[]`. */
  private path: string[] = [];
  private thread = new DumpedThread('', 0);
  private threadsById = new Map<string, DumpedThread>();
  private ownerIds = new Map<DumpedThread, string>();
  /** The line on which a lone `{` most likely opens a dump. */
  private expectedOpening = 1;

  constructor(private readonly context: ReaderContext) {
    this.publisher = new Publisher(context);
  }

  read(line: Line): Verdict {
    const text = textOf(line);
    if (OPENING.test(text)) return this.open(text, line.number);
    const { dump, path } = this;
    if (!dump || path.length === 0) return text === '{' && line.number === this.expectedOpening ? 'private' : 'unread';

    const member: Partial<Record<string, string>> | undefined = MEMBER.exec(text)?.groups;
    if (!member || line.number - dump.lastLine > MAX_GAP) return 'unread';
    const { key, opens, closes, value } = member;
    const parent = path[path.length - 1];
    if (value !== undefined) {
      const isQuoted = value.startsWith('"');
      if (!isQuoted && key === undefined && value !== 'null') return 'unread';
      const field = key === undefined ? `${parent}[]` : `${parent}.${key}`;
      if (value === 'null' || !this.readField(dump, field, isQuoted ? unquote(value) : value)) return 'private';
    } else if (opens) {
      path.push(key ?? `${parent}[]`);
      if (path.at(-1) === 'threads[]') this.thread = new DumpedThread('', line.number);
    } else if (closes) this.close(line.number);
    dump.lastLine = line.number;
    return 'known';
  }

  beginFile(): void {
    this.publish();
    this.publisher.beginFile();
    this.expectedOpening = this.context.source.lines + 1;
  }

  settle(): void {
    // A tool that sorts keys puts the date after the threads, and a row cannot move in time.
    if (this.path.length <= 1 || !Number.isNaN(this.dump?.stamp.wall)) this.publish();
  }

  end(): void {
    this.publish();
  }

  private publish(): void {
    for (const [thread, id] of this.ownerIds) thread.namedOwner = this.threadsById.get(id) ?? null;
    if (this.dump) this.publisher.write(this.dump);
  }

  private open(text: string, number: number): Verdict {
    if (!text.endsWith('{')) {
      this.context.source.problems.add(ON_ONE_LINE);
      return 'unread';
    }
    this.publish();
    this.dump = new Dump(emptyStamp(), number);
    this.path = ['', 'threadDump'];
    this.threadsById = new Map();
    this.ownerIds = new Map();
    return 'known';
  }

  private close(number: number): void {
    if (this.path.pop() === 'threads[]' && this.thread.state === '') this.context.source.problems.add(NO_LOCKS);
    this.expectedOpening = number + 1;
  }

  /** False for a field that no row depends on. */
  private readField(dump: Dump, field: string, value: string): boolean {
    const { thread } = this;
    switch (field) {
      case 'threadDump.time':
        if (!DATE.test(value) || !Number.isNaN(dump.stamp.wall)) return false;
        readIsoDate(value, 0, dump.stamp);
        break;
      case 'threads[].tid':
        this.threadsById.set(value, thread);
        // Virtual threads have no name unless they were given one.
        thread.name ||= `#${value}`;
        break;
      case 'threads[].name':
        thread.name = value || thread.name;
        break;
      case 'threads[].state':
        // Only a dump with states has locks. Without them, "nothing is blocked" would be a guess.
        if (thread.state === '') dump.threads.push(thread);
        thread.state = value;
        break;
      case 'threads[].blockedOn':
        thread.entering = lockOf(value);
        break;
      case 'threads[].waitingOn':
        thread.waitingOn = lockOf(value);
        break;
      case 'parkBlocker.object':
        thread.parkedOn = lockOf(value);
        break;
      case 'parkBlocker.owner':
        this.ownerIds.set(thread, value);
        break;
      case 'locks[]':
        thread.monitors.push(lockOf(value));
        break;
      case 'stack[]': {
        const frame = frameOf(value);
        if (frame === null) return false;
        thread.frames.push(frame);
        break;
      }
      default:
        return false;
    }
    return true;
  }
}

function unquote(json: string): string {
  try {
    return JSON.parse(json) as string;
  } catch {
    // A raw control character is not JSON, and still leaves the text readable.
    return json.slice(1, -1);
  }
}

/** From "java.lang.Object@4802501b". */
function lockOf(identity: string): Lock {
  return { id: identity, className: identity.replace(/@[\da-f]+$/, '') };
}
