import { textOf, type Line, type ReaderContext, type TextFormat, type TextReader, type Verdict } from '../../reader';
import { matchesOf } from '../../text/matches';
import { stampOf } from '../../text/stamp-line';
import { isWrapped, wrappers } from '../../text/wrappers';
import { REPLAYED, Timeline } from '../../timeline';
import { positionOfStampLine, StampLines } from '../stamps';
import { bracketsOpened, continuesTerm, functionName, inErlangSpelling, MFA, PID_OR_PORT } from '../syntax';
import { leadingDate, reportHeaderDate } from './log-dates';

const FORMAT_NAME = 'system-monitor';
const KINDS: Readonly<Record<string, string>> = { long_gc: 'Long GC', long_schedule: 'Long schedule' };

/** The message as the VM sends it, or as the handlers of Riak and RabbitMQ word it. */
const START = /\{:?monitor,\s*(?:#P|<\d|$)|\blong_(?:gc|schedule) (?:#Port)?<\d/;
const SENT = new RegExp(String.raw`^\{monitor,\s*(?<process>${PID_OR_PORT}),\s*(?<kind>long_gc|long_schedule),`);
const WORDED = new RegExp(String.raw`^(?<kind>long_gc|long_schedule) (?<process>${PID_OR_PORT})`);
const TIMEOUT = /\btimeout,\s*(\d+)\s*[},\]]/;
const FUNCTION = new RegExp(String.raw`\b(in|out),\s*(${MFA})`, 'g');
const SIZE = /\b([a-z_]+_size),\s*(\d+)/g;
const WORDS_AFTER = /(?<=\]\}).+/;
/** A report's text can begin with a line or two of words before the message. */
const HEADER_REACH = 3;
/** Printed one value a line, a message takes fewer than this. */
const LONGEST_MESSAGE_LINES = 40;
const BLIND_SPOT = 'Only collections and schedules over the system monitor’s thresholds were logged.';

interface Message {
  text: string;
  /** How many brackets are open. */
  depth: number;
  date: string | null;
  firstLine: number;
}

/**
 * The messages of `erlang:system_monitor`, wherever a log holds them. The words around a message are the
 * service's, so its lines are `private`, but for the last, which is shared as the bare message with its date.
 */
class SystemMonitorReader implements TextReader {
  private readonly timeline: Timeline;
  private readonly stamps = new StampLines();
  private header = { date: '', line: -Infinity };
  private unfinished: Message | null = null;
  private bareMessage = '';

  constructor(private readonly context: ReaderContext) {
    this.timeline = new Timeline(FORMAT_NAME, context.source);
  }

  beginFile(): void {
    this.timeline.beginFile();
  }

  read(line: Line): Verdict {
    const text = textOf(line);
    const start = text.includes('monitor,') || text.includes('long_') ? text.search(START) : -1;
    if (start >= 0) {
      if (hasWrapper(text)) return 'unread';
      const headerDate = line.number - this.header.line <= HEADER_REACH ? this.header.date : null;
      const date = leadingDate(text) ?? headerDate;
      const piece = inErlangSpelling(text.slice(start));
      return this.readMessage({ text: piece, depth: bracketsOpened(piece), date, firstLine: line.number }, line);
    }
    const { unfinished } = this;
    if (unfinished && line.number - unfinished.firstLine < LONGEST_MESSAGE_LINES) {
      const piece = inErlangSpelling(text.includes(']}') ? text.replace(WORDS_AFTER, '') : text);
      if (continuesTerm(piece)) {
        unfinished.text += piece;
        // A quoted atom can hold brackets, and may have begun on an earlier line.
        unfinished.depth = piece.includes("'")
          ? bracketsOpened(unfinished.text)
          : unfinished.depth + bracketsOpened(piece);
        return this.readMessage(unfinished, line);
      }
    }
    const date = reportHeaderDate(text);
    if (!date) return 'unread';
    this.header = { date, line: line.number };
    this.unfinished = null;
    return 'private';
  }

  shareable(): string {
    return this.bareMessage;
  }

  private readMessage(message: Message, line: Line): Verdict {
    const { text, date } = message;
    this.unfinished = message.depth > 0 ? message : null;
    if (this.unfinished) return 'private';
    const found = (SENT.exec(text) ?? WORDED.exec(text))?.groups;
    const timeout = TIMEOUT.exec(text)?.[1];
    // Such as `large_heap` and `busy_port`, which are no pauses.
    if (!found || !timeout) return 'private';

    const functions = matchesOf(FUNCTION, text);
    const details = [...functions, ...matchesOf(SIZE, text)].map(([, key, value]) => `,{${key},${value}}`).join('');
    this.bareMessage = `${date ? `${date} ` : ''}{monitor,${found.process},${found.kind},[{timeout,${timeout}}${details}]}`;

    const { timeline } = this;
    const { strings } = this.context;
    const thread = strings.idOf(functions[0] ? `${found.process} ${functionName(functions[0][2])}` : found.process);
    timeline.describe({ runtime: 'BEAM', blindSpots: { pauses: [BLIND_SPOT] } });
    const row = timeline.add('threadPauses', {
      stamp: stampOf(date ?? '') ?? this.stamps.take(line).stamp,
      duration: Number(timeout),
      kind: strings.idOf(KINDS[found.kind]),
      gcId: -1,
      line: line.number,
      detail: thread,
    });
    if (row !== REPLAYED) timeline.tables.threadPauses.columns.thread[row] = thread;
    return 'known';
  }
}

/** A leading date is a wrapper to other readers, but here it is the message's only time. */
function hasWrapper(text: string): boolean {
  const line: Line = { text, start: 0, end: text.length, number: 0 };
  if (!wrappers.some((wrapper) => wrapper.remove(line) !== 'none')) return false;
  return text.slice(0, line.start) !== `${leadingDate(text)} ` || isWrapped(textOf(line));
}

export const systemMonitor: TextFormat = {
  name: FORMAT_NAME,
  description: 'logged long_gc and long_schedule messages',
  clue: 'monitor,|long_',
  createReader: (context) => new SystemMonitorReader(context),
  positionOf(text) {
    const date = reportHeaderDate(text) ?? (START.test(text) ? leadingDate(text) : null);
    return date ? positionOfStampLine(date) : null;
  },
};
