import { z } from 'zod';
import { entryOf } from '../../../../app/maps';
import { isTableLock } from '../../../../app/readers/beam/samples/ets';
import { shapes, uncountedReasons, type LockReading, type Readings } from '../../../../app/readers/beam/samples/tick';
import { tuple } from '../../../../app/readers/beam/terms';
import type { Agent } from '../agent';
import { rounded, type Probe } from './probe';
import { DESCRIBE, description } from './tables';

/** The VM can only hand over all counters at once, at about 12 µs and 1 kB a lock. */
const MAX_LOCKS = 60_000;
/** Holds the cost to about 2% of one scheduler. */
const INTERVAL_MS_PER_LOCK = 1;
const MAX_REPORTED = 50;
const MAX_NAMESAKES = 20;
/** Asking about a table takes its lock, so the answer is kept. */
const DESCRIPTION_LIFE_MS = 60_000;
/** We wait for the table's user, who then waits for us. */
const COLLISIONS_PER_CALL = 2;

/** The counters, the mask and copy_save are everyone's: this only reads them. */
const ERLANG = String.raw`
  ${DESCRIBE},
  OfEvery = fun(Tables, Item) -> lists:zipwith(fun ets:info/2, Tables, lists:duplicate(length(Tables), Item)) end,
  %% Each of these calls takes the table's lock, so a table is asked only when it is first seen.
  Census = fun(Known) ->
      Tables = ets:all(),
      New = Tables -- maps:keys(Known),
      Names = OfEvery(New, name),
      Found = lists:zip(New, lists:zip(Names, OfEvery(New, write_concurrency))),
      {Names, maps:merge(maps:with(Tables, Known), maps:from_list(Found))}
  end,
  %% A table has 2 locks and, with write_concurrency, 64 more. A process has 5.
  ExpectedLocks = fun(Mask, Known) ->
      {_, Options} = lists:unzip(maps:values(Known)),
      Striped = length(Options -- lists:duplicate(length(Options), false)),
      Each = [{process, 5 * erlang:system_info(process_count)}, {io, 2 * erlang:system_info(port_count)}],
      2 * length(Options) + 64 * Striped + lists:sum([Locks || {Category, Locks} <- Each, lists:member(Category, Mask)])
  end,
  Collect = fun(Asked) ->
      Collected = erts_debug:lcnt_collect(),
      {Seconds, Nanos} = proplists:get_value(duration, Collected),
      Locks = proplists:get_value(locks, Collected),
      #{
          at => os:system_time(millisecond),
          clockUs => erlang:monotonic_time(microsecond),
          sinceClearUs => Seconds * 1000000 + Nanos div 1000,
          locks => length(Locks),
          asked => Asked,
          counters => [
              {Class, Id, File, Line, Tries, Collisions, WaitSeconds, WaitNanos}
           || {Class, Id, _, Sites} <- Locks,
              {{File, Line}, {Tries, Collisions, {WaitSeconds, WaitNanos, _}}, _} <- Sites,
              Tries > 0
          ]
      }
  end,
  Read = fun(Mask, Before) ->
      {Asked, Known} = Census(Before),
      case ExpectedLocks(Mask, Known) > ${MAX_LOCKS} of
          true -> {crowded, Known};
          false -> {Collect(Asked), Known}
      end
  end,
  {#{}, fun
      (read, Known) ->
          Mask = erlang:system_info(lock_counting) andalso erts_debug:lcnt_control(mask),
          case Mask =/= false andalso lists:member(db, Mask) of
              true -> Read(Mask, Known);
              false when Mask =:= false -> {stock, Known};
              false -> {masked, Known}
          end;
      ({describe, Names}, Known) ->
          {Tables, Facts} = lists:unzip(maps:to_list(Known)),
          Named = lists:zip(element(1, lists:unzip(Facts)), Tables),
          {[{Name, length(Namesakes), [Describe(Table) || {_, Table} <- lists:sublist(Namesakes, ${MAX_NAMESAKES})]}
            || Name <- Names, Namesakes <- [proplists:lookup_all(Name, Named)]], Known}
  end}`;

const count = z.number();
const collection = z.object({
  at: z.number(),
  clockUs: z.number(),
  sinceClearUs: z.number(),
  locks: count,
  asked: z.array(z.string()),
  counters: z.array(z.tuple([z.string(), z.unknown(), z.string().catch(''), count, count, count, count, count])),
});
const reply = z.union([z.enum(uncountedReasons), collection]);
const descriptions = z.array(z.tuple([z.string(), count, z.array(description)]));

/** Of the locks that share a class and an id, as the stripes of a table do, at one line of the VM's source. */
type SiteCounts = Omit<LockReading, 'sites' | 'facts' | 'namesakes'> & { site: string };

/** Measured waits, on a lock-counting VM. */
export class LockCountProbe implements Probe {
  readonly subject = 'lock counters';
  readonly erlang = ERLANG;
  intervalMs = 0;
  /** Null until the node has said. */
  isCounting: boolean | null = null;
  private isStock = false;
  private last: { clockUs: number; sinceClearUs: number; sites: Map<string, SiteCounts> } | null = null;
  private readonly described = new Map<string, Pick<LockReading, 'facts' | 'namesakes'> & { at: number }>();
  /** A table's name for each call of ours on it that the next reading may count. */
  private ownCalls: string[] = [];

