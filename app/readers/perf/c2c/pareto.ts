/** What one of the leading columns of the Pareto table counts. */
type Role = 'remote' | 'local' | 'store';

export interface Counts {
  contendedLoads: number;
  remoteLoads: number;
  stores: number;
}

export interface Layout {
  roles: readonly Role[];
  hasThreads: boolean;
}

/** The row above a cache line's accesses. */
export interface Summary {
  /** The line's index, then its counts. A pasted report may have a line number before them. */
  numbers: number[];
  address: string;
}

/** What the columns do not include is '' or NaN. */
export interface Access {
  /** Of the summary's counts, from 0 to 1. */
  shares: number[];
  offset: number;
  thread: string;
  codeAddress: string;
  cpus: number;
  symbol: string;
  object: string;
  sourceLine: string;
}

const HEADINGS = /^#\s+Num\s+(.*?)\s+Offset\b(.*)$/;
const COUNT_HEADING = /L1 Hit|L1 Miss|\S+/g;
const SUMMARY = /^((?:\d+\s+){5,8})(0x[\da-f]*[048c]0|0x0)$/;
const ACCESS = /^(?:\d+\s+)?((?:\d+[.,]\d+%\s+){4,6})(0x[\da-f]{1,2})(?=\s|$)(.*)$/;
const SYMBOL_MARK = /\s\[[.kguH]\]\s/;
const CODE_ADDRESS = /\s(0x[\da-f]+)\s/;
const NAMED_THREAD = /\s(\d+:\S.*?)(?:\s\s|\s0x|$)/;
const SOURCE_LINE = /^(?!\?\?).*?(?::\d+|\[[\da-f]+\]|\+\d+|$)/;
const NODES = /^\d+(?:\{.*|[\d ]*)$/;

/** By the number of columns, for an excerpt without headings. */
const USUAL_ROLES: Partial<Record<number, Role[]>> = {
  4: ['remote', 'local', 'store', 'store'],
  5: ['remote', 'local', 'store', 'store', 'store'],
  6: ['remote', 'local', 'local', 'store', 'store', 'store'],
};

export function layoutOf(text: string): Layout | null {
  const found = HEADINGS.exec(text);
  if (!found) return null;
  const roles = (found[1].match(COUNT_HEADING) ?? []).map((heading): Role => {
    if (heading.startsWith('Rmt')) return 'remote';
    return /^(?:Lcl|Peer)/.test(heading) ? 'local' : 'store';
  });
  return { roles, hasThreads: /\bTid\b/.test(found[2]) };
}

export function usualLayout({ shares }: Access): Layout {
  return { roles: USUAL_ROLES[shares.length] ?? [], hasThreads: false };
}

export function summaryOf(text: string): Summary | null {
  const found = SUMMARY.exec(text);
  return found && { numbers: found[1].trim().split(/\s+/).map(Number), address: found[2] };
}

/** The samples of a cache line, or with `shares` those of one of its accesses. */
export function countsOf({ numbers }: Summary, { roles }: Layout, shares?: readonly number[]): Counts {
  const counts = { remote: 0, local: 0, store: 0 };
  numbers.slice(-roles.length).forEach((count, column) => {
    counts[roles[column]] += Math.round(count * (shares?.[column] ?? 1));
  });
  return { contendedLoads: counts.remote + counts.local, remoteLoads: counts.remote, stores: counts.store };
}

export function accessOf(text: string, hasThreads: boolean): Access | null {
  const found = ACCESS.exec(text);
  if (!found) return null;
  const [, percentages, offset, rest] = found;
  const mark = SYMBOL_MARK.exec(rest);
  const figures = rest.slice(0, mark?.index);
  const code = CODE_ADDRESS.exec(figures);
  const beforeCode = hasThreads && code ? lastWord(figures.slice(0, code.index)) : '';
  return {
    shares: percentages
      .trim()
      .split(/\s+/)
      .map((percentage) => parseFloat(percentage.replace(',', '.')) / 100),
    offset: Number(offset),
    thread: NAMED_THREAD.exec(figures)?.[1] ?? beforeCode,
    codeAddress: code?.[1] ?? '',
    cpus: mark ? Number(lastWord(figures)) : NaN,
    ...namesOf(mark ? rest.slice(mark.index + mark[0].length) : ''),
  };
}

function lastWord(text: string): string {
  return text.trim().split(/\s+/).at(-1) ?? '';
}

function namesOf(text: string): Pick<Access, 'symbol' | 'object' | 'sourceLine'> {
  // Names can hold single blanks. Columns are two apart, unless a web page squeezed them.
  const cells = text.trim().split(/\s\s/.test(text) ? /\s{2,}/ : /\s/);
  const nodes = cells.findIndex((cell) => NODES.test(cell));
  const [symbol = '', object = '', sourceLine = ''] = nodes < 0 ? cells : cells.slice(0, nodes);
  return { symbol, object, sourceLine: SOURCE_LINE.exec(sourceLine)?.[0] ?? '' };
}

/** A heading or an access without its last columns, which no row uses and another's words could follow. */
export function ownPartOf(text: string): string {
  const layout = layoutOf(text);
  if (layout) return text.replace(/(?<=\sOffset).*/, layout.hasThreads ? '  Tid' : '');
  const [, , , rest] = ACCESS.exec(text) ?? [];
  if (!rest) return text;
  const mark = SYMBOL_MARK.exec(rest) ?? CODE_ADDRESS.exec(rest);
  const end = text.length - rest.length + (mark ? mark.index + mark[0].length : 0);
  const names = SYMBOL_MARK.test(rest) ? Object.values(namesOf(text.slice(end))).filter(Boolean) : [];
  return `${text.slice(0, end)}${names.join('  ')}  0`;
}
