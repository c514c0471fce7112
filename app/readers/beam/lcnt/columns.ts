/** One row of an lcnt table. What its columns do not include is NaN or ''. */
export interface LockCounts {
  name: string;
  /** The ETS table, for the locks that carry one. */
  id: string;
  site: string;
  tries: number;
  collisions: number;
  waitMs: number;
}

export interface Row extends LockCounts {
  /** The time since the counters were cleared, as far as the rounded `duration [%]` tells it. */
  windowMs: number;
}

/** Each heading of `lcnt:conflicts/1` with the pattern of its cells. */
const CELLS: Readonly<Record<string, string>> = {
  lock: String.raw`(?<name>[a-z]\w*)`,
  // Atoms, numbers, pids and ports. The nodes of an ordered_set have no id, and leave the cell blank.
  id: String.raw`(?<id>\d+|[^\d\s].*?)`,
  type: '(?:mutex|rw_mutex|spinlock|rw_spinlock|proclock)',
  location: String.raw`(?<location>'?[\w/.-]+'?:\d+)`,
  '#tries': String.raw`(?<tries>\d+)`,
  '#collisions': String.raw`(?<collisions>\d+)`,
  'collisions [%]': String.raw`(?<ratio>\d+\.\d+)`,
  'time [us]': String.raw`(?<time>\d+)`,
  'duration [%]': String.raw`(?<duration>\d+\.\d+)`,
  'histogram [log2(us)]': String.raw`\|[ .xX]*\|`,
};

const HEADING = /#?[a-z]+(?: \[[^\]]*\])?/g;
const LOOKS_LIKE_HEADER = /^\s*lock\s*(?:id|type|location|#tr|#co|coll|time|dura)/;
const TABLE_LOCK = /^(?:db_tab|db_tab_fix|db_hash_slot)$/;
/** `duration [%]` has four decimals. Below this, the window that follows from it is off by over 5%. */
const SMALLEST_USABLE_DURATION = 0.001;

/** The columns of one table, which the `print` option chooses. */
export class Columns {
  private constructor(private readonly pattern: RegExp) {}

  /** `cut` for a header whose columns are so narrow that they run into each other. */
  static fromHeader(text: string): Columns | 'cut' | null {
    if (!LOOKS_LIKE_HEADER.test(text)) return null;
    const headings: string[] = text.match(HEADING) ?? [];
    const intact =
      headings.every((heading) => Object.hasOwn(CELLS, heading)) &&
      headings.join(' ') === text.trim().replace(/\s+/g, ' ');
    if (!intact) return /#tr|#co/.test(text) ? 'cut' : null;
    if (new Set(headings).size < headings.length || !headings.some((heading) => /^#|\[/.test(heading))) return null;

    const cells = headings.map((heading, index) => {
      const cell = (index > 0 ? String.raw`\s+` : '') + CELLS[heading];
      return heading === 'id' ? `(?:${cell})?` : cell;
    });
    return new Columns(new RegExp(String.raw`^\s*${cells.join('')}$`, 'u'));
  }

  /** `cut` for a row whose numbers contradict each other, as they do when digits were dropped. */
  parse(text: string): Row | 'cut' | null {
    const cells: Partial<Record<string, string>> | undefined = this.pattern.exec(text)?.groups;
    if (!cells?.name) return null;
    const [tries, collisions, ratio, time, duration] = ['tries', 'collisions', 'ratio', 'time', 'duration'].map(
      (name) => Number(cells[name]),
    );
    if (tries > 0 && Math.abs((100 * collisions) / tries - ratio) > 0.001) return 'cut';

    // In combined output, which is the default, the id is the number of locks in the class.
    const id = /^\d+$/.test(cells.id ?? '') ? '' : unquote(cells.id ?? '');
    const isTable = TABLE_LOCK.test(cells.name);
    return {
      name: cells.name,
      id: isTable ? id : '',
      site: cells.location?.replaceAll("'", '') ?? (isTable ? '' : id),
      tries,
      collisions,
      waitMs: time / 1000,
      windowMs: duration >= SMALLEST_USABLE_DURATION ? time / 1000 / (duration / 100) : NaN,
    };
  }
}

function unquote(atom: string): string {
  return atom.startsWith("'") ? atom.slice(1, -1).replace(/\\(.)/g, '$1') : atom;
}
