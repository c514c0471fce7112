import { detach, type StringId, type StringPool } from '../../../model/strings';
import { textOf, type Line, type Verdict } from '../../reader';
import { isWrapped } from '../../text/wrappers';
import { ATOM, functionName, MFA, PID_OR_PORT } from '../syntax';
import type { Entry, ProfileWriter } from './profile';

const NAME = String.raw`${MFA}|${ATOM}|"[^"\n]*"|${PID_OR_PORT}`;
const MS = String.raw`-?\d+\.\d{3}`;
/** The brackets before a row, the gap inside it, its four cells and the brackets after it; or an empty list. */
const ITEM = new RegExp(
  String.raw`\s*(?!\s)(?:(\{\s*\[|\[|)\s*\{(\s*)(${NAME}),\s*(\d+),\s*(${MS}|undefined),\s*(${MS})\s*\}(,|\],|\]\}\.|\]\.|\.|\]\}|\]|)|(\{\[\s*\],|\[\s*\]\}\.))(?:\s*%+)?`,
  'y',
);
const Cell = { Opening: 1, Gap: 2, Name: 3, Calls: 4, Acc: 5, Own: 6, Closing: 7, EmptyList: 8 } as const;

/** A row up to one of its commas, as a mail program wraps it, or as fprof breaks a very long name. */
const ROW_START = new RegExp(
  String.raw`^\s*(?:\{?\[)?\{\s*(?:(?:${MFA}|undefined|suspend|garbage_collect|totals|"${PID_OR_PORT}"),(?:\s*\d+,(?:\s*(?:${MS}|undefined),)?)?|\{${ATOM},(?:\s*${ATOM},)?)$`,
);
const LONE_BRACE = /^\s*\{$/;
const OPTIONS =
  /^\s*(?:%% Analysis results:|%\s+CNT\s+ACC\s+OWN|\{\s*analysis_options,|\[?\{(?:(?:callers|totals|details), (?:true|false)|sort, (?:acc|own))\}(?:,|\]\}\.))$/;
const LEFTOVER = /^\s*(?:%{1,3}|\]\.)$/;
const PROCESS_INFO = /^\s*\{\s*(?:spawned_by|spawned_as|initial_calls),/;
/** Every line that is not inside a process's description begins so. */
const FIRST_CHARACTER = /^\s*[{[\]%]/;

/** The Erlang terms that `fprof:analyse` writes. They are read row by row, so any part of a file can stand alone. */
export class AnalysisParser {
  /** The last `known` line, with the start of its row if that was on an earlier line. */
  wholeText = '';
  private rowStart = '';
  private place: 'outside' | 'callers' | 'function' | 'callees' = 'outside';
  private lastInfoLine = NaN;
  private readonly names = new Map<string, StringId>();

  constructor(
    private readonly writer: ProfileWriter,
    private readonly strings: StringPool,
  ) {}

  read(line: Line): Verdict {
    const text = textOf(line);
    if (line.number === this.lastInfoLine + 1 && /^\s/.test(text) && !isWrapped(text))
      return this.skipProcessInfo(text, line);
    if (this.rowStart !== '') {
      const verdict = this.readRows(`${this.rowStart} ${text}`, line);
      if (verdict !== 'unread') return verdict;
    }
    if (!FIRST_CHARACTER.test(text)) return 'unread';
    const verdict = this.readRows(text, line);
    if (verdict !== 'unread') return verdict;

    if (PROCESS_INFO.test(text) && this.writer.hasBegun) return this.skipProcessInfo(text, line);
    if (!OPTIONS.test(text) && !(this.writer.hasBegun && LEFTOVER.test(text))) return 'unread';
    this.wholeText = text;
    return 'known';
  }

  /** It holds the arguments that the process was spawned with. */
  private skipProcessInfo(text: string, line: Line): Verdict {
    this.lastInfoLine = text.endsWith('}].') ? NaN : line.number;
    return 'private';
  }

  /** The start of a row is `private`, and is shared as part of the line that ends it. */
  private readRows(text: string, line: Line): Verdict {
    const items: RegExpExecArray[] = [];
    let end = (ITEM.lastIndex = 0);
    for (let item; end < text.length && (item = ITEM.exec(text)); end = ITEM.lastIndex) items.push(item);
    const rest = text.slice(end);
    if (rest !== '' && !ROW_START.test(rest) && !(this.place === 'function' && LONE_BRACE.test(rest))) return 'unread';
    if (!this.writer.hasBegun && items.length > 0 && !showsProfile(items[0])) return 'unread';

    for (const item of items) this.readItem(item, line.number);
    this.rowStart = rest;
    this.wholeText = rest === '' ? text : text.slice(0, end);
    return items.length > 0 ? 'known' : 'private';
  }

  private readItem(item: RegExpExecArray, line: number): void {
    const { writer } = this;
    if (item[Cell.EmptyList]) return this.readEmptyList(item[Cell.EmptyList]);
    if (item[Cell.Acc] === 'undefined') {
      this.place = 'outside';
      return writer.beginProcess(detach(item[Cell.Name]));
    }
    const entry: Entry = {
      name: this.idOf(item[Cell.Name]),
      calls: Number(item[Cell.Calls]),
      accMs: Number(item[Cell.Acc]),
      ownMs: Number(item[Cell.Own]),
    };
    const opening = item[Cell.Opening];
    const closing = item[Cell.Closing];
    if (item[Cell.Name] === 'totals') {
      this.place = 'outside';
      return writer.beginTotals(entry);
    }

    if (opening === '[') {
      this.place = 'callees';
      writer.beginCallees();
    } else if (opening !== '') {
      this.place = 'callers';
      writer.beginCallers();
    } else if (this.place === 'function' || closing === '.' || item[Cell.Gap] !== '') {
      // Only a function's own row has a gap after its brace, which finds it in a paragraph that lost its start.
      this.place = 'outside';
      return writer.addFunction(entry, line);
    }

    if (closing === '],') {
      if (this.place === 'callers') writer.addCaller(entry);
      this.place = 'function';
    } else if (this.place === 'callers') writer.addCaller(entry);
    else if (this.place === 'callees') {
      writer.addCallee(entry);
      if (closing.startsWith(']')) {
        writer.endCallees();
        this.place = 'outside';
      }
    }
  }

  private readEmptyList(list: string): void {
    this.place = list.startsWith('{') ? 'function' : 'outside';
    if (this.place === 'function') return this.writer.beginCallers();
    this.writer.beginCallees();
    this.writer.endCallees();
  }

  private idOf(term: string): StringId {
    let id = this.names.get(term);
    if (id === undefined) this.names.set(detach(term), (id = this.strings.idOf(functionName(term))));
    return id;
  }
}

/** Whether an item is fprof's beyond doubt, unlike an empty list or any atom with three numbers. */
function showsProfile(item: RegExpExecArray): boolean {
  return !item[Cell.EmptyList] && /^[{"<]|^(?:totals|undefined|suspend|garbage_collect)$/.test(item[Cell.Name]);
}
