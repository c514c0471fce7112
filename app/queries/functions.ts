import type { CallRow, FunctionCalls, FunctionRow, TimeSplit } from '../api/functions';
import { entryOf } from '../maps';
import { GARBAGE_COLLECT, SUSPEND } from '../model/profiles';
import type { Run } from '../model/run';
import type { StringId } from '../model/strings';
import type { Tables } from '../model/tables';
import { known } from './numbers';

/** Each figure is printed to the microsecond, so a sum is off by up to this for each of its terms. */
const ROUNDING_MS = 0.001;

/** A row of `profiles`. */
interface Profile {
  sourceId: string;
  tables: Tables;
  row: number;
}

/** A row of `functions`. */
interface Entry {
  profile: Profile;
  row: number;
}

/** Every profiled function, longest first. */
export function functionRows(run: Run): FunctionRow[] {
  return run.memo('function rows', () =>
    Array.from(entriesByName(run), ([name, entries]) => functionRow(run, run.strings.textOf(name), entries)).sort(
      (a, b) => b.accMs - a.accMs,
    ),
  );
}

/** Null for a function that has no row, such as one that an excerpt names only as a caller. */
export function callsOf(run: Run, name: string): FunctionCalls | null {
  const entries = [...entriesByName(run)].find(([id]) => run.strings.textOf(id) === name)?.[1];
  if (!entries) return null;
  const [{ profile, row }] = entries;
  return {
    name,
    callers: callRows(run, entries, 'callerCount'),
    callees: callRows(run, entries, 'calleeCount'),
    sourceId: profile.sourceId,
    line: profile.tables.functions.columns.line[row],
  };
}

/** How long the profiled processes ran, as far as the analyses' totals state it. */
export function statedOwnMs(run: Run): number {
  return distinctProfiles(run).reduce((ms, { tables, row }) => ms + (tables.profiles.columns.ownMs[row] || 0), 0);
}

/** Analyses with equal totals are of one trace, and the most detailed stands for them. Excerpts come last. */
function distinctProfiles(run: Run): Profile[] {
  const all = run.sources.flatMap((source) =>
    source.datasets.flatMap(({ tables }) =>
      Array.from({ length: tables.profiles.length }, (_, row): Profile => ({ sourceId: source.id, tables, row })),
    ),
  );
  const byTrace = new Map<string | Profile, Profile>();
  for (const profile of all) {
    const { calls, accMs, ownMs } = profile.tables.profiles.columns;
    const { row } = profile;
    const trace = Number.isNaN(calls[row]) ? profile : `${calls[row]} ${accMs[row]} ${ownMs[row]}`;
    const other = byTrace.get(trace);
    if (!other || detailOf(profile) > detailOf(other)) byTrace.set(trace, profile);
  }
  return [...byTrace.values()].sort((a, b) => Number(isExcerpt(a)) - Number(isExcerpt(b)));
}

function isExcerpt({ tables, row }: Profile): boolean {
  return tables.profiles.columns.excerpt[row] === 1;
}

function entriesOf(profile: Profile): Entry[] {
  const { firstDetail, detailCount } = profile.tables.profiles.columns;
  const first = firstDetail[profile.row];
  return Array.from({ length: detailCount[profile.row] }, (_, index) => ({ profile, row: first + index }));
}

/** The calls that it accounts for, so that a whole analysis beats a cut one, and then whether it lists callees. */
function detailOf(profile: Profile): number {
  const entries = entriesOf(profile);
  const listsCallees = entries.some(({ row }) => profile.tables.functions.columns.calleeCount[row] >= 0);
  return sumOf(entries, 'calls') + (listsCallees ? 0.5 : 0);
}

function entriesByName(run: Run): Map<StringId, Entry[]> {
  return run.memo('function entries', () => {
    const byName = new Map<StringId, Entry[]>();
    for (const profile of distinctProfiles(run)) {
      const mayRepeat = Number.isNaN(profile.tables.profiles.columns.calls[profile.row]);
      for (const entry of entriesOf(profile)) {
        const entries = entryOf(byName, profile.tables.functions.columns.name[entry.row], () => []);
        if (!mayRepeat || !repeats(entry, entries)) entries.push(entry);
      }
    }
    return byName;
  });
}

