import { setImmediate as yieldToEvents } from 'node:timers/promises';
import escapeRegExp from 'escape-string-regexp';
import type { RawLine } from '../../app/api';
import { LineSplitter } from '../../app/readers/text/lines';
import type { OpenSource } from './open-source';

/** More of a line than this helps nobody on a screen. */
const SHOWN_LENGTH = 2000;
const PIECE_BYTES = 128 * 1024;
/** Reading on through fewer lines than this beats starting again at a checkpoint. */
const NEARBY_LINES = 20_000;
const BACKWARD_STEP_LINES = 100_000;

/** True stops the scan. */
type LineVisitor = (number: number, text: string) => boolean | void;

/** Reads lines `from` to `to` again from the evidence, starting at the nearest checkpoint. */
async function scan(
  { source, reader, files }: OpenSource,
  from: number,
  to: number,
  visit: LineVisitor,
): Promise<void> {
  to = Math.min(to, source.lines);
  let done = from > to;
  for (let file = source.fileOf(from); file < source.files.length && !done; file++) {
    const checkpoint = reader.index.before(file, from);
    let number = checkpoint.line;
    const take = (textOf: () => string): void => {
      if (!done && number >= from) done = visit(number, textOf()) === true || number >= to;
      number++;
    };
    const splitter = new LineSplitter((text, start, end) => take(() => text.slice(start, end)), checkpoint.encoding);
    const lines = reader.binaryFormats[file]?.createPrinter(take) ?? {
      push: (bytes: Uint8Array) => splitter.push(bytes),
      endFile: () => splitter.end(),
    };

    for await (const chunk of files[file].read(checkpoint.offset)) {
      for (let at = 0; at < chunk.length && !done; at += PIECE_BYTES) lines.push(chunk.subarray(at, at + PIECE_BYTES));
      if (done) return;
      await yieldToEvents();
    }
    lines.endFile();
  }
}

export async function readLines(open: OpenSource, from: number, count: number): Promise<RawLine[]> {
  const unread = new Set(open.reader.index.unread(from, count));
  const lines: RawLine[] = [];
  await scan(
    open,
    from,
    from + count - 1,
    (number, text) => void lines.push({ number, text: text.slice(0, SHOWN_LENGTH), unread: unread.has(number) }),
  );
  return lines;
}

export async function readUnreadLines(open: OpenSource, from: number, count: number): Promise<RawLine[]> {
  const wanted = open.reader.index.unread(from, count);
  const lines: RawLine[] = [];
  for (let first = 0, last = 0; first < wanted.length; first = ++last) {
    while (wanted[last + 1] - wanted[last] < NEARBY_LINES) last++;
    await scan(open, wanted[first], wanted[last], (number, text) => {
      if (number === wanted[lines.length]) lines.push({ number, text: text.slice(0, SHOWN_LENGTH), unread: true });
    });
  }
  return lines;
}

/** The nearest line after or before `from` that holds the text, in any case. It wraps around. */
export async function searchLines(
  open: OpenSource,
  text: string,
  from: number,
  direction: 'next' | 'previous',
): Promise<number | null> {
  const pattern = new RegExp(escapeRegExp(text), 'i');
  const total = open.source.lines;

  async function find(first: number, last: number): Promise<number | null> {
    let found: number | null = null;
    const step = direction === 'next' ? total : BACKWARD_STEP_LINES;
    for (let end = last; end >= first && found === null; end -= step) {
      await scan(open, Math.max(first, end - step + 1), end, (number, line) => {
        if (pattern.test(line)) found = number;
        return direction === 'next' && found !== null;
      });
    }
    return found;
  }

  if (direction === 'next') return (await find(from + 1, total)) ?? find(1, from);
  return (await find(1, from - 1)) ?? find(Math.max(1, from), total);
}
