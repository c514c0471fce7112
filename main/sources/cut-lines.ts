// Copy-truncate can fall between two writes of one line, and so can a VM's death. But the next VM begins a line of its own.

/** So much of a file's start or end shows what its lines look like. */
export const PROBE_BYTES = 16 * 1024;

/** A stamp or a banner. */
const LINE_START = /^(?:\[\d+[.,]\d{3}s *\]|\[?\d{4}-\d\d-\d\d[T ]|\d+[.,]\d{3}: |Using |OpenJDK |Java HotSpot|<\?xml)/;
const AMID_DECORATORS = /(?:^|\n)\[\S*$/;
/** No line ends after its stamps, or inside a bracket or a tag. */
const CANNOT_END = /^[\d.,:T+ -]+$|^\[\S*$|\[[^\]]*$|^ *<[^>]*$/;
const BANNER = /^(?:OpenJDK |Java HotSpot|[\d :-]+ GC log file created|(?:\[[^\]]*\])+ Using [A-Z])/;
/** Inside a line, a stamp in brackets follows only other stamps. */
const BRACKETED_STAMP = /^\[(?:\d+[.,]\d{3}s|\d+[mn]s|\d{4}-\d\d-\d\dT[^\]]*) *\]/;
const ONLY_STAMPS = /^(?:\[\d[^\]]*\])+$/;
/** JDK 8 writes these into the middle of other records, too. */
const CONCURRENT_PHASE = /^[^[]*\[(?:CMS-|GC )concurrent/;
/** How a line goes on from where it could have ended. */
const GOES_ON = /^(?:[\s),]|$)/;
const BEGINNING_LENGTH = 5;
const WORDS_LENGTH = 32;
const MAGIC_LENGTH = 3;

/** Whether a file's first bytes can be the rest of the line that another's last bytes leave unfinished. */
export function mayFinishLine(closing: string, opening: string): boolean {
  if (closing.endsWith('\n') || opening.includes('\0')) return false;
  return AMID_DECORATORS.test(closing) || !LINE_START.test(opening);
}

/**
 * Whether they are. Of files that nobody saw being written, one may just lack its last line ending,
 * so the lines around the cut decide, and those that the earlier file opens with.
 */
export function finishesLine(earlier: { opening: string; closing: string }, opening: string): boolean {
  const [before, after] = [earlier.closing.split('\n'), opening.split('\n')];
  const [unfinished, rest] = [before.pop(), after[0]];
  if (!unfinished) return false;
  const whole = [...earlier.opening.split('\n').slice(0, -1), ...before.slice(1), ...after.slice(1, -1)];
  const shapes = new Set(whole.map(shapeOf));
  if (shapes.has(shapeOf(unfinished + rest))) return true;
  if (BRACKETED_STAMP.test(opening) && !ONLY_STAMPS.test(unfinished)) return false;
  // An uptime without its first digits still looks like one.
  if (CANNOT_END.test(unfinished))
    return !BANNER.test(opening) && (/^\d+$/.test(unfinished) || !beginsRecord(rest, whole));
  const couldHaveEnded = shapes.has(shapeOf(unfinished)) || /\dms$/.test(unfinished);
  if (couldHaveEnded && !GOES_ON.test(rest)) return false;
  return mayFinishLine(unfinished, opening) && !whole.some((line) => beginAlike(line, rest));
}

/** Whether bytes can be from the middle of a file that has no lines: they begin neither as that does, nor as a log. */
export function mayContinueBinary(fileOpening: string, opening: string): boolean {
  return !opening.startsWith(fileOpening.slice(0, MAGIC_LENGTH)) && !LINE_START.test(opening);
}

/** Whether a file surely begins with a whole line, which spares unpacking the one before it to its end. */
export function beginsLine(earlierOpening: string, opening: string): boolean {
  return beginAlike(earlierOpening, opening) || BANNER.test(opening);
}

function beginAlike(one: string, other: string): boolean {
  const beginningOf = (line: string): string => line.slice(0, BEGINNING_LENGTH).replace(/\d/g, '0');
  return beginningOf(one) === beginningOf(other);
}

/** Whether a text has the stamps and first words of one of these lines. */
function beginsRecord(text: string, lines: readonly string[]): boolean {
  const wordsOf = (line: string): string => shapeOf(line).slice(0, WORDS_LENGTH);
  return text.trim() !== '' && !CONCURRENT_PHASE.test(text) && lines.map(wordsOf).includes(wordsOf(text));
}

/** A line without its figures, or the blanks that line them up. */
function shapeOf(line: string): string {
  return line.replace(/\d+/g, '0').replace(/ +/g, ' ');
}