/** Whether an entry quotes one of another profile, or is the sum of them all from the `totals` section. */
function repeats(entry: Entry, entries: readonly Entry[]): boolean {
  if (entries.length === 0 || entries[0].profile === entry.profile) return false;
  const others = entries.filter(({ profile }) => profile !== entry.profile);
  const equals = (terms: readonly Entry[]): boolean =>
    (['calls', 'accMs', 'ownMs'] as const).every(
      (column) => Math.abs(sumOf(terms, column) - sumOf([entry], column)) < ROUNDING_MS * (terms.length - 0.5),
    );
  return equals(others) || others.some((other) => equals([other]));
}

function sumOf(entries: readonly Entry[], column: 'calls' | 'accMs' | 'ownMs'): number {
  return rounded(entries.reduce((sum, { profile, row }) => sum + profile.tables.functions.columns[column][row], 0));
}

/** Takes off the binary noise that adding decimals leaves. */
function rounded(ms: number): number {
  return Math.round(ms * 1000) / 1000;
}

function functionRow(run: Run, name: string, entries: readonly Entry[]): FunctionRow {
  const [calls, accMs, ownMs] = [sumOf(entries, 'calls'), sumOf(entries, 'accMs'), sumOf(entries, 'ownMs')];
  let [suspends, suspendedMs, gcMs] = [0, 0, 0];
  for (const entry of entries) {
    const stops = stopsIn(run, entry);
    suspends += stops.suspends;
    suspendedMs += stops.suspendedMs;
    gcMs += stops.gcMs;
  }
  const pseudo = name === SUSPEND || name === GARBAGE_COLLECT;
  const split = pseudo
    ? splitOf(accMs, 0, name === SUSPEND ? accMs : 0, name === SUSPEND ? 0 : accMs, 0)
    : splitOf(accMs, ownMs, rounded(suspendedMs), rounded(gcMs), entries.length);
  return {
    name,
    pseudo,
    calls,
    accMs,
    ownMs,
    suspends: known(suspends),
    suspendedMs: known(rounded(suspendedMs)),
    split,
  };
}

/** The callees' share is what remains: their own rows count nothing for recursive calls. */
function splitOf(accMs: number, ownMs: number, scheduledOutMs: number, gcMs: number, terms: number): TimeSplit | null {
  const calleesMs = rounded(accMs - ownMs - scheduledOutMs - gcMs);
  return calleesMs >= -2 * ROUNDING_MS * terms
    ? { ownMs, calleesMs: Math.max(0, calleesMs), scheduledOutMs, gcMs }
    : null;
}

/** NaN where the list of callees has no such row and may be missing some. */
function stopsIn({ strings }: Run, { profile, row }: Entry): { suspends: number; suspendedMs: number; gcMs: number } {
  const { firstCallee, calleeCount, calleesEnd, accMs, ownMs } = profile.tables.functions.columns;
  const callees = profile.tables.calls.columns;
  let [suspend, collect, listedMs] = [-1, -1, ownMs[row]];
  for (let call = firstCallee[row]; call < firstCallee[row] + calleeCount[row]; call++) {
    const name = strings.textOf(callees.name[call]);
    if (name === SUSPEND) suspend = call;
    else if (name === GARBAGE_COLLECT) collect = call;
    listedMs += callees.accMs[call];
  }
  const addsUp = listedMs >= accMs[row] - ROUNDING_MS * (calleeCount[row] + 1);
  const isWhole = calleeCount[row] >= 0 && (addsUp || (calleesEnd[row] === 1 && !isExcerpt(profile)));
  const cell = (cells: Float64Array, call: number): number => (call >= 0 ? cells[call] : isWhole ? 0 : NaN);
  return {
    suspends: cell(callees.calls, suspend),
    suspendedMs: cell(callees.accMs, suspend),
    gcMs: cell(callees.accMs, collect),
  };
}

function callRows({ strings }: Run, entries: readonly Entry[], list: 'callerCount' | 'calleeCount'): CallRow[] | null {
  const sums = new Map<StringId, CallRow>();
  for (const { profile, row } of entries) {
    const { functions, calls } = profile.tables;
    const count = functions.columns[list][row];
    if (count < 0) return null;
    const first = functions.columns.firstCallee[row] - (list === 'callerCount' ? count : 0);
    for (let call = first; call < first + count; call++) {
      const id = calls.columns.name[call];
      const sum = entryOf(sums, id, () => ({ name: strings.textOf(id), calls: 0, accMs: 0, ownMs: 0 }));
      for (const column of ['calls', 'accMs', 'ownMs'] as const)
        sum[column] = rounded(sum[column] + calls.columns[column][call]);
    }
  }
  return [...sums.values()].sort((a, b) => b.accMs - a.accMs);
}
