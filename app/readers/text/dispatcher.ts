import { textOf, type Line, type TextReader, type Verdict } from '../reader';
import { MAX_LINE_LENGTH } from './lines';
import { isServiceLine } from './service-lines';
import { stampOf } from './stamp-line';
import { utf8 } from './utf8-view';
import { isStandardError, mayBeWrapped, wrappers, type Wrapper } from './wrappers';

/** A `blank` line, or the first part of a line that is continued, is nobody's and is not unread. */
export type Outcome = Verdict | 'blank';

const MAX_WRAPPER_DEPTH = 4;
const SPACE = 32;
const NO_WRAPPERS: readonly Wrapper[] = [];

/** Takes the wrappers off each line and finds the reader that knows it. */
export class Dispatcher {
  private active: TextReader;
  /** The wrappers of the last wrapped line that a reader knew, outermost first. */
  private usual = NO_WRAPPERS;
  /** The parts so far of a line on standard output, and of one on standard error. */
  private readonly unfinished = ['', ''];

  constructor(private readonly readers: readonly TextReader[]) {
    this.active = readers[0];
  }

  /** Afterwards `line` is what the reader saw. */
  dispatch(line: Line): Outcome {
    const { text, start, end } = line;
    if (this.usual.length > 0) {
      const outcome = this.offerUnwrapped(line, this.usual);
      if (outcome !== 'unread') return outcome === 'service' ? 'unread' : outcome;
      Object.assign(line, { text, start, end });
    }
    const outcome = this.offer(line);
    if (outcome === 'service') return 'unread';
    // One wrapped line, as where a service left its own unfinished, must not close the shortcut for good.
    if (outcome === 'known') this.usual = NO_WRAPPERS;
    return outcome === 'unread' ? this.searchWrappers(line) : outcome;
  }

  /** Lets the reader at work take the lines that it expects. See `TextReader.readOn`. */
  readOn(piece: Uint8Array, start: number): number {
    const { active } = this;
    if (!active.readOn || this.usual.length > 0) return start;
    utf8.load(piece);
    return active.readOn(start, piece.length);
  }

  /** The part of a `known` line that may be shared. */
  shareable(line: Line): string {
    if (line.lastStamp?.line === line.number) return textOf(line);
    return this.active.shareable?.(line) ?? textOf(line);
  }

  private offerUnwrapped(line: Line, layers: readonly Wrapper[]): Outcome | 'service' {
    for (const wrapper of layers) {
      const outcome = this.peel(line, wrapper);
      if (outcome) return outcome;
    }
    return this.offer(line);
  }

  private searchWrappers(line: Line): Outcome {
    const layers: Wrapper[] = [];
    while (layers.length < MAX_WRAPPER_DEPTH && mayBeWrapped(line)) {
      let outcome: Outcome | null = 'unread';
      const wrapper = wrappers.find((candidate) => (outcome = this.peel(line, candidate)) !== 'unread');
      if (!wrapper) break;
      if (outcome) return outcome;
      layers.push(wrapper);
      const verdict = this.offer(line);
      if (verdict === 'service') break;
      if (verdict === 'known') this.usual = layers;
      if (verdict !== 'unread') return verdict;
    }
    return 'unread';
  }

  /** Null if the wrapper came off and left a whole line. */
  private peel(line: Line, wrapper: Wrapper): 'unread' | 'blank' | null {
    const { text, start, end } = line;
    const found = wrapper.remove(line);
    if (found === 'none') return 'unread';
    const { unfinished } = this;
    if (!wrapper.splitsLines || (found === 'line' && unfinished[0] === '' && unfinished[1] === '')) return null;

    const stream = Number(isStandardError(text.slice(start, end)));
    const joined = (unfinished[stream] + textOf(line)).slice(0, MAX_LINE_LENGTH);
    unfinished[stream] = found === 'part' ? joined : '';
    Object.assign(line, { text: joined, start: 0, end: joined.length });
    return found === 'part' ? 'blank' : null;
  }

  /** A wrapper's own blank may be the line's last character, so an unread line gets its blanks back. */
  private offer(line: Line): Outcome | 'service' {
    const { end } = line;
    if (isServiceLine(line.text, line.start, end)) return 'service';
    while (line.end > line.start && line.text.charCodeAt(line.end - 1) <= SPACE) line.end--;
    if (line.end === line.start) return 'blank';

    const verdict = this.active.read(line);
    if (verdict !== 'unread') return verdict;
    for (const reader of this.readers) {
      if (reader === this.active) continue;
      const verdict = reader.read(line);
      if (verdict === 'unread') continue;
      this.active = reader;
      return verdict;
    }
    const stamp = stampOf(textOf(line));
    if (stamp) line.lastStamp = { stamp, line: line.number };
    else line.end = end;
    return stamp ? 'known' : 'unread';
  }
}
