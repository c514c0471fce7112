%% Contends on an ETS table in known ways, and logs an lcnt table at each tick.
%% Usage, on a lock-counting VM: contend:run("lcnt.log", TickMs, [{idle | contended, Ticks}]).
-module(contend).
-export([run/3]).

run(File, TickMs, Steps) ->
    process_flag(priority, high),
    {ok, Log} = file:open(File, [append]),
    group_leader(Log, self()),
    lcnt:rt_mask([db, scheduler]),
    Sessions = ets:new(sessions, [public]),
    Carts = ets:new(carts, [public, {write_concurrency, true}]),
    [ets:insert(Table, [{Key, Key rem 100} || Key <- lists:seq(1, 5000)]) || Table <- [Sessions, Carts]],
    [step(Mode, Ticks, TickMs, Sessions, Carts) || {Mode, Ticks} <- Steps],
    file:close(Log).

step(Mode, Ticks, TickMs, Sessions, Carts) ->
    Workers = users(Carts, 2, 20) ++ users(Sessions, 2, case Mode of contended -> 0; idle -> 20 end),
    [tick(TickMs) || _ <- lists:seq(1, Ticks)],
    [exit(Worker, kill) || Worker <- Workers].

users(Table, Count, RestMs) ->
    Read = fun() -> ets:select(Table, [{{'_', '$1'}, [{'<', '$1', 1}], ['$1']}]) end,
    Write = fun() -> [ets:insert(Table, {Key, Key rem 100}) || Key <- lists:seq(1, 200)] end,
    [spawn(fun Loop() -> Work(), timer:sleep(RestMs), Loop() end) || Work <- [Read, Write], _ <- lists:seq(1, Count)].

tick(TickMs) ->
    lcnt:clear(),
    timer:sleep(TickMs),
    lcnt:collect(),
    io:format("~s~n", [calendar:system_time_to_rfc3339(os:system_time(millisecond), [{unit, millisecond}])]),
    lcnt:conflicts([{combine, false}]).
