import { z } from 'zod';
import { BLOCKED_WITH_A_SLOW_TABLE, SLOW_LOOKUP_US } from '../../../../app/readers/beam/samples/suspects';
import type { Readings } from '../../../../app/readers/beam/samples/tick';
import type { Agent } from '../agent';
import type { Pace } from './pace';
import { rounded, type Probe } from './probe';
import { DESCRIBE, description } from './tables';

const SWEPT_PER_READING = 200;
const MAX_CANDIDATES = 4;
const ROUNDS = 5;
/** Half of what can make a table a suspect, since blocking may have begun halfway through the interval. */
const NOTABLY_BLOCKED = BLOCKED_WITH_A_SLOW_TABLE / 2;

const ERLANG = String.raw`
  ${DESCRIBE},
  %% prim_file, because the file module would queue behind the service's own use of the file server.
  SendTaskFile = fun(To, Task, File) ->
      Text = case catch prim_file:read_file("/proc/self/task/" ++ Task ++ File) of {ok, Read} -> Read; _ -> <<>> end,
      To ! {self(), {Task, Text, erlang:monotonic_time(microsecond)}}
  end,
  %% All at once: on a saturated node, each read waits long for its way back from a dirty scheduler.
  ReadTasks = fun(Tasks, File) ->
      Readers = [spawn_opt(erlang, apply, [SendTaskFile, [self(), Task, File]], [link, {priority, high}]) || Task <- Tasks],
      [receive {Reader, Result} -> Result end || Reader <- Readers]
  end,
  %% Linux only: elsewhere there are none. The threads' names differ between releases.
  SchedulerTasks = maps:from_list([
      {Task, binary_to_integer(Number)}
   || {ok, Tasks} <- [prim_file:list_dir("/proc/self/task")],
      {Task, Name, _} <- ReadTasks(Tasks, "/comm"),
      {match, [Number]} <- [re:run(Name, "^(?|([0-9]+)_scheduler|erts_sched_([0-9]+))$", [{capture, [1], binary}])]
  ]),
  erlang:system_flag(scheduler_wall_time, true),
  %% Nanoseconds on a CPU or waiting for one, each with the time at which it was read.
  AwakeTimes = fun() ->
      Online = [Task || {Task, Number} <- maps:to_list(SchedulerTasks), Number =< erlang:system_info(schedulers_online)],
      [{maps:get(Task, SchedulerTasks), binary_to_integer(Running) + binary_to_integer(Queued), ReadAt}
       || {Task, Text, ReadAt} <- ReadTasks(Online, "/schedstat"),
          [Running, Queued | _] <- [binary:split(Text, <<" ">>, [global])]]
  end,

  %% A lookup of a key that cannot exist takes the read lock and touches no object. Private tables refuse it.
  LookupUs = fun(Table) -> try timer:tc(ets, member, [Table, make_ref()]) of {Us, _} -> Us catch _:_ -> 0 end end,
  %% The pause makes each round meet the lock afresh, and the first lookup warms the code that the pause let go cold.
  Round = fun(Tables) ->
      receive after 2 -> ok end,
      LookupUs(ac_tab),
      [{Table, LookupUs(Table)} || Table <- Tables]
  end,

  %% One lookup in each of the next tables finds candidates, which are then timed again and again. One stays a
  %% candidate while two of its lookups are slow.
  {{[], []}, fun(read, {Left, LastCandidates}) ->
      Unswept = case Left of [] -> ets:all(); _ -> Left end,
      Batch = lists:sublist(Unswept, ${SWEPT_PER_READING}),
      Slow = lists:sort([{-Us, Table} || Table <- Batch -- LastCandidates, Us <- [LookupUs(Table)], Us >= ${SLOW_LOOKUP_US}]),
      Candidates = lists:sublist(LastCandidates ++ [Table || {_, Table} <- Slow], ${MAX_CANDIDATES}),
      Lookups = lists:append([Round(Candidates) || Candidates =/= [], _ <- lists:seq(1, ${ROUNDS})]),
      Timed = [{Table, Times} || Table <- Candidates,
                                 Times <- [lists:sort(proplists:get_all_values(Table, Lookups))],
                                 lists:nth(${ROUNDS - 1}, Times) >= ${SLOW_LOOKUP_US}],
      WallTimes = erlang:statistics(scheduler_wall_time),
      Reply = #{
          at => os:system_time(millisecond),
          clockUs => erlang:monotonic_time(microsecond),
          wallTimes => WallTimes,
          awakeTimes => AwakeTimes(),
          tables => erlang:system_info(ets_count),
          timed => [{Describe(Table), lists:nth(${Math.ceil(ROUNDS / 2)}, Times)} || {Table, Times} <- Timed]
      },
      {Reply, {lists:nthtail(length(Batch), Unswept), [Table || {Table, _} <- Timed]}}
  end}`;

/** A scheduler's number, a time that it spent, and the clock against which that is a share. */
const timesByScheduler = z.array(z.tuple([z.number(), z.number(), z.number()])).catch([]);
const reply = z.object({
  at: z.number(),
  clockUs: z.number(),
  wallTimes: timesByScheduler,
  awakeTimes: timesByScheduler,
  tables: z.number(),
  timed: z.array(z.tuple([description, z.number()])),
});
type Signs = z.infer<typeof reply>;

/** What hints at contention where locks are not counted: slow lookups, and schedulers that are busy yet asleep. */
export class LockSignProbe implements Probe {
  readonly subject = 'signs of lock contention';
  readonly erlang = ERLANG;
  intervalMs = 0;
  private last: Signs | null = null;

  constructor(
    private readonly isNeeded: () => boolean,
    private readonly pace: Pace,
  ) {}

  async read(agent: Agent): Promise<Readings> {
    const [before, now] = [this.last, this.isNeeded() ? await agent.ask('read', reply) : null];
    this.last = now;
    if (!before || !now) return {};
    const blockedShare = blockedShareBetween(before, now);
    this.intervalMs = this.pace.searchIntervalMs(now.timed.length > 0 || (blockedShare ?? 0) >= NOTABLY_BLOCKED);
    return {
      signs: {
        at: now.at,
        ms: rounded((now.clockUs - before.clockUs) / 1000),
        blockedShare,
        readingsPerSweep: Math.ceil(now.tables / SWEPT_PER_READING),
        lookups: now.timed.flatMap(([described, medianUs]) => {
          if (!described) return [];
          const { name, ...facts } = described;
          return { table: name, facts, medianUs };
        }),
      },
    };
  }
}

/** Busy by the VM's count, less awake by the kernel's. Idle schedulers that spin pull it down, but not below zero. */
function blockedShareBetween(before: Signs, now: Signs): number | null {
  const rate = (times: 'wallTimes' | 'awakeTimes', id: number): number => {
    const [from, to] = [before, now].map((signs) => signs[times].find(([scheduler]) => scheduler === id));
    return from && to ? (to[1] - from[1]) / (to[2] - from[2]) : NaN;
  };
  // A kernel without scheduler statistics gives zeros, which would make all busy time look blocked.
  if (now.awakeTimes.every(([, awakeNs]) => awakeNs === 0)) return null;
  const blocked = now.awakeTimes.map(([id]) => rate('wallTimes', id) - rate('awakeTimes', id) / 1000);
  const mean = blocked.reduce((sum, share) => sum + share) / blocked.length;
  return Number.isFinite(mean) ? rounded(Math.min(1, Math.max(0, mean))) : null;
}
