import { z } from 'zod';
import { microstates, type Microstate, type ThreadType } from '../../../../app/model/schedulers';
import type { Readings, ThreadReading } from '../../../../app/readers/beam/samples/tick';
import { tuple } from '../../../../app/readers/beam/terms';
import type { Agent } from '../agent';
import { FalseSleep } from './false-sleep';
import { KEEPER } from './keeper';
import type { Pace } from './pace';
import { rounded, shareOf, type Probe } from './probe';

const ERLANG = String.raw`
  ${KEEPER},
  %% The node counts who wants this flag, and takes our vote back when this process ends.
  erlang:system_flag(scheduler_wall_time, true),
  {JoinKeeper(), fun({read, WantsAccounting}, LastTerms) ->
      %% First the queues, before our other questions have woken any thread.
      Queues = erlang:statistics(run_queue_lengths_all),
      WallTimes = erlang:statistics(scheduler_wall_time_all),
      Clocks = #{at => os:system_time(millisecond), clockUs => erlang:monotonic_time(microsecond)},
      %% Accounting goes on before its counters are read, and off after, so that it covers whole intervals.
      Live = LiveKeeper(LastTerms),
      #{accounting := IsAccounting} = Reading = WantAccounting(Live, WantsAccounting orelse map_get(accounting, Live)),
      Accounts = IsAccounting andalso erlang:statistics(microstate_accounting),
      Terms = WantAccounting(Reading, WantsAccounting),
      TakePauses([]),
      {Clocks#{
          queues => Queues,
          wallTimes => WallTimes,
          accounts => Accounts,
          keepsAccounting => map_get(accounting, Terms),
          changesOfState => element(1, erlang:statistics(garbage_collection)) + element(1, erlang:statistics(context_switches)),
          normal => {erlang:system_info(schedulers), erlang:system_info(schedulers_online)},
          dirtyCpu => {erlang:system_info(dirty_cpu_schedulers), erlang:system_info(dirty_cpu_schedulers_online)},
          dirtyIo => erlang:system_info(dirty_io_schedulers)
      }, Terms}
  end}`;

const totalAndOnline = z.tuple([z.number(), z.number()]);
const reply = z.object({
  at: z.number(),
  clockUs: z.number(),
  queues: z.array(z.number()),
  // Either is an atom while its flag is off.
  wallTimes: z.array(z.tuple([z.number(), z.number(), z.number()])).catch([]),
  accounts: z
    .array(z.object({ type: z.string(), id: z.number(), counters: z.record(z.string(), z.number()) }))
    .catch([]),
  keepsAccounting: z.stringbool(),
  changesOfState: z.number(),
  normal: totalAndOnline,
  dirtyCpu: totalAndOnline,
  dirtyIo: z.number(),
});
type Counters = z.infer<typeof reply>;

const ACCOUNT_TYPES: Readonly<Record<ThreadType, string>> = {
  normal: 'scheduler',
  'dirty cpu': 'dirty_cpu_scheduler',
  'dirty io': 'dirty_io_scheduler',
  aux: 'aux',
  poll: 'poll',
  async: 'async',
};

/** With the finer states of a VM built with extra accounting, each under the state that it is taken from. */
const STATE_COUNTERS: Readonly<Record<Microstate, string[]>> = {
  emulator: ['emulator', 'alloc', 'bif', 'ets', 'nif', 'send'],
  gc: ['gc', 'gc_full'],
  port: ['port'],
  checkIo: ['check_io'],
  aux: ['aux'],
  other: ['other', 'busy_wait', 'timers'],
  sleep: ['sleep'],
};

/** Utilisation, run queues and microstates. */
export class SchedulerProbe implements Probe {
  readonly subject = 'schedulers';
  readonly erlang = ERLANG;
  private last: Counters | null = null;
  /** Only accounting names the threads that are no schedulers. */
  private roster: Counters['accounts'] = [];
  private readonly falseSleep = new FalseSleep();

  constructor(private readonly pace: Pace) {}

  async read(agent: Agent): Promise<Readings> {
    const before = this.last;
    // A reading that fails may have switched accounting.
    this.last &&= { ...this.last, keepsAccounting: false };
    const now = await agent.ask(tuple('read', String(this.pace.takeAccountingTurn())), reply);
    this.last = now;
    if (now.accounts.length > 0) this.roster = now.accounts;
    if (!before) return {};
    const ms = rounded((now.clockUs - before.clockUs) / 1000);
    this.pace.changesPerSecond = (1000 * (now.changesOfState - before.changesOfState)) / ms / now.normal[1];
    const rested = before.keepsAccounting ? undefined : true;
    if (rested) this.falseSleep.reset();
    const threads = threadsBetween(before, now, this.roster).map((thread) => this.falseSleep.removeFrom(thread));
    return { schedulers: { at: now.at, ms, threads, rested } };
  }
}

function threadsBetween(before: Counters, now: Counters, roster: Counters['accounts']): ThreadReading[] {
  const [[normal, normalOnline], [dirtyCpu, dirtyCpuOnline]] = [now.normal, now.dirtyCpu];
  // Wall times number all schedulers through. The queues are one for each normal scheduler, then one for each dirty type.
  const groups: { type: ThreadType; online: number; idsBefore: number; queues: number[] }[] = [
    { type: 'normal', online: normalOnline, idsBefore: 0, queues: now.queues.slice(0, -2) },
    { type: 'dirty cpu', online: dirtyCpuOnline, idsBefore: normal, queues: now.queues.slice(-2, -1) },
    { type: 'dirty io', online: now.dirtyIo, idsBefore: normal + dirtyCpu, queues: now.queues.slice(-1) },
  ];
  const schedulers = groups.flatMap(({ type, online, idsBefore, queues }) =>
    Array.from({ length: Math.min(online, now.wallTimes.length || now.queues.length) }, (_, index): ThreadReading => {
      const utilisation = utilisationBetween(before, now, idsBefore + index + 1);
      return [type, index + 1, utilisation, queues[index] ?? null, statesBetween(before, now, type, index + 1)];
    }),
  );
  const others = (['aux', 'poll', 'async'] as const).flatMap((type) =>
    roster
      .filter((account) => account.type === ACCOUNT_TYPES[type])
      .map(({ id }): ThreadReading => [type, id, null, null, statesBetween(before, now, type, id)]),
  );
  return [...schedulers, ...others];
}

function utilisationBetween(before: Counters, now: Counters, id: number): number | null {
  const [from, to] = [before, now].map(({ wallTimes }) => wallTimes.find(([scheduler]) => scheduler === id));
  return from && to ? shareOf(to[1] - from[1], to[2] - from[2]) : null;
}

/** Null where accounting rested, or someone stopped or reset it in between. */
function statesBetween(before: Counters, now: Counters, type: ThreadType, id: number): number[] | null {
  const [from, to] = [before, now].map(
    ({ accounts }) => accounts.find((account) => account.id === id && account.type === ACCOUNT_TYPES[type])?.counters,
  );
  if (!from || !to || !before.keepsAccounting) return null;
  const spent = microstates.map((state) =>
    STATE_COUNTERS[state].reduce((sum, counter) => sum + (to[counter] ?? 0) - (from[counter] ?? 0), 0),
  );
  const total = spent.reduce((sum, time) => sum + time);
  const shares = spent.map((time) => shareOf(time, total));
  return shares.every((share) => share !== null) ? shares : null;
}
