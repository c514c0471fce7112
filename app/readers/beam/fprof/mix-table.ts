import { detach, type StringPool } from '../../../model/strings';
import { textOf, type Line, type Verdict } from '../../reader';
import { isDigit } from '../../text/numbers';
import { isWrapped } from '../../text/wrappers';
import { PID_OR_PORT } from '../syntax';
import type { Clocks, Entry, ProfileWriter } from './profile';

const HEADER = /^\s*CNT\s+ACC \(ms\)\s+OWN \(ms\)$/;
const ROW = /^(\s*)([:A-Za](?:.{0,70}?\S)?)\s+(\d+)\s+(-?\d+\.\d{3})\s+(-?\d+\.\d{3})(\s+<--)?$/;
const PROCESS = new RegExp(String.raw`^\s*(${PID_OR_PORT})\s+\d+\s+\d+\.\d{3}$`);
const PROCESS_INFO = /^\s+(?:spawned by |as |initial calls:$)/;
const DIVIDER = /^\s*-{100}$/;
const FUNCTION = /^(?:anonymous fn\/\d+ in )?[:A-Z][^\s"]*(?:"[^"]*(?:"[^\s"]*|$))*$/;
const WHOLE_NAME = /\/\d+$|^:(?:suspend|garbage_collect|undefined)$/;
const ERLANG_NAME = /^:("[^"]*"|[^."]+)(?:\.(.*))?$/;
/** Names are cut at column 60, and a callee's is indented by 4. */
const SHORTEST_CUT_NAME = 56;
const CUT_MARK = '…';

/** The table of `mix profile.fprof`. With `--callers`, a function is marked `<--`, between its callers and callees. */
export class MixTableParser {
  private hasTable = false;
  private lastInfoLine = NaN;
  /** The rows since the last marked one. Until a section has had one, they are written as functions. */
  private unmarked: Entry[] = [];
  private markedIndent = NaN;
  private inCallees = false;
  private readonly namesakes = new Map<string, number>();

  constructor(
    private readonly writer: ProfileWriter,
    private readonly strings: StringPool,
  ) {}

  read(line: Line): Verdict {
    const text = textOf(line);
    const last = text.charCodeAt(text.length - 1);
    const mayBeRow = (isDigit(last) && text.at(-4) === '.') || text.endsWith('<--');
    const row = mayBeRow ? ROW.exec(text) : null;
    if (row && this.readRow(row, line.number)) return 'known';
    if (HEADER.test(text)) {
      this.hasTable = true;
      return 'known';
    }
    if (!this.hasTable) return 'unread';

    const process = PROCESS.exec(text);
    if (process) {
      this.beginSection();
      this.writer.beginProcess(detach(process[1]));
    }
    if (process || DIVIDER.test(text)) return 'known';
    const goesOn = line.number === this.lastInfoLine + 1 && /^\s/.test(text) && !isWrapped(text);
    if (!goesOn && !PROCESS_INFO.test(text)) return 'unread';
    // It holds the arguments that the process was spawned with.
    this.lastInfoLine = line.number;
    return 'private';
  }

  private readRow([, indent, printed, calls, acc, own, mark]: RegExpExecArray, line: number): boolean {
    const clocks: Clocks = { calls: Number(calls), accMs: Number(acc), ownMs: Number(own) };
    if (printed === 'Total' && this.hasTable) {
      this.beginSection();
      this.writer.beginTotals(clocks);
      return true;
    }
    const name = nameOf(printed);
    if (name === null) return false;
    this.hasTable = true;
    const entry = { name: this.strings.idOf(name), ...clocks };
    if (mark) this.readMarked(entry, indent.length, line);
    else if (indent.length > this.markedIndent) {
      // After the next callers, these belong to a marked row that was lost.
      if (this.inCallees) this.writer.addCallee(entry);
    }
    // Where the indentation was lost, callers cannot be told from callees.
    else if (indent.length !== this.markedIndent) this.readUnmarked(entry, line);
    return true;
  }

  private readUnmarked(entry: Entry, line: number): void {
    if (this.inCallees) this.writer.endCallees();
    this.inCallees = false;
    this.unmarked.push(entry);
    if (Number.isNaN(this.markedIndent)) this.addFunction(entry, line);
  }

  private readMarked(entry: Entry, indent: number, line: number): void {
    const { writer, unmarked } = this;
    if (Number.isNaN(this.markedIndent)) {
      writer.takeBackSection();
      this.namesakes.clear();
    }
    if (unmarked.reduce((calls, caller) => calls + caller.calls, 0) === entry.calls) {
      writer.beginCallers();
      for (const caller of unmarked) writer.addCaller(caller);
    }
    this.addFunction(entry, line);
    writer.beginCallees();
    this.unmarked = [];
    this.markedIndent = indent;
    this.inCallees = true;
  }

  /** Different funs of one function print alike, as do names that were cut. They are numbered, not summed. */
  private addFunction(entry: Entry, line: number): void {
    const name = this.strings.textOf(entry.name);
    const isAmbiguous = name.endsWith(CUT_MARK) || name.startsWith('anonymous fn');
    const count = isAmbiguous ? (this.namesakes.get(name) ?? 0) + 1 : 1;
    this.namesakes.set(name, count);
    this.writer.addFunction(count > 1 ? { ...entry, name: this.strings.idOf(`${name} (${count})`) } : entry, line);
  }

  private beginSection(): void {
    this.unmarked = [];
    this.markedIndent = NaN;
    this.inCallees = false;
    this.namesakes.clear();
  }
}

/** Erlang's functions get the names that they have in an analysis. Null for what is no function. */
function nameOf(printed: string): string | null {
  const isWhole = WHOLE_NAME.test(printed);
  if (!FUNCTION.test(printed) || (!isWhole && printed.length < SHORTEST_CUT_NAME)) return null;
  const parts = ERLANG_NAME.exec(printed);
  const name = parts ? parts.slice(1).filter(Boolean).join(':') : printed;
  return name.replaceAll('"', '') + (isWhole ? '' : CUT_MARK);
}
