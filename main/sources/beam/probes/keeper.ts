export const PAUSE_THRESHOLD_MS = 20;

/**
 * Microstate accounting and, before OTP 28, the system monitor exist once in a node. So one registered process, the
 * keeper, holds them for all its members, passes pauses on to each as `{pause, Ms, At, Kind, Pid}`, and puts both back
 * when the last has gone. Accounting is on while any member wants it, as each does until it says otherwise. The keeper's
 * name is the lock: it is free again only once everything is restored. Other versions of Stallsight may share it, so
 * keep its messages as they are.
 *
 * Defines `JoinKeeper()`, which gives the terms of membership, and `LiveKeeper(Terms)`, `WantAccounting(Terms, Wants)`
 * and `TakePauses([])`. `accounting` in the terms says whether it is sure to be on.
 */
export const KEEPER = String.raw`
  Thresholds = [{long_gc, ${PAUSE_THRESHOLD_MS}}, {long_schedule, ${PAUSE_THRESHOLD_MS}}],
  %% Either kind of watch ends with the keeper, and a monitor that has replaced ours meanwhile stays.
  WatchPauses = fun() ->
      _ = code:ensure_loaded(trace),
      case {erlang:function_exported(trace, system, 3), erlang:system_monitor()} of
          {true, _} ->
              Session = trace:session_create(stallsight, self(), []),
              %% A session lasts only while something refers to it.
              put(session, Session),
              [trace:system(Session, Event, Ms) || {Event, Ms} <- Thresholds],
              session;
          {false, undefined} ->
              erlang:system_monitor(self(), Thresholds),
              monitor;
          {false, _} ->
              none
      end
  end,
  %% Accounting that we find switched on is someone else's, and stays on.
  Account = fun(Members) ->
      case lists:member(true, maps:values(Members)) of
          true -> erlang:system_flag(microstate_accounting, true) orelse put(accounting, ours);
          false -> erase(accounting) =:= ours andalso erlang:system_flag(microstate_accounting, false)
      end,
      Members
  end,
  Relay = fun
      Loop(Members, _, _) when map_size(Members) =:= 0 -> ok;
      Loop(Members, Terms, Since) ->
          Next = receive
              {join, Member} ->
                  monitor(process, Member),
                  Joined = Account(Members#{Member => true}),
                  Member ! {joined, self(), Terms},
                  Joined;
              {want_accounting, Member, Wants} when is_map_key(Member, Members) ->
                  Changed = Account(Members#{Member => Wants}),
                  Member ! {noted, self()},
                  Changed;
              {'DOWN', _, process, Member, _} ->
                  Account(maps:remove(Member, Members));
              {monitor, Paused, Kind, Info} when is_list(Info) ->
                  Ms = proplists:get_value(timeout, Info),
                  Pause = {pause, Ms, os:system_time(millisecond), Kind, Paused},
                  %% OTP 25 times a collection that was under way when the watch began from the start of the VM.
                  [Member ! Pause || Ms =< erlang:monotonic_time(millisecond) - Since, Member <- maps:keys(Members)],
                  Members;
              _ ->
                  Members
          end,
          Loop(Next, Terms, Since)
  end,
  Keep = fun(Founder) ->
      register(stallsight_keeper, self()),
      process_flag(priority, high),
      monitor(process, Founder),
      Members = Account(#{Founder => true}),
      WasAccounting = get(accounting) =/= ours,
      Since = erlang:monotonic_time(millisecond),
      try Relay(Members, #{watch => WatchPauses(), was_accounting => WasAccounting, rests => not WasAccounting}, Since)
      after
          Account(#{}),
          get(session) =:= undefined orelse trace:session_destroy(get(session))
      end
  end,
  %% A keeper that is on its way out, or that lost the race for the name, does not answer: try again.
  TryKeeper = fun Join(Attempts) when Attempts > 0 ->
      Self = self(),
      Candidate = case whereis(stallsight_keeper) of
          undefined -> spawn(fun() -> try Keep(Self) catch _:_ -> ok end end);
          Running -> Running
      end,
      Watch = monitor(process, Candidate),
      Candidate ! {join, Self},
      receive
          {joined, Candidate, Terms} -> demonitor(Watch, [flush]), Terms#{keeper => Candidate, accounting => true};
          {'DOWN', Watch, _, _, _} -> Join(Attempts - 1)
      end
  end,
  JoinKeeper = fun() -> TryKeeper(5) end,
  %% A keeper that was killed has restored nothing, so that falls to us.
  LiveKeeper = fun(#{keeper := Keeper, was_accounting := WasAccounting} = Terms) ->
      case is_process_alive(Keeper) of
          true -> Terms;
          false -> WasAccounting orelse erlang:system_flag(microstate_accounting, false), JoinKeeper()
      end
  end,
  WantAccounting = fun
      (#{keeper := Keeper, rests := true, accounting := Wanted} = Terms, Wants) when Wants =/= Wanted ->
          Watch = monitor(process, Keeper),
          Keeper ! {want_accounting, self(), Wants},
          receive
              {noted, Keeper} -> demonitor(Watch, [flush]), Terms#{accounting := Wants};
              {'DOWN', Watch, _, _, _} -> Terms#{accounting := false}
          end;
      (Terms, _) ->
          Terms
  end,
  TakePauses = fun Take(Taken) ->
      receive {pause, _, _, _, _} = Pause -> Take([Pause | Taken]) after 0 -> Taken end
  end`;
