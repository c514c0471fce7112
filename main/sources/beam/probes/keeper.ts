export const PAUSE_THRESHOLD_MS = 20;

/**
 * Defines `JoinKeeper(Attempts)`. Microstate accounting and, before OTP 28, the system monitor exist once in a node.
 * So one registered process, the keeper, holds them for all clients, passes pauses on to each as
 * `{pause, Ms, At, Kind, Pid}`, and puts both back when the last has gone. Its name is the lock: it is free again
 * only once everything is restored. Other versions of Stallsight may share it, so keep its messages as they are.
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
  Relay = fun
      Loop([], _) -> ok;
      Loop(Members, Terms) ->
          receive
              {join, Member} ->
                  monitor(process, Member),
                  Member ! {joined, self(), Terms},
                  Loop(lists:usort([Member | Members]), Terms);
              {'DOWN', _, process, Member, _} ->
                  Loop(lists:delete(Member, Members), Terms);
              {monitor, Paused, Kind, Info} when is_list(Info) ->
                  Pause = {pause, proplists:get_value(timeout, Info), os:system_time(millisecond), Kind, Paused},
                  [Member ! Pause || Member <- Members],
                  Loop(Members, Terms);
              _ ->
                  Loop(Members, Terms)
          end
  end,
  Keep = fun(Founder) ->
      register(stallsight_keeper, self()),
      process_flag(priority, high),
      monitor(process, Founder),
      WasAccounting = erlang:system_flag(microstate_accounting, true),
      try Relay([Founder], #{watch => WatchPauses(), was_accounting => WasAccounting})
      after
          WasAccounting orelse erlang:system_flag(microstate_accounting, false),
          get(session) =:= undefined orelse trace:session_destroy(get(session))
      end
  end,
  %% A keeper that is on its way out, or that lost the race for the name, does not answer: try again.
  JoinKeeper = fun Join(Attempts) when Attempts > 0 ->
      Self = self(),
      Candidate = case whereis(stallsight_keeper) of
          undefined -> spawn(fun() -> try Keep(Self) catch _:_ -> ok end end);
          Running -> Running
      end,
      Watch = monitor(process, Candidate),
      Candidate ! {join, Self},
      receive
          {joined, Candidate, Terms} -> demonitor(Watch, [flush]), Terms#{keeper => Candidate};
          {'DOWN', Watch, _, _, _} -> Join(Attempts - 1)
      end
  end`;
