import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';

/** Longer lines are cut here. No VM writes one of a hundredth the size. */
export const MAX_LINE_LENGTH = 1 << 20;

const BOM_LENGTH = 3;
const CARRIAGE_RETURN = 13;
const ESCAPE = '\x1b';
const NO_BREAK_SPACE = '\xa0';
/** Finds what `stripMarkup` changes, in UTF-8 that is seen as a character for each byte. */
export const MARKUP_CLUE = String.raw`\x1b\[|\xc2\xa0`;
const COLOUR = new RegExp(String.raw`${ESCAPE}\[[\d;]*m`, 'g');

export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be';
export type LineHandler = (text: string, start: number, end: number) => void;

/** Cuts one file's bytes into lines, wherever its chunks end. */
export class LineSplitter {
  private decoder: InstanceType<typeof TextDecoder> | null = null;
  private head: Uint8Array = new Uint8Array(0);
  private unfinished = '';
  private lastText = '';

  /** Pass `encoding` only to start in the middle of a file, past its byte-order mark. */
  constructor(
    private readonly onLine: LineHandler,
    public encoding: Encoding | null = null,
  ) {}

  push(chunk: Uint8Array): void {
    if (!this.decoder) {
      if (this.head.length > 0) chunk = Uint8Array.from([...this.head, ...chunk]);
      this.head = chunk.length < BOM_LENGTH ? Uint8Array.from(chunk) : new Uint8Array(0);
      if (chunk.length < BOM_LENGTH) return;
    }
    this.split(this.decode(chunk, true));
  }

  end(): void {
    this.split(this.decode(this.head, false));
    if (this.unfinished !== '') this.split('\n');
  }

  /** Whether a carriage return lies within the text after the last line feed. */
  get hasLoneReturn(): boolean {
    return /\r[^\r]/.test(this.unfinished);
  }

  private decode(bytes: Uint8Array, stream: boolean): string {
    this.decoder ??= new TextDecoder((this.encoding ??= getBOMEncoding(bytes) ?? 'utf-8'));
    const decoded = this.decoder.decode(bytes, { stream });
    // Readers ask of each line whether its text is the last one's, which is slow for an equal copy.
    if (decoded !== this.lastText) this.lastText = decoded;
    return this.lastText;
  }

  private split(text: string): void {
    let start = 0;
    let end = text.indexOf('\n');
    if (this.unfinished !== '' && end >= 0) {
      const joined = this.unfinished + text.slice(0, end);
      this.unfinished = '';
      this.emit(joined, 0, joined.length, hasMarkupIn(joined));
      start = end + 1;
      end = text.indexOf('\n', start);
    }
    // Searching the chunk costs less than looking at each line.
    const hasMarkup = hasMarkupIn(text);
    for (; end >= 0; end = text.indexOf('\n', start)) {
      this.emit(text, start, end, hasMarkup);
      start = end + 1;
    }
    if (this.unfinished === '') this.unfinished = withoutNulRun(text.slice(start));
    else if (this.unfinished.length <= MAX_LINE_LENGTH) this.unfinished += text;
  }

  private emit(text: string, start: number, end: number, hasMarkup: boolean): void {
    if (hasMarkup) {
      text = stripMarkup(text.slice(start, end));
      [start, end] = [0, text.length];
    }
    while (start < end && text.charCodeAt(start) === 0) start++;
    while (end > start && text.charCodeAt(end - 1) === CARRIAGE_RETURN) end--;
    this.onLine(text, start, Math.min(end, start + MAX_LINE_LENGTH));
  }
}

function hasMarkupIn(text: string): boolean {
  return text.includes(ESCAPE) || text.includes(NO_BREAK_SPACE);
}

/** A terminal adds colours, and an HTML mail keeps columns with no-break spaces. */
export function stripMarkup(text: string): string {
  return text.replace(COLOUR, '').replaceAll(NO_BREAK_SPACE, ' ');
}

/** Copy-truncate rotation leaves NULs up to the writer's old offset, which can be gigabytes. */
function withoutNulRun(text: string): string {
  return text.replace(/^\0+/, '');
}
