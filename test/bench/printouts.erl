%% Writes what Erlang's own tools print of a busy node. Each function takes the file to write.
-module(printouts).
-export([msacc/1, utilization/1, system_monitor/1, fprof/1, lcnt_save/2]).

msacc(File) ->
    periodic(File, fun() -> msacc:start(30), msacc:print() end).

utilization(File) ->
    erlang:system_flag(scheduler_wall_time, true),
    periodic(File, fun() ->
        Sample = scheduler:sample(),
        timer:sleep(30),
        io:format("~p~n", [scheduler:utilization(Sample)])
    end).

system_monitor(File) ->
    erlang:system_monitor(self(), [{long_gc, 1}, {long_schedule, 2}, {large_heap, 100000}]),
    [spawn(fun Grow() -> put(list, lists:seq(1, 300000)), Grow() end) || _ <- [1, 2]],
    periodic(File, fun() -> receive Message -> io:format("system_monitor: ~p~n", [Message]) end end).

%% Of the compiler's front end, as it checks this module.
fprof(File) ->
    Source = proplists:get_value(source, module_info(compile)),
    Check = fun() -> erl_lint:module(element(2, epp:parse_file(Source, []))) end,
    Check(),
    fprof:apply(fun() -> [receive {'DOWN', Ref, _, _, _} -> ok end || {_, Ref} <- [spawn_monitor(Check)]] end, []),
    fprof:profile(),
    fprof:analyse([{dest, File}]).

%% On a lock-counting VM: adds tables until the file has about that many bytes.
lcnt_save(File, Bytes) ->
    lcnt:rt_mask([db]),
    Save = fun(Tables) ->
        [ets:insert(ets:new(carts, [public]), {1, 1}) || _ <- lists:seq(1, Tables)],
        lcnt:collect(),
        lcnt:save(File),
        filelib:file_size(File)
    end,
    Before = processes(),
    faults:start(contended),
    timer:sleep(200),
    [exit(Worker, kill) || Worker <- processes() -- Before],
    [Few, More] = [Save(0), Save(20)],
    Save(max(0, (Bytes - More) * 20 div (More - Few))).

periodic(File, Print) ->
    spawn_opt(faults, burn, [0], [{priority, low}]),
    {ok, Log} = file:open(File, [write]),
    group_leader(Log, self()),
    Now = fun() -> calendar:system_time_to_rfc3339(os:system_time(millisecond), [{unit, millisecond}]) end,
    [begin io:format("~s~n", [Now()]), Print() end || _ <- lists:seq(1, 40)],
    file:close(Log).