  async read(agent: Agent): Promise<Readings> {
    const now = this.isStock ? 'stock' : await agent.ask('read', reply);
    this.isStock = now === 'stock';
    const before = this.last;
    this.isCounting = typeof now !== 'string';
    if (typeof now === 'string') {
      this.last = null;
      this.intervalMs = now === 'crowded' ? 10_000 : 0;
      return { uncounted: now };
    }
    this.last = { clockUs: now.clockUs, sinceClearUs: now.sinceClearUs, sites: sumBySite(now.counters) };
    this.intervalMs = now.locks * INTERVAL_MS_PER_LOCK;
    const newCalls = [...now.asked, ...now.asked];
    const ownCalls = [...this.ownCalls, ...newCalls];
    this.ownCalls = newCalls;
    if (!before) return {};

    // Left alone, the VM's own window grows by the time that has passed. After lcnt:clear() it is shorter than that.
    const elapsedUs = now.clockUs - before.clockUs;
    const wasCleared = now.sinceClearUs < Math.max(before.sinceClearUs, elapsedUs);
    const earlier = wasCleared ? new Map<string, SiteCounts>() : before.sites;
    const waits = withoutOwnWaits(waitsBetween(earlier, this.last.sites), ownCalls);
    await this.describeTables(agent, waits);
    const ms = (wasCleared ? now.sinceClearUs : now.sinceClearUs - before.sinceClearUs) / 1000;
    return { locks: { at: now.at, ms, waits, treeChanged: hasTreeChanged(earlier, this.last.sites) || undefined } };
  }

  /** A lock carries only its table's name. Where several tables have that name, facts hold only if they all agree. */
  private async describeTables(agent: Agent, locks: LockReading[]): Promise<void> {
    const at = performance.now();
    for (const [name, known] of this.described) if (at - known.at > DESCRIPTION_LIFE_MS) this.described.delete(name);
    const names = [...new Set(locks.flatMap(({ table }) => table ?? []))].filter((name) => !this.described.has(name));
    const answers = names.length > 0 ? await agent.ask(tuple('describe', names), descriptions) : [];
    for (const [name, namesakes, described] of answers) {
      const tables = described.filter((table) => table !== null);
      const kinds = new Set(tables.map((table) => [table.type, table.readConcurrency, table.writeConcurrency].join()));
      const size = tables.reduce((sum, table) => sum + table.size, 0);
      const agree = kinds.size === 1 && tables.length === namesakes;
      const facts = agree ? shapes().tableFacts.parse({ ...tables[0], size }) : undefined;
      this.described.set(name, { at, facts, namesakes });
      this.ownCalls.push(...described.map(() => name));
    }
    for (const lock of locks) {
      const known = lock.table === undefined ? undefined : this.described.get(lock.table);
      if (known) Object.assign(lock, { facts: known.facts, namesakes: known.namesakes });
    }
  }
}

function sumBySite(counters: z.infer<typeof collection>['counters']): Map<string, SiteCounts> {
  const sums = new Map<string, SiteCounts>();
  for (const [name, id, file, line, tries, collisions, seconds, nanos] of counters) {
    const table = isTableLock(name) && typeof id === 'string' ? id : undefined;
    const site = `${file}:${line}`;
    const key = JSON.stringify([name, id, site]);
    const sum = entryOf(sums, key, () => ({ name, table, site, tries: 0, collisions: 0, waitMs: 0 }));
    sum.tries += tries;
    sum.collisions += collisions;
    sum.waitMs += seconds * 1000 + nanos / 1e6;
  }
  return sums;
}

/** By class and table, most waiting first. */
function waitsBetween(before: Map<string, SiteCounts>, now: Map<string, SiteCounts>): LockReading[] {
  const locks = new Map<string, LockReading>();
  for (const [key, { name, table, site, ...counts }] of now) {
    const earlier = before.get(key) ?? { tries: 0, collisions: 0, waitMs: 0 };
    // Counters fall when one of the locks behind them dies, and then say nothing about the others.
    if (counts.tries <= earlier.tries || counts.collisions < earlier.collisions) continue;
    const waitMs = rounded(Math.max(0, counts.waitMs - earlier.waitMs));
    const lock = entryOf(locks, `${name} ${table}`, (): LockReading => ({
      name,
      table,
      tries: 0,
      collisions: 0,
      waitMs: 0,
    }));
    lock.tries += counts.tries - earlier.tries;
    lock.collisions += counts.collisions - earlier.collisions;
    lock.waitMs = rounded(lock.waitMs + waitMs);
    if (name === 'db_tab') (lock.sites ??= []).push({ site, waitMs });
  }
  return [...locks.values()]
    .filter(({ collisions }) => collisions > 0)
    .sort((a, b) => b.waitMs - a.waitMs)
    .slice(0, MAX_REPORTED);
}

/** Collisions that our own calls on a table can explain are not the service's. */
function withoutOwnWaits(locks: LockReading[], ownCalls: readonly string[]): LockReading[] {
  return locks.filter(
    ({ name, table, collisions }) =>
      name !== 'db_tab' || collisions > COLLISIONS_PER_CALL * ownCalls.filter((called) => called === table).length,
  );
}

/** A contended ordered_set with write_concurrency keeps replacing its nodes, and their counters go with them. */
function hasTreeChanged(before: Map<string, SiteCounts>, now: Map<string, SiteCounts>): boolean {
  const isNode = ({ name }: SiteCounts): boolean => name.startsWith('erl_db_catree');
  return (
    [...before].some(([key, site]) => isNode(site) && (now.get(key)?.tries ?? 0) < site.tries) ||
    [...now].some(([key, site]) => isNode(site) && site.collisions !== (before.get(key)?.collisions ?? 0))
  );
}
