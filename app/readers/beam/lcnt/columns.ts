import { detach } from '../../../model/strings';
import { unquote } from '../syntax';
import { namesOf, UNKNOWN_WINDOW, type Row, type Window } from './printout';

/** Each heading that the `print` option can choose, with the pattern of its cells. */
const CELLS: Readonly<Record<string, string>> = {
  // `locations` joins the classes that one line of C locks, and `swap_pid_keys` puts processes here.
  lock: String.raw`(?<name>(?:[a-z<]|#Port|'[^'\s])\S*)`,
  // Atoms, numbers, pids and ports. The nodes of an ordered_set have no id, and leave the cell blank.
  id: String.raw`(?<id>'(?:[^'\\]|\\.)*'|\S+)`,
  type: '(?:mutex|rw_mutex|spinlock|rw_spinlock|proclock|undefined)',
  location: String.raw`(?:(?<location>['"]?[\w/.-]+['"]?:\d+)|undefined)`,
  '#tries': String.raw`(?<tries>\d+)`,
  '#collisions': String.raw`(?<collisions>\d+)`,
  'collisions [%]': String.raw`(?<ratio>\d+\.\d{4})`,
  'time [us]': String.raw`(?<time>\d+)`,
  'duration [%]': String.raw`(?<duration>\d+\.\d{4})`,
  'histogram [log2(us)]': String.raw`(?:\|[ .xX]*\||undefined)`,
  histogram: String.raw`(?:\|[ .xX]*\||undefined)`,
};

const HEADING = /#?[a-z]+(?: \[[^\]]*\])?/g;
const LOOKS_LIKE_HEADER = /^\s*(?:lock|id|type|loca|#tr|#co|coll|time|dura|hist)[a-z#%()2[\]\s]*$/;
/** What a narrow column leaves of the heading of a count. */
const CUT_HEADING = /#tr|#co|time \[|^\s*lock\s*tim/;
const HISTOGRAM = /(?<!\s)\s*(?:histogram.*|\|[ .xX]*\|)$/;
/** lcnt widens a column to fit its cells up to this, so only here do cells touch without being cut. */
const WIDEST_COLUMN = 80;
const DURATION_ROUNDING = 0.00005;

/** A series repeats a few headers, which differ in the widths of their columns. */
const knownHeaders = new Map<string, Columns | 'cut' | null>();
const MOST_HEADERS = 1000;

/** The lock that a table without those columns is about. */
export interface Subject {
  name: string;
  id: string;
}

/** The columns of one table. */
export class Columns {
  readonly form: string;
  private readonly pattern: RegExp;
  /** Where each heading ends, and so each of its cells. */
  private readonly ends: number[];

  private constructor(
    header: string,
    readonly headings: readonly string[],
  ) {
    this.form = headings.join(' ');
    const cells = headings.map((heading) => {
      const cell = String.raw`(?:^|\s)\s*${CELLS[heading]}`;
      return heading === 'id' ? `(?:${cell})?` : cell;
    });
    this.pattern = new RegExp(`^${cells.join('')}$`, 'u');
    // A header whose blanks were squeezed no longer lies over its cells.
    const aligned = /^\s|\s\s/.test(header) ? header.replace(HISTOGRAM, '') : '';
    this.ends = Array.from(aligned.matchAll(HEADING), (found) => found.index + found[0].length);
  }

  /** `cut` for a header whose columns are so narrow that they run into each other. */
  static fromHeader(text: string): Columns | 'cut' | null {
    if (!LOOKS_LIKE_HEADER.test(text)) return null;
    if (knownHeaders.size > MOST_HEADERS) knownHeaders.clear();
    let known = knownHeaders.get(text);
    if (known === undefined) knownHeaders.set((text = detach(text)), (known = Columns.parseHeader(text)));
    return known;
  }

  private static parseHeader(text: string): Columns | 'cut' | null {
    const words = text.trim().replace(/\s+/g, ' ');
    const headings: string[] = words.match(HEADING) ?? [];
    const intact = headings.every((heading) => Object.hasOwn(CELLS, heading)) && headings.join(' ') === words;
    if (!intact) return CUT_HEADING.test(text) && /lock|loca/.test(text) ? 'cut' : null;
    const hasCounts = headings.some((heading) => /^#|\[(?:%|us)\]/.test(heading));
    const isTable = hasCounts && headings.length > 1 && new Set(headings).size === headings.length;
    return isTable ? new Columns(text, headings) : null;
  }

  /** `cut` for a row whose cells run into each other or contradict each other, as they do when digits were dropped. */
  parse(text: string, subject: Subject | null): Row | 'cut' | null {
    const cells: Partial<Record<string, string>> | undefined = this.pattern.exec(text)?.groups;
    if (!cells) return null;
    const tries = Number(cells.tries);
    const collisions = Number(cells.collisions);
    const waitMs = Number(cells.time) / 1000;
    const isRatioWrong = tries > 0 && Math.abs((100 * collisions) / tries - Number(cells.ratio)) > 0.001;
    if (isRatioWrong || this.hasFullCell(text)) return 'cut';

    const printedId = cells.id ?? subject?.id ?? '';
    const location = cells.location?.replace(/['"]/g, '');
    const { name, id, site } = namesOf(unquote(cells.name ?? subject?.name ?? ''), unquote(printedId), location);
    return { name, id, site, printedId, tries, collisions, waitMs, window: windowOf(waitMs, Number(cells.duration)) };
  }

  /** Whether a row lies under its headings, and some cell fills its column to the one before. */
  hasFullCell(text: string): boolean {
    const { ends } = this;
    const cells = text.endsWith('|') || text.includes('histogram') ? text.replace(HISTOGRAM, '') : text;
    if (cells.length !== ends.at(-1)) return false;
    return ends.some(
      (end, index) => index > 0 && end - ends[index - 1] < WIDEST_COLUMN && text[ends[index - 1]] !== ' ',
    );
  }
}

function windowOf(waitMs: number, percent: number): Window {
  if (!(percent > 0 && waitMs > 0)) return UNKNOWN_WINDOW;
  const ms = waitMs / (percent / 100);
  return { ms, errorMs: (ms * DURATION_ROUNDING) / (percent - DURATION_ROUNDING) };
}
